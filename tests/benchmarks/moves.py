"""What a move and a first visit cost: `pytest -s tests/benchmarks/moves.py`.

Requests go through every middleware to the test database, which is Postgres when it is installed.
"""

import random
import statistics
import time
import uuid
from collections import namedtuple
from itertools import product

from django.db import connection

from solver.rules import VARIANTS, legal_moves
from tests.browser.conftest import browser, open_browser  # noqa: F401
from tests.support.plays import start
from tests.support.stacks import Embedded

MOVES = 2600
SAMPLE = 200
SIZES = {"phone": (360, 640), "desktop": (1280, 800)}

WATCH = """
    window.shift = 0;
    new PerformanceObserver((list) => list.getEntries().forEach((entry) => (shift += entry.value)))
        .observe({type: "layout-shift", buffered: true});
"""


Cost = namedtuple("Cost", "wall cpu size")


def post(client, game, action):
    """Milliseconds by the clock and of Python's CPU, and bytes with headers."""
    data = {"action": action, "version": game.version, "key": uuid.uuid4().hex}
    began, began_cpu = time.perf_counter(), time.process_time()
    reply = client.post(
        f"/games/{game.pk}/actions/", data, HTTP_HX_REQUEST="true", HTTP_ACCEPT_ENCODING="gzip"
    )
    took, cpu = time.perf_counter() - began, time.process_time() - began_cpu
    assert reply.status_code == 200
    game.refresh_from_db()
    return Cost(took * 1000, cpu * 1000, len(reply.serialize()))


def test_a_long_game(transactional_db, member_client, member):
    chance = random.Random(1)
    game, costs = start(member, "adelaide", 1), []
    while len(costs) < MOVES:
        legal = legal_moves(game.position)
        afresh = not legal or len(costs) % 50 == 49
        costs.append(post(member_client, game, "restart" if afresh else str(chance.choice(legal))))
    print(f"\nA move on {connection.vendor}, median of {SAMPLE}")
    for measure in ("wall", "cpu"):
        times = [getattr(cost, measure) for cost in costs]
        early, late = statistics.median(times[:SAMPLE]), statistics.median(times[-SAMPLE:])
        print(
            f"{measure}: {early:.1f} ms at the start, {late:.1f} ms around move "
            f"{MOVES - SAMPLE // 2:,} ({late / early:.2f} times)"
        )


def test_bytes_of_a_move(member_client, member):
    chance = random.Random(1)
    for key in VARIANTS:
        sizes = []
        for number in range(1, 3):
            game = start(member, key, number)
            while (legal := legal_moves(game.position)) and game.version < 100:
                sizes.append(post(member_client, game, str(chance.choice(legal))).size)
        print(f"\n{key}: median {statistics.median(sizes):.0f} B, most {max(sizes)} B", end="")


def test_a_first_visit(open_browser, tmp_path):  # noqa: F811
    """On the real server: the tests' own does not compress static files."""
    with Embedded(tmp_path) as site:
        site.start()
        for path, (name, (width, height)) in product(("/", "/play/adelaide/1/"), SIZES.items()):
            page = open_browser(site.url, viewport={"width": width, "height": height})
            page.add_init_script(WATCH)
            requests = []
            page.on("requestfinished", lambda request, seen=requests: seen.append(request))
            page.goto(path, wait_until="networkidle")
            sizes = [request.sizes() for request in requests]
            total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
            shift = page.evaluate("shift")
            print(f"\n{path} on a {name}: {total / 1000:.0f} kB, layout shift {shift:.4f}", end="")
            page.close()
