"""What a history of 5,000 games costs its owner's requests, and another player moving meanwhile.

deploy/test -s tests/benchmarks/history.py
"""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import median
from threading import Event

import pytest

from tests.support.servers import wait_for
from tests.support.stacks import ROOT, Club, Production, open_folder
from tests.support.visitor import PASSWORD, Visitor

GAMES = 5000


def give_history(game_id):
    """Run by the site's shell: the owner of this game wins it, and gets many copies of the win."""
    from uuid import uuid4

    from games.play.models import Game, PackedLog
    from games.records.tally import rebuild
    from tests.support.plays import win

    won = win(Game.objects.get(pk=game_id))
    fields = Game.objects.filter(pk=won.pk).values().get()
    games = Game.objects.bulk_create(
        Game(**fields | {"id": uuid4(), "deal": str(number)}) for number in range(2, GAMES + 1)
    )
    data = PackedLog.objects.get(game=won).data
    PackedLog.objects.bulk_create(PackedLog(game=game, data=data) for game in games)
    rebuild(won.player_id)


@pytest.fixture(params=["club", "production"])
def site(request):
    kind = Club if request.param == "club" else Production
    with open_folder() as folder, kind(folder, PATIENCE_GAMES="adelaide") as site:
        site.start() if kind is Club else site.deploy()
        site.wait_for_boards()
        print(f"\n{request.param}")
        yield site


@contextmanager
def another_player_moving(site, what):
    """Gives a list for the replies to the heavy player, and prints the times of both."""
    player, stop, replies = Visitor(site), Event(), []

    def move(game):
        waits = []
        while not stop.wait(0.05) or not waits:
            began = time.monotonic()
            game = player.act(game, "undo" if len(waits) % 2 else "d")
            waits.append(time.monotonic() - began)
        return waits

    with ThreadPoolExecutor(1) as pool:
        moving, began = pool.submit(move, player.start()), time.monotonic()
        try:
            yield replies
        finally:
            stop.set()
    waits = moving.result()
    longest = max((reply.elapsed.total_seconds() for reply in replies), default=0)
    print(
        f"  {what:<9} done in {time.monotonic() - began:4.1f} s, longest request {longest:.2f} s; "
        f"the other's moves: median {median(waits):.3f} s, longest {max(waits):.3f} s"
    )


def test_a_long_history(site):
    Visitor(site).sign_up("wren")
    heavy = Visitor(site)
    script = f"from tests.benchmarks.history import *; give_history('{heavy.start()['id']}')"
    site.run("patience", "shell", "--pythonpath", ROOT, "-c", script)

    with another_player_moving(site, "nothing"):
        time.sleep(3)

    with another_player_moving(site, "merge") as replies:
        replies.append(heavy.log_in("wren"))
        wait_for(lambda: heavy.get("/api/v1/me/").json()["records"]["adelaide"]["won"] == GAMES)

    with another_player_moving(site, "download") as replies, ThreadPoolExecutor(3) as pool:

        def download(tab):
            while not (reply := tab.get("/accounts/download/")).ok:
                replies.append(reply)
                time.sleep(1)
            replies.append(reply)
            return reply

        files = list(pool.map(download, [heavy.twin() for _ in range(3)]))
    assert len(files[0].json()["games"]) == GAMES

    with another_player_moving(site, "deletion") as replies:
        form = {"password": PASSWORD}
        replies.append(heavy.post("/accounts/delete/", data=form, allow_redirects=False))
        wait_for(lambda: not site.query("SELECT 1 FROM accounts_user"), 120)
