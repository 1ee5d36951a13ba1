"""Players who decide from the cards they have seen.

Before each turn of the stock a player tries out moves on the table, with an evaluation that knows
which cards are left but not their order, and commits to the best position it finds. Once every
card has been seen, nothing is hidden any more and it searches like the solver.
"""

from dataclasses import dataclass

from solver.checking import checked
from solver.encoding import encode_game, encode_state
from solver.kernel import beam
from solver.kernel.layout import FORCE_AUTOMATIC, Array
from solver.results import Result, Verdict
from solver.rules import Line, Position, Variant, replay
from solver.search import start_budget, widen
from solver.sweep import DEFAULT_MEMORY, Budget, Sweep
from solver.weights import UNIT, fitted


@dataclass(frozen=True)
class Player:
    width: int  # Positions it weighs before each turn.
    whim: float = 0  # How much chance sways it, in the evaluation's units.
    seed: int = 0

    def sweep(self, root: Array, variant: Variant, weights: Array, *, blind: bool) -> Sweep:
        games = encode_game(variant, FORCE_AUTOMATIC, blind=blind)
        return Sweep(root, games, weights, self.width, noise=int(self.whim * UNIT), seed=self.seed)

    def wins(self, root: Array, variant: Variant, budget: Budget) -> bool:
        """Whether it wins from a deal, searching the end no wider than it played the start."""
        opening = self.sweep(root, variant, fitted(variant).blind, blind=True)
        if opening.run(budget) != beam.STOCK_SEEN:
            return False
        ending = self.sweep(opening.end(), variant, fitted(variant).sighted, blind=False)
        return ending.run(budget) == beam.WON


BEST_PLAYER = Player(width=200)


def blind_moves(position: Position, budget: Budget, player: Player = BEST_PLAYER) -> Line:
    """The moves a player makes while cards are unseen: to the last turn, or until it gives up."""
    variant = position.variant
    if position.redeals < variant.passes - 1:
        return ()
    sweep = player.sweep(encode_state(position), variant, fitted(variant).blind, blind=True)
    sweep.run(budget)
    return sweep.line(shorten=False)


def play_without_peeking(
    position: Position,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    memory: int = DEFAULT_MEMORY,
    player: Player = BEST_PLAYER,
) -> Result:
    """One game, with automatic moves on and no move taken back. It is WON or UNKNOWN."""
    budget = start_budget(seconds, nodes, memory)
    variant = position.variant
    opening = blind_moves(position, budget, player)
    seen = replay(position, opening)
    if not seen.stock or seen.redeals < variant.passes - 1:
        games = encode_game(variant, FORCE_AUTOMATIC)
        _, sweep = widen(encode_state(seen), games, fitted(variant).sighted, budget)
        if sweep:
            moves = checked(position, opening + sweep.line(shorten=True), automatic=True)
            return Result(Verdict.WON, moves, budget.used, budget.elapsed)
    return Result(Verdict.UNKNOWN, (), budget.used, budget.elapsed)
