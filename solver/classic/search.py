"""Settling a position with this kernel: its memory, its slices of work and the line it found."""

import random
from collections.abc import Iterator
from functools import cache

import numpy as np

from solver.cache import mark_compiled
from solver.checking import FalseLineError
from solver.classic import frontier, layout, lines
from solver.classic.encoding import encode_rules, encode_state
from solver.classic.spelling import SpoiltError, Transcript
from solver.kernel.layout import Array
from solver.results import Result, Verdict
from solver.rules import KLONDIKE, Position, deal
from solver.sweep import Budget

_SLICE = 20_000  # Positions between looks at the clock: a few milliseconds.
_FIRST_ROOM = 4000
_GROWTH = 4
# The position, its ticket in the queue, and up to three slots in the table of those seen.
_BYTES_PER_PLACE = layout.STATE.itemsize + 8 + 24
_FIXED_BYTES = 2**17


class Attempt:
    """One best-first search, with room for so many positions."""

    def __init__(self, root: Array, rules: Array, room: int, noise: int = 0) -> None:
        self.rules = rules
        self.record = np.zeros(1, layout.SEARCH)
        self.record["noise"], self.record["stamp"] = noise, 1
        self.pool = np.empty(room, layout.STATE)
        self.pool[0] = root[0]
        self.queue = np.empty(room, np.int64)
        self.seen = np.zeros(1 << (3 * room // 2).bit_length(), np.uint64)

    def __getitem__(self, name: str) -> int:
        return int(self.record[name][0])

    def run(self, budget: Budget) -> int:
        """Advance until there is something to report; PAUSED means that the budget ran out."""
        made = self["nodes"]
        most = self.record["most_nodes"] = int(min(made + budget.nodes - budget.used, 2**62))
        outcome = frontier.PAUSED
        while outcome == frontier.PAUSED and not budget.spent:
            arrays = (self.record, self.rules, self.pool, self.queue, self.seen)
            outcome = frontier.advance(*arrays, min(made + _SLICE, most))
            budget.used += self["nodes"] - made
            made = self["nodes"]
        return outcome

    def line_to(self, place: int) -> list[int]:
        """The moves from the root to a position in the pool. The first is NO_MOVE."""
        parents, moves = self.pool["parent"], self.pool["move"]
        line = []
        while place:
            line.append(int(moves[place]))
            place = parents[place]
        return line[::-1]

    def winning_line(self) -> list[int]:
        return self.line_to(self["stored"] - 1)

    def shortened(self, line: list[int]) -> list[int]:
        """A winning line without the moves and turns that it can do without."""
        moves = np.zeros(len(line) + layout.LINE_SPARE, np.int64)
        moves[: len(line)] = line
        states = self.pool[[1, 1, 1]]
        spare = np.empty((2, len(moves) + layout.MAX_MOVES), np.int64)
        length = lines.shorten(states, self.rules, moves[1:], len(line) - 1, spare)
        return moves[: length + 1].tolist()

    def single_moves(self, line: list[int]) -> tuple[list[int], int]:
        """The line with the moves that it forces, and how many turns of the stock it needs."""
        singles = np.empty(3 * len(line) + layout.CARD_LIMIT, np.int64)
        state = self.pool[:1].copy()
        count = lines.spell_out(state, self.rules, np.array(line), singles)
        return singles[:count].tolist(), int(state["turns"][0])


def solve(position: Position, budget: Budget, *, automatic: bool) -> Result:
    """Search with only safe moves forced. Should the table's automatic moves spoil the line that
    this finds, search on with those forced too.
    """
    root, rules = encode_state(position), encode_rules(position)
    for index, room in enumerate(_rooms(budget.memory)):
        try:
            attempt = Attempt(root, _leaning(rules, index), room)
        except MemoryError:
            break
        outcome = attempt.run(budget)
        if outcome == frontier.WON:
            found = attempt.winning_line()
            game = Transcript(position, automatic=automatic)
            try:
                game.follow(attempt.single_moves(attempt.shortened(found))[0])
            except SpoiltError:
                rules = encode_rules(position, automatic=True)
            else:
                if not game.position.won:
                    raise FalseLineError("The line does not win.")
                return Result(Verdict.WON, tuple(game.moves), budget.used, budget.elapsed)
        elif outcome == frontier.DRY and not rules["automatic"][0]:
            return Result(Verdict.LOST, (), budget.used, budget.elapsed)
        elif outcome != frontier.FULL:
            break
        del attempt  # Free its memory before the next takes more.
    return Result(Verdict.UNKNOWN, (), budget.used, budget.elapsed)


@cache
def warm_up() -> None:
    position = deal(KLONDIKE, 1)
    attempt = Attempt(encode_state(position), encode_rules(position), _FIRST_ROOM)
    attempt.run(Budget(nodes=1))
    attempt.single_moves(attempt.shortened([layout.NO_MOVE]))
    mark_compiled("classic")


def _rooms(memory: int) -> Iterator[int]:
    largest = (memory - _FIXED_BYTES) // _BYTES_PER_PLACE
    room = _FIRST_ROOM
    while room < largest:
        yield room
        room *= _GROWTH
    if largest > 1:
        yield largest


def _leaning(rules: Array, seed: int) -> Array:
    """Each attempt after the first weighs things its own way, and so wins what others miss."""
    if not seed:
        return rules
    generator = random.Random(seed)
    leant = rules.copy()
    leant["weights"] = [int(weight * (0.4 + generator.random())) for weight in rules["weights"][0]]
    return leant
