"""Players who decide from the cards they have seen.

Before each turn of the stock a player tries out moves on the table, with an evaluation that knows
which cards are left but not their order, and commits to the best position it finds. Once every
card has been seen, nothing is hidden any more and it searches like the solver. The classic games
have a player of their own.
"""

from dataclasses import dataclass

from solver.checking import checked
from solver.classic import nopeek as classic
from solver.encoding import encode_game, encode_state
from solver.kernel import beam
from solver.kernel.evaluation import UNIT
from solver.kernel.layout import FORCE_AUTOMATIC, Array
from solver.results import Result, Verdict
from solver.rules import Line, Position, Variant, replay
from solver.search import start_budget, widen
from solver.sweep import DEFAULT_MEMORY, Budget, Sweep
from solver.weights import fitted

_MARGIN = 3 * UNIT


@dataclass(frozen=True)
class Player:
    width: int  # Positions it weighs before each turn.
    whim: float = 0  # How much chance sways it, in log odds.
    seed: int = 0
    patient: bool = False  # It leaves for later any move that can wait. That takes longer.

    def opening(self, root: Array, variant: Variant, budget: Budget) -> tuple[Line, Array]:
        """Its moves until it has seen the whole stock or given up, and where they lead."""
        line: Line = ()
        while (unseen := int(root["stock_size"][0])) and root["redeals"][0] == variant.passes - 1:
            games = encode_game(variant, FORCE_AUTOMATIC, blind=True)
            options = {"margin": _MARGIN, "stop_below": unseen if self.patient else 1}
            plan = Sweep(root, games, fitted(variant).blind, self.width, **options, **self._whims)
            if plan.run(budget) != beam.STOPPED:
                break
            moves, root = plan.urgent_line() if self.patient else (plan.line(), plan.end())
            line += moves
        return line, root

    @property
    def _whims(self) -> dict[str, int]:
        return {"noise": int(self.whim * UNIT), "seed": self.seed}


BEST_PLAYER = Player(width=200, patient=True)


def play_without_peeking(
    position: Position,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    memory: int = DEFAULT_MEMORY,
    cpu_seconds: float | None = None,
    player: Player = BEST_PLAYER,
) -> Result:
    """One game, with automatic moves on and no move taken back. It is WON or UNKNOWN."""
    budget = start_budget(position.variant, seconds, nodes, memory, cpu_seconds)
    variant = position.variant
    if variant.classic:
        return classic.play_without_peeking(position, budget)
    opening, _ = player.opening(encode_state(position), variant, budget)
    seen = replay(position, opening)
    if not seen.stock or seen.redeals < variant.passes - 1:
        games = encode_game(variant, FORCE_AUTOMATIC)
        _, sweep = widen(encode_state(seen), games, fitted(variant), budget)
        if sweep:
            moves = checked(position, opening + sweep.short_line(), automatic=True)
            return Result(Verdict.WON, moves, budget.used, budget.elapsed)
    return Result(Verdict.UNKNOWN, (), budget.used, budget.elapsed)
