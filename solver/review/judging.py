"""Telling a game's mistakes from its luck, by what could be seen at each move.

A move is judged before any card that it turns up is known. What that card then does is luck.
Candidates are narrowed by successive halving, and the survivors are measured again on fresh seeds,
since the largest of many noisy figures is too large.
"""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

from solver.review.results import Drop, Outlook
from solver.review.sampling import Sample, assumed_player, grow, lead
from solver.rules import Move, Position, is_idle, legal_moves

_SUSPECTS = 8
_FINALISTS = 5
_FRESH_SEED = 1_000_000
_LEAST_COST = 0.004
_LEAST_BAD_LUCK = 0.04
_STANDARD_ERRORS = 2.0

Item = TypeVar("Item")


def outlooks(positions: Sequence[Position], seconds: float) -> list[Outlook]:
    player = assumed_player(positions[0])
    samples = [Sample(player, position) for position in positions]
    grow(samples, seconds)
    return [sample.outlook for sample in samples]


def find_mistakes(
    positions: Sequence[Position], played: Sequence[Move], seconds: float
) -> list[Drop]:
    """The moves that another would clearly have bettered, the costliest first."""
    player = assumed_player(positions[0])
    turns = {
        index: (Sample(player, position), Sample(player, position, move))
        for index, (position, move) in enumerate(zip(positions, played, strict=False))
        if _other_moves(position, move)
    }
    suspects = _narrow(list(turns), turns.__getitem__, _SUSPECTS, seconds * 0.5)
    rivals = {}
    for index in suspects:
        position, mine = positions[index], turns[index][1]
        others = [Sample(player, position, move) for move in _other_moves(position, played[index])]
        share = seconds * 0.25 / len(suspects)
        against = {other: (other, mine) for other in others}
        (rivals[index],) = _narrow(others, against.__getitem__, 1, share)
    finalists = sorted(rivals, key=lambda index: -lead(rivals[index], turns[index][1])[0])
    pairs = {index: (rivals[index], turns[index][1]) for index in finalists[:_FINALISTS]}
    return [
        Drop(index, better.outlook, mine.outlook, str(better.first))
        for index, better, mine in _confirmed(pairs, _LEAST_COST, seconds * 0.25)
    ]


def find_bad_luck(
    positions: Sequence[Position], played: Sequence[Move], seconds: float
) -> list[Drop]:
    """The cards that did most harm as they turned up, the worst first."""
    player = assumed_player(positions[0])
    turns = {
        index: (Sample(player, before, move), Sample(player, after))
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


def _narrow(
    items: list[Item], pair: Callable[[Item], tuple[Sample, Sample]], keep: int, seconds: float
) -> list[Item]:
    """The items whose first sample is furthest ahead of their second."""
    rounds = max(1, math.ceil(math.log2(max(len(items), 1) / keep)))
    for _ in range(rounds):
        grow({sample for item in items for sample in pair(item)}, seconds / rounds)
        # With a standard error added, an item that is merely little known gets another round.
        items.sort(key=lambda item: -sum(lead(*pair(item))))
        items = items[: max(keep, (len(items) + 1) // 2)]
    return items


def _afresh(old: Sample) -> Sample:
    return Sample(old.player, old.position, old.first, seed=_FRESH_SEED)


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
