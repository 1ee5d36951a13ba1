"""Locust against the production stack on loopback.

deploy/install --group load && deploy/test -s tests/benchmarks/load.py [-k NAME]
"""

import csv
import json
import math
import statistics
import time
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import psutil
import pytest

from solver import starter
from solver.rules import VARIANTS, deal, play, settle
from tests.support.servers import wait_for
from tests.support.stacks import COMPOSE, ROOT, Production, open_folder

PLAYERS, PACE_SECONDS = 100, 0.45

LOG_MEMBERS_IN = """
from django.test import Client
from games.accounts.models import User
for _ in range({count}):
    client = Client()
    client.force_login(User.objects.create_user(f"player{{User.objects.count()}}"))
    print(client.session.session_key)
"""


@pytest.fixture(scope="module")
def site():
    with open_folder() as folder, Production(folder, durable=True) as stack:
        stack.deploy().wait_for_boards()
        stack.wait_for_workers()
        stack.wait_for_catalogue()
        apply_cpu_shares(stack)
        yield stack


def apply_cpu_shares(site):
    """Linux weighs each session as a whole, as it does a container: 1.25 times less per nice."""
    for name, process in site.processes.items():
        shares, group = COMPOSE[name].get("cpu_shares"), Path(f"/proc/{process.pid}/autogroup")
        if shares and group.exists():
            group.write_text(str(int(math.log(1024 / shares, 1.25))))
            time.sleep(0.2)  # Ordinary users may do this ten times a second.


def winning_games():
    for key, variant in VARIANTS.items():
        for win in islice((found for found in starter.read(variant) if found.moves), 60):
            position, made = settle(deal(variant, win.number))
            done, gestures = len(made), []
            while not position.won:
                gestures.append(str(win.moves[done]))
                position, made = settle(play(position, win.moves[done]))
                done += 1 + len(made)
            yield key, win.number, gestures


def start_locust(site, kinds, users, seconds, ramp="--spawn-rate 10 --reset-stats"):
    """By default players arrive over ten seconds, and the figures count from then."""
    sessions = site.run("patience", "shell", "-v0", "-c", LOG_MEMBERS_IN.format(count=users))
    plan = {
        "members": sessions.stdout.split(),
        "games": list(winning_games()),
        "pace": PACE_SECONDS,
    }
    site.env["LOAD_PLAN"] = str(site.folder / "plan.json")
    (site.folder / "plan.json").write_text(json.dumps(plan))
    options = f"--headless --only-summary -u {users} {ramp} -t {seconds} --csv stats"
    locustfile = ROOT / "tests/benchmarks/locustfile.py"
    site.spawn("locust", ["locust", "-f", locustfile, "-H", site.url, *options.split(), *kinds])
    return site.processes["locust"]


def report(site, title):
    exit_code = site.processes["locust"].wait(120)
    print(f"\n{title}\n{'':10} requests errors  per s   median    p95    p99    max (ms)")
    with (site.folder / "stats_stats.csv").open() as rows:
        for row in csv.DictReader(rows):
            counts = f"{row['Request Count']:>8} {row['Failure Count']:>6}"
            times = " ".join(f"{row[column]:>6}" for column in ("50%", "95%", "99%", "100%"))
            print(f"{row['Name']:10} {counts} {float(row['Requests/s']):6.1f}   {times}")
    assert exit_code == 0, site.log("locust")[-3000:]


def count_steps(site):
    return site.query("SELECT count(*) FROM play_step")[0][0]


def family(pid):
    leader = psutil.Process(pid)
    return [leader, *leader.children(recursive=True)]


def cpu_seconds(site):
    leaders = {name: process.pid for name, process in site.processes.items()}
    leaders |= {"postgres": site.postgres.pid, "redis": site.redis.process.pid}
    return {name: sum(sum(p.cpu_times()[:4]) for p in family(pid)) for name, pid in leaders.items()}


@contextmanager
def printing_cpu_costs(site):
    steps, before = count_steps(site), cpu_seconds(site)
    yield
    moves, after = count_steps(site) - steps, cpu_seconds(site)
    print("CPU ms a move:", {n: round(1000 * (after[n] - before[n]) / moves, 2) for n in after})


def play_for_a_minute(site, kinds, users, title):
    start_locust(site, kinds, users, 70)
    time.sleep(15)
    with printing_cpu_costs(site):
        time.sleep(50)
    report(site, title)


def test_steady_play(site):
    play_for_a_minute(site, ["Winner"], PLAYERS, f"{PLAYERS} players")
    ((step_bytes,),) = site.query("SELECT pg_total_relation_size('play_step')")
    length = statistics.mean(len(gestures) for _, _, gestures in winning_games())
    print(f"{step_bytes / count_steps(site):.0f} bytes an action; {length:.0f} actions in a win")


def test_midnight_rush(site):
    start_locust(site, ["MidnightPlayer"], 500, 100, "--spawn-rate 500")
    report(site, "500 players open the new daily at once")
    ((players, seconds),) = site.query(
        "SELECT count(*), extract(epoch FROM max(created_at) - min(created_at))"
        " FROM play_game WHERE closes_at IS NOT NULL AND touched"
    )
    print(f"{players} attempts began within {seconds:.1f} s")


def resident_megabytes(site):
    def total(name):
        return sum(p.memory_info().rss for p in family(site.processes[name].pid)) >> 20

    return {name: total(name) for name in ("web", "hints", "survey", "beat")}


def start_long_survey(site):
    site.query("UPDATE deals_survey SET requested_to = 900000")
    wait_for(lambda: site.query("SELECT 1 FROM deals_claim"))


def test_play_and_hints_during_a_survey(site):
    start_long_survey(site)
    title = f"{PLAYERS} players, fresh hints and a survey"
    play_for_a_minute(site, ["Winner", "Asker"], PLAYERS + 1, title)


def test_soak(site):
    start_long_survey(site)
    start_locust(site, ["Winner", "Asker"], PLAYERS + 1, 630)
    for minute in range(1, 11):
        # The lowest of several samples leaves out what a search holds only while it runs.
        with printing_cpu_costs(site):
            samples = [time.sleep(2) or resident_megabytes(site) for _ in range(30)]
        print(f"minute {minute}, MB:", {n: min(s[n] for s in samples) for n in samples[0]})
    report(site, "Ten-minute soak")
