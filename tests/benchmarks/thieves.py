"""Roosevelt and Forty Thieves, solved by this checkout and the last release in turn.

BASELINE=CHECKOUT pytest -s tests/benchmarks/thieves.py [-k NAME]

THIEVES_DEALS sets the deals of each game. Nothing was tuned on them.
"""

import os
import random
import subprocess
from collections import Counter
from itertools import count, islice
from pathlib import Path

import pytest

from solver.rules import VARIANTS, format_line
from tests.support.courses import careless_game
from tests.support.stacks import ROOT

DEALS = int(os.environ.get("THIEVES_DEALS", "100"))
FIRST = 960_001
KEYS = ["roosevelt", "forty-thieves"]

SOLVER = """
import sys
from solver.rules import VARIANTS, deal, parse_line, play, settle
from solver.search import solve
for job in sys.stdin:
    key, number, seconds, line = job.split(";")
    position = settle(deal(VARIANTS[key], int(number)))[0]
    for move in parse_line(line):
        position = settle(play(position, move))[0]
    result = solve(position, seconds=float(seconds))
    print(result.verdict.value, result.seconds, flush=True)
"""


def solver_in(checkout):
    command, pipe = [checkout / ".venv/bin/python", "-c", SOLVER], subprocess.PIPE
    return subprocess.Popen(command, cwd=checkout, stdin=pipe, stdout=pipe, text=True)


@pytest.fixture
def solve_in_both():
    def solve(key, number, seconds, line=()):
        for name, process in processes.items():
            print(key, number, seconds, format_line(line), sep=";", file=process.stdin, flush=True)
            verdict, taken = process.stdout.readline().split()
            yield name, verdict, float(taken)

    with solver_in(Path(os.environ["BASELINE"])) as release, solver_in(ROOT) as now:
        processes = {"release": release, "now": now}
        yield solve


def late_positions(variant):
    """Of each careless game that gets so far, the moves to one with 20 or fewer cards to come."""
    for number in count(FIRST):
        course = careless_game(variant, number)
        if late := [at for at, each in enumerate(course.positions) if len(each.stock) <= 20]:
            yield number, course.played[: random.Random(number).choice(late)]


@pytest.mark.parametrize("key", KEYS)
def test_late_positions(key, solve_in_both):
    verdicts = {"release": Counter(), "now": Counter()}
    for number, line in islice(late_positions(VARIANTS[key]), DEALS):
        found = {name: verdict for name, verdict, _ in solve_in_both(key, number, 1.5, line)}
        assert set(found.values()) != {"won", "lost"}
        for name, verdict in found.items():
            verdicts[name][verdict] += 1
    for name, counts in verdicts.items():
        print(f"\n{key}, {name}, in 1.5 s: {dict(counts)}", end="")


@pytest.mark.parametrize("key", KEYS)
def test_whole_deals(key, solve_in_both):
    results = [row for n in range(FIRST, FIRST + DEALS) for row in solve_in_both(key, n, 10)]
    for side in ("release", "now"):
        own = [(verdict, taken) for name, verdict, taken in results if name == side]
        wins = [sum(v == "won" and taken <= limit for v, taken in own) for limit in (1, 5, 11)]
        lost = sum(verdict == "lost" for verdict, _ in own)
        print(f"\n{key}, {side}: won in 1, 5 and 10 s: {wins}; lost: {lost}", end="")
