"""Checks that hold for the embedded site and for production alike."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import requests

from tests.support.servers import wait_for
from tests.support.visitor import Visitor


def check_killing_the_web_process_loses_no_move(site):
    player = Visitor(site)
    acknowledged = [player.start()]

    def play_until_cut_off():
        for turn in range(2000):
            request = (acknowledged[-1], "undo" if turn % 2 else "d", f"key-{turn}")
            try:
                reply = player.send(*request)
            except requests.RequestException:
                return request
            if reply.status_code != 200:
                return request
            acknowledged.append(reply.json())
        raise AssertionError("the server was never killed")

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play_until_cut_off)
        wait_for(lambda: len(acknowledged) > 30)
        site.kill("web")
        site.start("web")
        site.wait_until_serving()
        unanswered = playing.result()
    last = acknowledged[-1]
    assert player.look(last)["version"] in (last["version"], last["version"] + 1)
    for _ in range(2):
        assert player.act(*unanswered)["version"] == last["version"] + 1


def all_at_once(visitors, request):
    """Send one request per visitor at the same moment, and return the replies."""
    barrier = Barrier(len(visitors))

    def send(visitor):
        visitor.get("/api/v1/variants/")  # Opens the connection beforehand.
        barrier.wait()
        return request(visitor)

    with ThreadPoolExecutor(len(visitors)) as pool:
        return list(pool.map(send, visitors))


def check_a_chunked_body_is_read_within_the_limit(site):
    player, json = Visitor(site), {"Content-Type": "application/json"}
    chunks = iter([b'{"variant": "adel', b'aide", "deal": 1}'])
    assert player.post("/api/v1/games/", json, data=chunks).status_code == 201
    reply = player.post("/api/v1/games/", json, data=iter([b" " * 32_001] * 2))
    assert (reply.status_code, "64,000 bytes" in reply.json()["detail"]) == (413, True)


def ask_for_twelve_reviews(site):
    for number in range(12):
        player = Visitor(site)
        game = player.start("roosevelt", 10**18 + number)
        for action in ("d", "d", "d", "resign"):
            game = player.act(game, action)
        assert player.post(f"/api/v1/games/{game['id']}/review/").status_code == 202
