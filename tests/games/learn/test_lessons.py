"""The lessons' data, held against the rules."""

from collections import Counter

import pytest

from games.learn.brief import rules_of
from games.learn.lessons import LESSONS
from games.learn.progress import NEXT, resume
from games.learn.wording import instruction
from solver.rules import (
    HOME,
    REDEAL,
    TURN,
    VARIANTS,
    WASTE,
    Lift,
    automatic_move,
    is_cell,
    is_foundation,
    positions_along,
    turns_up,
    visible,
)
from solver.rules.cards import PACK, cards_up_to

every_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=list(LESSONS))


def cards_of(position):
    piles = (*position.columns, position.waste, *map(cards_up_to, position.foundations))
    return Counter(sum(piles, position.stock))


def practice(lesson):
    moves = [step.move for step in lesson.steps]
    return list(zip(positions_along(lesson.practice, moves), moves, strict=False))


@every_lesson
def test_the_cards_are_those_of_the_game(lesson):
    variant = lesson.practice.variant
    assert LESSONS[variant.key] is lesson
    assert cards_of(lesson.practice) <= cards_of(lesson.ending) == Counter(PACK * variant.packs)
    assert len(lesson.practice.columns) == len(lesson.ending.columns) == len(variant.heights)


@every_lesson
def test_each_kind_of_move_that_the_game_has_is_made(lesson):
    variant, made = lesson.practice.variant, practice(lesson)
    onto_columns = [(at.columns[move.target], move) for at, move in made if move.target >= 0]
    assert any(move.target == HOME for _, move in made)
    assert {bool(column) for column, _ in onto_columns} == {True, False}
    kinds = [
        (variant.lift is not Lift.TOP, [move.count > 1 for _, move in made]),
        (variant.stock_size, [move == TURN for _, move in made]),
        (variant.stock_size, [move.source == WASTE for _, move in onto_columns]),
        (variant.passes != 1, [move == REDEAL for _, move in made]),
        (variant.face_down, [turns_up(at, move) for at, move in made]),
        (variant.cells, [is_cell(move.target) for _, move in made]),
        (variant.cells, [is_cell(move.source) for _, move in made]),
        (variant.take_back, [is_foundation(move.source) for _, move in made]),
    ]
    assert [bool(has) for has, _ in kinds] == [any(found) for _, found in kinds]


@every_lesson
def test_each_step_fits_a_phone(lesson):
    for step, (position, move) in zip(lesson.steps, practice(lesson), strict=True):
        assert len(f"{step.rule} {instruction(visible(position), move)}") <= 92


@every_lesson
def test_the_ending_takes_a_few_moves_and_its_hints_win_it(lesson):
    assert automatic_move(lesson.ending) is None
    progress = resume(lesson, [*(str(step.move) for step in lesson.steps), NEXT])
    moves = 0
    while not progress.won and moves < 15:
        progress, moves = progress.then(progress.hint()), moves + 1
    assert progress.won and moves >= 4


@pytest.mark.parametrize(
    ("key", "verdicts"),
    [("adelaide", "YNYYYN"), ("lady-jane", "YYYNYY"), ("roosevelt", "YNNNYY")],
)
def test_the_pictured_examples(key, verdicts):
    examples = [example for rule in rules_of(VARIANTS[key]) for example in rule.examples]
    assert "".join("NY"[example.allowed] for example in examples) == verdicts
