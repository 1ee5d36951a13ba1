import random
from collections import Counter

import pytest

from solver.checking import checked
from solver.results import Verdict
from solver.rules import FREECELL, KLONDIKE, KLONDIKE_3, YUKON, deal, legal_moves, play, replay
from solver.search import solve
from tests.solver.classic.small_games import can_be_won, small_game

every_game = pytest.mark.parametrize(
    "variant", [KLONDIKE, KLONDIKE_3, YUKON, FREECELL], ids=lambda variant: variant.key
)


@every_game
def test_small_games_get_the_verdict_of_the_plain_rules(variant):
    generator, verdicts = random.Random(1), Counter()
    for _ in range(150):
        position = small_game(variant, generator, generator.randint(6, 12))
        result = solve(position, nodes=10**6, automatic=False)
        if result.verdict is Verdict.LOST:
            assert not can_be_won(position), position
        else:
            assert replay(position, result.moves).won
        verdicts[result.verdict] += 1
    assert min(verdicts[Verdict.WON], verdicts[Verdict.LOST]) >= 10


@every_game
@pytest.mark.parametrize("automatic", [True, False])
def test_a_game_under_way_is_won_by_a_line_that_the_rules_bear_out(variant, automatic):
    generator, wins = random.Random(2), 0
    for number in range(1, 41):
        position = deal(variant, number)
        for _ in range(generator.randint(0, 20 if variant.cells else 150)):
            if moves := legal_moves(position):
                position = play(position, generator.choice(moves))
        result = solve(position, nodes=30_000, automatic=automatic)
        if result.verdict is Verdict.WON:
            wins += 1
            assert replay(position, result.moves).won
            assert checked(position, result.moves, automatic=automatic) == result.moves
    assert wins >= 5
