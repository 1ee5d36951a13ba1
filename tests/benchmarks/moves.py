"""What a move, an ended game and a first visit cost.

BASELINE=CHECKOUT pytest -s tests/benchmarks/moves.py [-k NAME]
"""

import statistics
import uuid
from collections import Counter, defaultdict
from itertools import product

from tests.browser.conftest import browser, open_browser  # noqa: F401
from tests.support.baseline import both_sites, cpu_seconds, log_members_in, winning_games
from tests.support.visitor import Visitor

GAMES_EACH = 2
# The site, and the actions in each request.
RUNS = [("release", 1), ("now", 1), ("now", 5)]
SIZES = {"phone": {"width": 360, "height": 640}, "desktop": {"width": 1280, "height": 800}}

WATCH = """
    window.shift = 0;
    new PerformanceObserver((list) => list.getEntries().forEach((entry) => (shift += entry.value)))
        .observe({type: "layout-shift", buffered: true});
"""

STORED_BYTES = """
    SELECT sum(pg_total_relation_size(oid)) FROM pg_class
    WHERE relname IN ('play_game', 'play_step', 'play_packedlog')
"""
# Whole pages would dwarf a few games, so each is copied a hundred times.
NEW_IDS = """
    CREATE TABLE ids AS SELECT id, gen_random_uuid() new FROM play_game, generate_series(1, 100)
"""
COPY = """
    INSERT INTO {table} SELECT (jsonb_populate_record(t, jsonb_build_object('{key}', new))).*
    FROM {table} t JOIN ids ON ids.id = t.{key}
"""


def send(visitor, game, actions, first, count):
    form = {"action": actions[first : first + count], "version": first, "key": uuid.uuid4().hex}
    reply = visitor.post(f"/games/{game['id']}/actions/", {"HX-Request": "true"}, data=form)
    assert reply.status_code == 200, reply.text
    return int(reply.headers["Content-Length"])


def test_moves():
    """Whole winning games through the table's route. The runs take turns every 40 moves."""
    seconds, sizes, total = Counter(), defaultdict(list), 0
    with both_sites(PATIENCE_WEB_WORKERS="1") as sites:
        visitors = {
            run: Visitor(sites[run[0]], {"sessionid": log_members_in(sites[run[0]], 1)[0]})
            for run in RUNS
        }
        games = list(winning_games(GAMES_EACH))
        for warm, (key, number, moves, gestures) in enumerate([games[0], *games]):
            started = {run: visitors[run].start(key, number) for run in RUNS}
            total += len(moves) * bool(warm)
            for turn, run in product(range(0, len(moves), 40), RUNS):
                name, count = run
                actions, web = (
                    gestures if name == "now" else moves,
                    sites[name].processes["web"].pid,
                )
                before = cpu_seconds(web)
                for first in range(turn, min(turn + 40, len(moves)), count):
                    sizes[run].append(send(visitors[run], started[run], actions, first, count))
                seconds[run] += (cpu_seconds(web) - before) * bool(warm)
        print(f"\n{total} moves")
        for run in RUNS:
            print(
                f"{run[0]}, {run[1]} to a request: {1000 * seconds[run] / total:.2f} ms of web "
                f"CPU a move, {seconds[run] / seconds[RUNS[0]]:.2f} times the release's; "
                f"median reply {statistics.median(sizes[run]):.0f} B"
            )
        for name, site in sites.items():
            print(f"{name}: {bytes_of_an_ended_game(site):,.0f} B for an ended game")


def bytes_of_an_ended_game(site):
    site.query(NEW_IDS)
    for table in ("play_game", "play_step", "play_packedlog"):
        if site.query(f"SELECT to_regclass('{table}')")[0][0]:
            site.query(COPY.format(table=table, key="id" if table == "play_game" else "game_id"))
    site.query("VACUUM")
    return site.query(STORED_BYTES)[0][0] / site.query("SELECT count(*) FROM play_game")[0][0]


def test_a_first_visit(open_browser):  # noqa: F811
    with both_sites() as sites:
        for path, name, size in product(("/", "/play/adelaide/1/"), sites, SIZES):
            page = open_browser(sites[name].url, viewport=SIZES[size], ignore_https_errors=True)
            page.add_init_script(WATCH)
            requests = []
            page.on("requestfinished", lambda request, seen=requests: seen.append(request))
            page.goto(path, wait_until="networkidle")
            sizes = [request.sizes() for request in requests]
            total = sum(each["responseBodySize"] + each["responseHeadersSize"] for each in sizes)
            shift = page.evaluate("shift")
            print(f"\n{name}, {path}, {size}: {total / 1000:.0f} kB, shift {shift:.4f}", end="")
            page.close()
