"""Telling a game's mistakes from its luck, by what could be seen at each move.

A move is judged before any card that it turns up is known. What that card then does is luck.
Candidates are narrowed by successive halving, and the survivors are measured again on fresh seeds,
since the largest of many noisy figures is too large.
"""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from solver.review.results import Drop, Outlook
from solver.review.sampling import Sample, grow, lead
from solver.rules import Move, Position, is_idle, legal_moves

_FEW_MOVES = 12
_SUSPECTS = 12
_NEARBY = 10  # Moves.
_FINALISTS = 5
_FRESH_SEED = 1_000_000
_LEAST_COST = 0.004
_LEAST_BAD_LUCK = 0.04
_STANDARD_ERRORS = 2.0

Item = TypeVar("Item")


def outlooks(positions: Sequence[Position], seconds: float) -> list[Outlook]:
    samples = [Sample(position) for position in positions]
    grow(samples, seconds)
    return [sample.outlook for sample in samples]


def find_mistakes(
    positions: Sequence[Position], played: Sequence[Move], seconds: float
) -> list[Drop]:
    """The moves that another would clearly have bettered, the costliest first."""
    mine = {
        index: Sample(position, move)
        for index, (position, move) in enumerate(zip(positions, played, strict=False))
    }
    others = {index: _other_moves(positions[index], played[index]) for index in mine}
    rivals = {}
    suspects = _suspects(mine, others, seconds * 0.6)
    for index in suspects:
        samples = [Sample(positions[index], move) for move in others[index]]
        against = {sample: (sample, mine[index]) for sample in samples}
        (rivals[index],) = _narrow(samples, against.__getitem__, 1, seconds * 0.2 / len(suspects))
    ranked = sorted(rivals, key=lambda index: -_bound(rivals[index], mine[index], -1))
    finalists = _without_repeats({index: rivals[index].first for index in ranked})
    pairs = {index: (rivals[index], mine[index]) for index in finalists[:_FINALISTS]}
    return [
        Drop(index, better.outlook, mine.outlook, str(better.first))
        for index, better, mine in _confirmed(pairs, _LEAST_COST, seconds * 0.2)
    ]


def find_bad_luck(
    positions: Sequence[Position], played: Sequence[Move], seconds: float
) -> list[Drop]:
    """The cards that did most harm as they turned up, the worst first."""
    turns = {
        index: (Sample(before, move), Sample(after))
        for index, (before, move, after) in enumerate(
            zip(positions, played, positions[1:], strict=False)
        )
        if _unseen(after) < _unseen(before)
    }
    worst = _narrow(list(turns), turns.__getitem__, 2, seconds * 0.6)
    pairs = {index: turns[index] for index in worst}
    return [
        Drop(index, hoped.outlook, got.outlook)
        for index, hoped, got in _confirmed(pairs, _LEAST_BAD_LUCK, seconds * 0.4)
    ]


def _unseen(position: Position) -> int:
    return len(position.stock) + sum(position.face_down)


def _other_moves(position: Position, played: Move) -> list[Move]:
    return [
        move for move in legal_moves(position) if move != played and not is_idle(position, move)
    ]


def _suspects(mine: dict[int, Sample], others: dict[int, list[Move]], seconds: float) -> list[int]:
    """Where a rival looks furthest ahead of the move played.

    The ladder can miss what the player missed, so where there are few moves each is a rival.
    Where there are too many for that, its own choice is.
    """
    pairs = [
        (index, Sample(mine[index].position, move))
        for index, moves in others.items()
        for move in (moves if len(moves) <= _FEW_MOVES else [None])
    ]
    ahead = _narrow(pairs, lambda pair: (pair[1], mine[pair[0]]), 2 * _SUSPECTS, seconds)
    return list(dict.fromkeys(index for index, _ in ahead))[:_SUSPECTS]


def _without_repeats(missed: dict[int, Move | None]) -> list[int]:
    """A move that is overlooked turn after turn is one mistake: the first that is listed."""
    kept: list[int] = []
    for index, move in missed.items():
        if not any(missed[other] == move and abs(other - index) <= _NEARBY for other in kept):
            kept.append(index)
    return kept


def _narrow(
    items: list[Item], pair: Callable[[Item], tuple[Sample, Sample]], keep: int, seconds: float
) -> list[Item]:
    """The items whose first sample is furthest ahead of their second."""
    rounds = max(1, math.ceil(math.log2(max(len(items), 1) / keep)))
    # At first an item that is merely little known gets another round. By the end a small sure lead
    # beats a large doubtful one, which would not be confirmed.
    for errors in np.linspace(-1, 1, rounds)[::-1]:
        grow({sample for item in items for sample in pair(item)}, seconds / rounds)
        items.sort(key=lambda item: -_bound(*pair(item), errors))
        items = items[: max(keep, (len(items) + 1) // 2)]
    return items


def _bound(ahead: Sample, behind: Sample, errors: float) -> float:
    """The lead, with this many standard errors added."""
    gap, error = lead(ahead, behind)
    return gap + errors * error


def _afresh(old: Sample) -> Sample:
    return Sample(old.position, old.first, seed=_FRESH_SEED)


def _confirmed(
    pairs: dict[int, tuple[Sample, Sample]], least: float, seconds: float
) -> list[tuple[int, Sample, Sample]]:
    """The pairs whose gap holds on seeds that took no part in choosing them, the widest first."""
    fresh = [(index, _afresh(ahead), _afresh(behind)) for index, (ahead, behind) in pairs.items()]
    grow((sample for _, ahead, behind in fresh for sample in (ahead, behind)), seconds)
    gaps = {index: lead(ahead, behind) for index, ahead, behind in fresh}
    held = [
        (index, ahead, behind)
        for index, ahead, behind in fresh
        if gaps[index][0] >= max(least, _STANDARD_ERRORS * gaps[index][1])
    ]
    return sorted(held, key=lambda found: -gaps[found[0]][0])
