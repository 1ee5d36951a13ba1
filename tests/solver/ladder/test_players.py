import random

import pytest

from solver.ladder import CLUB, PLAYERS, play_line, play_on
from solver.ladder.players import NOVICE
from solver.ladder.trials import Trial
from solver.rules import (
    TURN,
    VARIANTS,
    IllegalMoveError,
    automatic_move,
    deal,
    legal_moves,
    play,
    positions_along,
    replay,
    reshuffle_unseen,
    settle,
    visible,
)
from solver.rules.moves import is_foundation
from solver.rules.variants import FREECELL, KLONDIKE, KLONDIKE_3, YUKON

GAMES = VARIANTS | {variant.key: variant for variant in (KLONDIKE, KLONDIKE_3, YUKON, FREECELL)}
every_game = pytest.mark.parametrize("variant", GAMES.values(), ids=GAMES)


def wandered(variant, number, generator):
    """A position some random moves into a deal."""
    position = deal(variant, number)
    for _ in range(generator.randrange(80)):
        if moves := legal_moves(position):
            position = play(position, generator.choice(moves))
    return position


@every_game
def test_the_rules_allow_every_move_and_agree_on_the_automatic_ones(variant):
    generator = random.Random(1)
    for number, player in enumerate(PLAYERS * 2, 1):
        position = wandered(variant, number, generator) if number % 2 else deal(variant, number)
        trial = Trial(position)
        tally = trial.play(player, 1, number)
        for move in trial.last_line():
            assert position.taken_back or automatic_move(position) in (None, move)
            position = play(position, move)
        assert (tally.mean_home, tally.wins) == (position.cards_home, position.won)


@every_game
def test_no_move_changes_until_a_different_card_is_seen(variant):
    generator, compared = random.Random(2), 0
    for number, player in enumerate(PLAYERS * 4, 1):
        start = deal(variant, number)
        line = play_line(start, player, number)
        there = replay(start, line[: generator.randrange(len(line) + 1)])
        other = reshuffle_unseen(there, generator)
        if len(there.waste) > 4:  # What the waste has buried is forgotten.
            other = other._replace(waste=(*there.waste[:-4][::-1], *there.waste[-4:]))
        for move, same_move in zip(*(play_line(p, player) for p in (there, other)), strict=False):
            assert move == same_move
            compared += 1
            there, other = play(there, move), play(other, move)
            if visible(there).columns != visible(other).columns:
                break
            if there.waste[-1:] != other.waste[-1:]:
                break
    assert compared > 15


@every_game
def test_playing_on_owes_nothing_to_where_the_unseen_cards_are(variant):
    generator = random.Random(3)
    for number in range(1, 6):
        position = wandered(variant, number, generator)
        first = generator.choice([None, *legal_moves(position)])
        one, other = (
            play_on(start, CLUB, 10, first=first).homes.tolist()
            for start in (position, reshuffle_unseen(position, generator))
        )
        assert one == other


@every_game
def test_any_legal_move_can_be_made_first(variant):
    position = wandered(variant, 4, random.Random(4))
    for move in legal_moves(position):
        assert play_on(position, NOVICE, 2, first=move).games == 2
        if not is_foundation(move.source):
            trial = Trial(position, move)
            trial.play(NOVICE, 1)
            assert trial.last_line()[0] == move
            replay(position, trial.last_line())


def test_an_illegal_first_move_is_refused():
    with pytest.raises(IllegalMoveError):
        play_on(deal(FREECELL, 1), first=TURN)


def test_a_position_that_lacks_a_card_is_refused():
    position = deal(KLONDIKE, 1)
    with pytest.raises(ValueError, match="cards and columns"):
        play_on(position._replace(stock=position.stock[1:]))


def test_a_stock_that_was_seen_keeps_its_order():
    position, _ = settle(deal(VARIANTS["outback"], 3))
    as_dealt = Trial(position).play(CLUB, 20).homes.tolist()
    assert play_on(position, CLUB, 20, stock_seen=True).homes.tolist() == as_dealt
    assert play_on(position, CLUB, 20).homes.tolist() != as_dealt


def test_a_won_game_stays_won():
    start = deal(VARIANTS["lady-jane"], 1)
    *_, end = positions_along(start, next(Trial(start).winning_lines()))
    assert play_on(end, NOVICE, 3).win_rate == 1


@pytest.mark.parametrize("key", ["outback", "forty-thieves", "klondike", "yukon", "freecell"])
def test_the_club_player_beats_the_novice(key):
    position = deal(GAMES[key], 1)
    trial, wins = Trial(position), {NOVICE: 0, CLUB: 0}
    for number in range(1, 301):
        trial.redeal(number)
        for player in wins:
            wins[player] += trial.play(player, 1, number).wins
    assert wins[CLUB] > wins[NOVICE]


@every_game
def test_the_compiled_shuffle_deals_the_same_cards_as_the_rules(variant):
    generator = random.Random(5)
    edges = [2, 31_999, 32_000, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**64 - 1, 2**64, 10**20 - 1]
    trial = Trial(deal(variant, 1))
    for number in edges + [generator.randrange(1, 10**digits) for digits in range(1, 21)]:
        trial.redeal(number)
        ours, theirs = trial._layouts[0], Trial(deal(variant, number))._layouts[0]
        assert (ours["cards"] == theirs["cards"]).all()
        assert (ours["stock"] == theirs["stock"])[: variant.stock_size].all()
