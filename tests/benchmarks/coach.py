"""Reviews of careless games on winnable deals: pytest -s tests/benchmarks/coach.py"""

import random
import time
from itertools import islice
from statistics import median

from django.core.cache import cache

from games.coach import services
from games.deals import catalogue
from solver import starter
from solver.results import Verdict
from solver.rules import VARIANTS, guess, is_stuck, legal_moves
from solver.search import warm_up
from tests.support.coaching import Worker
from tests.support.plays import act, start

GAMES = 8
SLIPS = 0.5  # The share of moves made at random.
LONGEST = 250


def test_coach(guest):
    warm_up()
    print(f"\n{'':16}{'reviews':>8}{'exact':>7}{'searches':>10}{'seconds':>9}{'worst':>7}")
    for variant in VARIANTS.values():
        winnable = (found for found in starter.read(variant) if found.verdict == Verdict.WON)
        games = (play_carelessly(guest, variant, found) for found in winnable)
        not_won = islice((game for game in games if game.status != "won"), GAMES)
        reviews = [timed_review(game) for game in not_won]
        exact, searches, seconds = zip(*reviews, strict=True)
        print(
            f"{variant.key:16}{len(reviews):8}{sum(exact):7}{median(searches):10.0f}"
            f"{median(seconds):9.1f}{max(seconds):7.1f}"
        )


def play_carelessly(player, variant, found):
    cache.clear()  # Of rate limits.
    catalogue.record(variant, [found])
    chance, visited = random.Random(found.number), set()
    game = start(player, variant.key, found.number)
    while not game.is_over and game.version < LONGEST and not is_stuck(game.position):
        visited.add(game.position.layout)
        move = guess(game.position, visited)
        if move is None or chance.random() < SLIPS:
            move = chance.choice(legal_moves(game.position))
        game = act(game, move)
    return game


def timed_review(game):
    """Whether every position was settled, the searches made, and the time with no polling delay."""
    worker, began = Worker(), time.perf_counter()
    found = worker.answer(lambda: services.review(game.player, game.pk), lambda r: r.done)
    return Verdict.UNKNOWN not in found.verdicts, worker.searches, time.perf_counter() - began
