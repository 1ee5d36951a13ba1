"""The Python side of one sweep: its memory, its slices of work and the line it found."""

import math
import time
from dataclasses import dataclass, field

import numpy as np

from solver.encoding import decode_journal
from solver.kernel import beam, layout, lines
from solver.kernel.layout import Array
from solver.rules import Line

DEFAULT_MEMORY = 800 * 2**20

_SLICE = 10_000  # Positions between looks at the clock: a few milliseconds.
_POOL_PER_WIDTH = 6
_POOL_SPARE = 3000  # Lets even the narrowest sweep play out an end game.
_TRAIL_PER_WIDTH = 128
# Two halves of the pool, the queue, up to four slots in the table of those seen, and the trail.
_BYTES_PER_WIDTH = _POOL_PER_WIDTH * (2 * layout.STATE.itemsize + 8 + 32) + 8 * _TRAIL_PER_WIDTH


@dataclass
class Budget:
    """What a search may spend, and what it has spent. The clock starts when it is made."""

    seconds: float = math.inf
    nodes: float = math.inf
    memory: int = DEFAULT_MEMORY
    used: int = 0
    started: float = field(default_factory=time.perf_counter)

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self.started

    @property
    def spent(self) -> bool:
        return self.used >= self.nodes or self.elapsed >= self.seconds

    @property
    def widest(self) -> int:
        """The widest sweep that fits in memory."""
        return self.memory // _BYTES_PER_WIDTH - _POOL_SPARE // _POOL_PER_WIDTH


class Sweep:
    """A pass through the stages, expanding at most `width` positions in each."""

    def __init__(
        self, root: Array, games: Array, weights: Array, width: int, **options: int
    ) -> None:
        """`options` are fields of `beam.SWEEP`."""
        self.games, self.weights = games, weights
        self.record = np.zeros(1, beam.SWEEP)
        for name, value in {"width": width, "waiting": 1, **options}.items():
            self.record[name] = value
        room = _POOL_PER_WIDTH * width + _POOL_SPARE
        self.pool = np.empty((2, room), layout.STATE)
        self.states = np.empty(3, layout.STATE)
        self.pool[1, 0] = self.states[0] = root[0]
        self.queue = np.empty(room, np.int64)
        self.seen = np.zeros(2 << room.bit_length(), np.uint64)
        self.crowds = np.zeros(1 << room.bit_length(), np.int32)
        self.trail = np.empty(_TRAIL_PER_WIDTH * width + 2 * room, np.int64)

    def __getitem__(self, name: str) -> int:
        return int(self.record[name][0])

    def run(self, budget: Budget) -> int:
        """Advance until there is something to report; PAUSED means that the budget ran out."""
        arrays = (
            self.games,
            self.weights,
            self.pool,
            self.queue,
            self.seen,
            self.crowds,
            self.trail,
        )
        while True:
            before = self["nodes"]
            allowed = 0 if budget.spent else int(min(_SLICE, budget.nodes - budget.used))
            outcome: int = beam.advance(self.record, *arrays, before + allowed)
            budget.used += self["nodes"] - before
            if outcome != beam.PAUSED or not allowed:
                return outcome

    def line(self, *, shorten: bool) -> Line:
        """The moves to where the sweep stopped. Only a winning line can be shortened."""
        intents = np.empty(layout.MAX_LINE, np.int64)
        lines.spell_out(self.states, self.games, self.trail, self["last"], intents)
        if shorten:
            lines.shorten(self.states, self.games, intents)
        return decode_journal(self.games)

    def end(self) -> Array:
        """The position where the sweep stopped, in an array of one."""
        intents = np.empty(layout.MAX_LINE, np.int64)
        lines.spell_out(self.states, self.games, self.trail, self["last"], intents)
        return self.states[1:2]
