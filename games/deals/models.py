from django.db import models

from solver.results import Difficulty, Verdict
from solver.rules import Line, parse_line


class Deal(models.Model):
    """What the solver found out about one deal number."""

    variant = models.CharField(max_length=20)
    number = models.PositiveIntegerField()
    verdict = models.CharField(max_length=7, choices=[(v.value, v.value) for v in Verdict])
    line = models.TextField(blank=True)
    length = models.PositiveSmallIntegerField(default=0)
    difficulty = models.PositiveSmallIntegerField(
        null=True, blank=True, choices=[(grade.value, grade.label) for grade in Difficulty]
    )
    won_without_peeking = models.BooleanField(default=False)
    effort = models.PositiveSmallIntegerField(default=1)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["variant", "number"], name="one_deal")]
        indexes = [
            models.Index(
                fields=["variant", *order, "number"],
                condition=models.Q(verdict=verdict),
                name=f"deal_{name}",
            )
            for name, verdict, order in (
                ("won", "won", []),
                ("won_by_length", "won", ["length"]),
                ("won_by_grade", "won", ["difficulty"]),
                ("won_by_grade_length", "won", ["difficulty", "length"]),
                ("to_retry", "unknown", ["effort"]),
            )
        ]

    def __str__(self) -> str:
        return f"{self.variant} {self.number}"

    @property
    def moves(self) -> Line:
        return parse_line(self.line)


class Survey(models.Model):
    """How far a variant's catalogue has got. The counts are kept in step with its deals."""

    variant = models.CharField(max_length=20, primary_key=True)
    reached = models.PositiveIntegerField(default=0, help_text="The last number handed out.")
    won = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)
    unknown = models.PositiveIntegerField(default=0)
    starter_loaded = models.BooleanField(default=False)
    requested_from = models.PositiveIntegerField(default=0)
    requested_to = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.variant

    @property
    def surveyed(self) -> int:
        return self.won + self.lost + self.unknown

    @property
    def win_rate(self) -> float | None:
        """The share of surveyed deals proved winnable: a lower bound on the true rate."""
        return self.won / self.surveyed if self.surveyed else None


class Claim(models.Model):
    """A deal that a worker is searching. If the worker dies, another takes it once this expires."""

    variant = models.CharField(max_length=20)
    number = models.PositiveIntegerField()
    effort = models.PositiveSmallIntegerField()
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["variant", "number"], name="one_claim")]

    def __str__(self) -> str:
        return f"{self.variant} {self.number}"
