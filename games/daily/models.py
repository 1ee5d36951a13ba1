from datetime import datetime

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.accounts.models import Player
from games.daily import days
from games.play.merit import Result
from games.play.models import Game, Status
from solver.results import Difficulty
from solver.rules import VARIANTS, Variant

OVERALL = ""  # In place of a variant's key: the streak that a win on any board keeps.


class Board(models.Model):
    """One variant's deal for one day. `deal` and `line` are secret until it closes."""

    day = models.DateField()
    variant = models.CharField(max_length=20)
    deal = models.CharField(max_length=20)
    line = models.TextField()
    par = models.PositiveSmallIntegerField(help_text="The moves in the solver's line.")
    difficulty = models.PositiveSmallIntegerField(
        choices=[(grade.value, grade.label) for grade in Difficulty]
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "variant"], name="one_board_a_day")]

    def __str__(self) -> str:
        return f"{self.rules.name}, {self.day}"

    def get_absolute_url(self) -> str:
        return reverse("daily:board", args=[self.variant, self.day.isoformat()])

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]

    @property
    def grade(self) -> Difficulty:
        return Difficulty(self.difficulty)

    @property
    def closes_at(self) -> datetime:
        return days.closes_at(self.day)

    @property
    def is_open(self) -> bool:
        return timezone.now() < self.closes_at

    @property
    def public_deal(self) -> str | None:
        """The only form of the deal number that may go in a reply."""
        return None if self.is_open else self.deal


class Attempt(models.Model):
    """A player's one game of a board, with a copy of its result to rank by."""

    board = models.ForeignKey(Board, models.PROTECT, related_name="attempts", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts", db_index=False)
    game = models.OneToOneField(Game, models.CASCADE, related_name="attempt")
    status = models.CharField(max_length=8, choices=Status, default=Status.PLAYING)
    merit = models.BigIntegerField()
    ranked = models.BooleanField(default=False, help_text="Touched, and not hidden by staff.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "board"], name="one_attempt")]
        indexes = [
            models.Index(
                fields=["board", "merit", "id"], condition=models.Q(ranked=True), name="ranking"
            )
        ]

    def __str__(self) -> str:
        return f"attempt {self.pk}"

    @property
    def result(self) -> Result:
        return Result.from_merit(self.merit)

    @property
    def won(self) -> bool:
        return self.status == Status.WON

    @property
    def playing(self) -> bool:
        return self.status == Status.PLAYING and self.board.is_open


class Streak(models.Model):
    """Where a player's won days leave a streak, as of the last of them. It can be rebuilt."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="streaks", db_index=False)
    variant = models.CharField(max_length=20, blank=True)
    length = models.PositiveIntegerField(default=0)
    longest = models.PositiveIntegerField(default=0)
    freezes = models.PositiveSmallIntegerField(default=0)
    last_won = models.DateField()
    lasts_until = models.DateField(help_text="The last day on which a win continues it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "variant"], name="one_streak")]
        indexes = [
            models.Index(
                fields=["variant", "-length", "player", "lasts_until"], name="streak_current"
            ),
            models.Index(fields=["variant", "-longest", "player"], name="streak_longest"),
        ]

    def __str__(self) -> str:
        return f"{self.variant or 'overall'} streak of {self.player_id}"
