"""The Python side of one sweep: its memory, its slices of work and the line it found."""

import math
import time
from dataclasses import dataclass, field

import numpy as np

from solver.encoding import decode_journal
from solver.kernel import beam, layout, lines
from solver.kernel.column_features import COLUMN
from solver.kernel.layout import Array
from solver.kernel.talon_features import TALON
from solver.rules import Line

DEFAULT_MEMORY = 800 * 2**20

_SLICE = 10_000  # Positions between looks at the clock: a few milliseconds.
_POOL_PER_WIDTH = 6
_POOL_SPARE = 3000  # Lets even the narrowest sweep play out an end game.
_TRAIL_PER_WIDTH = 128
_MOST_MEMOS = 8192
# Two halves of the pool, the queue, up to four slots in the table of those seen, and the trail.
_BYTES_PER_PLACE = 2 * layout.STATE.itemsize + 8 + 32 + 16
_BYTES_PER_WIDTH = (
    _POOL_PER_WIDTH * _BYTES_PER_PLACE + 8 * _TRAIL_PER_WIDTH + 4 * beam.CROWD.itemsize
)
_FIXED_BYTES = _POOL_SPARE * _BYTES_PER_PLACE + 2 * 2**20  # The memos, weights and rules.


@dataclass
class Budget:
    """What a search may spend, and what it has spent. The clock starts when it is made."""

    seconds: float = math.inf
    nodes: float = math.inf
    memory: int = DEFAULT_MEMORY
    cpu_seconds: float = math.inf  # Of the thread that makes it, which must be the one to search.
    used: int = 0
    started: float = field(default_factory=time.perf_counter)
    cpu_started: float = field(default_factory=time.thread_time)

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self.started

    @property
    def spent(self) -> bool:
        return (
            self.used >= self.nodes
            or self.elapsed >= self.seconds
            or time.thread_time() - self.cpu_started >= self.cpu_seconds
        )

    @property
    def share_spent(self) -> float:
        """Of whichever limit is nearest."""
        on_processor = time.thread_time() - self.cpu_started
        pairs = (
            (self.used, self.nodes),
            (self.elapsed, self.seconds),
            (on_processor, self.cpu_seconds),
        )
        return max(spent / limit if limit else 1 for spent, limit in pairs)

    @property
    def widest(self) -> int:
        """The widest sweep that fits in memory."""
        return (self.memory - _FIXED_BYTES) // _BYTES_PER_WIDTH


class Sweep:
    """A pass through the stages, expanding at most `width` positions in each."""

    def __init__(
        self, root: Array, games: Array, weights: Array, width: int, **options: int
    ) -> None:
        """`options` are fields of `beam.SWEEP`."""
        self.games = games
        memos = min(64 << width.bit_length(), _MOST_MEMOS)
        self.network = (weights, np.zeros(memos // 4, TALON), np.zeros(memos, COLUMN))
        self.record = np.zeros(1, beam.SWEEP)
        for name, value in {"width": width, **options}.items():
            self.record[name] = value
        room = _POOL_PER_WIDTH * width + _POOL_SPARE
        self.pool = np.empty((2, room), layout.STATE)
        self.states = np.empty(3, layout.STATE)
        self.pool[1, 0] = self.states[0] = root[0]
        self.queue = np.empty(room, np.int64)
        self.seen = np.zeros(2 << room.bit_length(), np.uint64)
        self.crowds = np.zeros(2 << width.bit_length(), beam.CROWD)
        self.trail = np.empty(_TRAIL_PER_WIDTH * width + 2 * room, np.int64)

    def __getitem__(self, name: str) -> int:
        return int(self.record[name][0])

    def run(self, budget: Budget) -> int:
        """Advance until there is something to report; PAUSED means that the budget ran out."""
        arrays = (self.pool, self.queue, self.seen, self.crowds, self.trail)
        made = self["nodes"]
        most = self.record["most_nodes"] = int(min(made + budget.nodes - budget.used, 2**62))
        while True:
            pause_at = made if budget.spent else min(made + _SLICE, most)
            outcome: int = beam.advance(self.record, self.games, self.network, *arrays, pause_at)
            if outcome == beam.PAUSED and pause_at == made:
                return outcome
            budget.used += self["nodes"] - made
            made = self["nodes"]
            if outcome != beam.PAUSED:
                return outcome

    def line(self) -> Line:
        """The moves to where the sweep stopped."""
        self.end()
        return decode_journal(self.games)

    def short_line(self) -> Line:
        """The line of a sweep that won, without the moves it can do without."""
        self.end()
        lines.shorten(self.states, self.games, np.empty(layout.MAX_LINE, np.int64))
        return decode_journal(self.games)

    def urgent_line(self) -> tuple[Line, Array]:
        """Of a line that ends with its only turn, the moves that cannot wait, and their end."""
        self.end()
        lines.postpone(self.states, self.games, np.empty(layout.MAX_LINE, np.int64))
        return decode_journal(self.games), self.states[1:2]

    def end(self) -> Array:
        """The position where the sweep stopped, in an array of one."""
        moves = np.empty(layout.MAX_LINE, np.int64)
        lines.spell_out(self.states, self.games, self.trail, self["last"], moves)
        return self.states[1:2]
