"""Whether hints stay real while twelve players have games reviewed.

deploy/test -s tests/benchmarks/hints.py
"""

import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import pytest

from tests.support.stacks import Club, Production, open_folder
from tests.support.visitor import Visitor

REVIEWERS = 12
HINTS = 12


@pytest.fixture(params=[Club, Production])
def site(request):
    games = "adelaide roosevelt"
    with open_folder() as folder, request.param(folder, PATIENCE_GAMES=games) as site:
        site.start() if request.param is Club else site.deploy()
        site.wait_for_workers()
        print(f"\n{request.param.__name__}")
        yield site


def test_hints_under_a_crowd_of_reviews(site):
    ask_for_hints(site, "alone", 10**19)
    reviews = [ask_for_review(site, 10**18 + number) for number in range(REVIEWERS)]
    with ThreadPoolExecutor(1) as pool:
        hinting = pool.submit(ask_for_hints, site, "under reviews", 10**19 + HINTS)
        while not hinting.done():
            waiting = sum(review() == 202 for review in reviews)
            time.sleep(1)
    hinting.result()
    print(f"  {waiting} of {REVIEWERS} reviews were still under way")


def ask_for_hints(site, when, first_deal):
    """On Adelaide deals that the site has never seen, so that each needs a search."""
    player, real, waits = Visitor(site), 0, []
    for number in range(first_deal, first_deal + HINTS):
        game, began = player.start("adelaide", number), time.monotonic()
        real += player.hint(game)["verdict"] != "unknown"
        waits.append(time.monotonic() - began)
    print(f"  {when}: {real} of {HINTS} hints are real, in {median(waits):.2f} s at the median")


def ask_for_review(site, number):
    """Returns a function that polls it."""
    player = Visitor(site)
    game = player.start("roosevelt", number)
    for action in [*["d"] * 20, "resign"]:
        game = player.act(game, action)

    def poll():
        return player.post(f"/api/v1/games/{game['id']}/review/").status_code

    assert poll() == 202
    return poll
