"""Picking deals of a grade out of many.

Deals are screened on seeds of their own. Whatever luck got a deal through has no part in its grade.
"""

from solver.ladder.players import KEEN, TASTES
from solver.ladder.trials import GAMES_EACH, Trial
from solver.results import Difficulty
from solver.rules import Variant, deal

# Games for each player in each round, and the share of the wanted chance that earns another.
_ROUNDS = ((1, 0.6), (2, 0.75), (7, 1.0))
# A deal picked right on a grade's line often plays harder for anyone but those who picked it.
_MARGIN = 1.15


class Picker:
    """Looks at one deal after another, and keeps the one nearest the wanted grade."""

    def __init__(self, variant: Variant, wanted: Difficulty) -> None:
        self.wanted = wanted
        self.best: int | None = None
        self.best_chance = 0.0
        self._trial = Trial(deal(variant, 1))

    @property
    def grade(self) -> Difficulty | None:
        return None if self.best is None else Difficulty.of(self.best_chance)

    def estimate(self, number: int) -> float:
        """A rough win chance. Most deals of a hard game cost one game, and get 0."""
        self._trial.redeal(number)
        if not self._trial.play(KEEN, 1, GAMES_EACH + number % TASTES).wins:
            return 0.0
        played, won = 0, 0.0
        for games, share in _ROUNDS:
            won += games * self._trial.win_chance(games, GAMES_EACH + TASTES + played)
            played += games
            if won < played * share * self.wanted.least_chance:
                break
        return won / played

    def is_promising(self, number: int) -> bool:
        chance = self.estimate(number)
        return chance > 0 and chance >= _MARGIN * self.wanted.least_chance

    def screen(self, number: int) -> None:
        """Consider the deal if it looks better than the best so far."""
        if self._beats_best(self.estimate(number)):
            self.consider(number)

    def consider(self, number: int) -> None:
        """Grade the deal. It is kept only if the ladder wins it, which proves it winnable."""
        self._trial.redeal(number)
        if self._beats_best(chance := self._trial.win_chance()):
            self.best, self.best_chance = number, chance

    def _beats_best(self, chance: float) -> bool:
        return chance > 0 and (
            self.best is None or self._sort_key(chance) < self._sort_key(self.best_chance)
        )

    def _sort_key(self, chance: float) -> tuple[bool, int, float]:
        grade = Difficulty.of(chance)
        return grade > max(self.wanted, Difficulty.HARD), abs(grade - self.wanted), -chance
