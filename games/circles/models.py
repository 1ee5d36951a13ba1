import uuid
from datetime import date, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.accounts.models import Player
from games.common.offered import offered_variants
from games.race.models import Race
from solver.rules import VARIANTS, Variant

MAX_NAME_LENGTH = 60


class Period(models.TextChoices):
    WEEK = "week"
    MONTH = "month"

    def start(self, day: date) -> date:
        return day - timedelta(days=day.weekday() if self is Period.WEEK else day.day - 1)

    def end(self, day: date) -> date:
        """The last day of the week or month that holds this one."""
        following = self.start(self.start(day) + timedelta(days=7 if self is Period.WEEK else 31))
        return following - timedelta(days=1)


class Circle(models.Model):
    """A private group. A change holds the locks of the players it concerns, then this row's."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    games = models.JSONField(default=list, help_text="Keys of the games it counts; empty for all.")
    invitation = models.CharField(max_length=22, blank=True, db_index=True)
    created_on = models.DateField()
    settled_until = models.DateField(help_text="Days up to this one have their scores stored.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("circles:circle", args=[self.pk])

    @property
    def variants(self) -> list[Variant]:
        return [each for each in offered_variants() if not self.games or each.key in self.games]

    @property
    def invitation_path(self) -> str:
        return reverse("circles:invitation", args=[self.invitation]) if self.invitation else ""


class Membership(models.Model):
    circle = models.ForeignKey(Circle, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    is_owner = models.BooleanField(default=False)
    joined_on = models.DateField(help_text="The first day whose boards count.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["circle", "player"], name="one_membership"),
            models.UniqueConstraint(
                fields=["circle"], condition=models.Q(is_owner=True), name="one_owner"
            ),
        ]

    def __str__(self) -> str:
        return f"membership {self.pk}"


class Day(models.Model):
    """A closed day on which the circle's games had a board."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="days", db_index=False)
    day = models.DateField()
    games = models.JSONField(help_text="The games that the circle counted then.")
    everyone_won = models.BooleanField()
    stale = models.BooleanField(default=False, help_text="A result has changed since.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["circle", "day"], name="one_circle_day")]

    def __str__(self) -> str:
        return str(self.day)


class Score(models.Model):
    """What a member won on a closed day."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="scores", db_index=False)
    day = models.DateField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    points = models.PositiveSmallIntegerField()
    wins = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["circle", "day", "player"], name="one_circle_score")
        ]

    def __str__(self) -> str:
        return f"score {self.pk}"


class Winner(models.Model):
    """A player who headed the table of a week or a month. Those who tie share it."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="winners", db_index=False)
    period = models.CharField(max_length=5, choices=Period)
    start = models.DateField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    points = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["circle", "period", "start", "player"], name="one_circle_winner"
            )
        ]

    def __str__(self) -> str:
        return f"winner of the {self.period} of {self.start}"


class WeeklyDeal(models.Model):
    circle = models.ForeignKey(Circle, models.CASCADE, related_name="weekly_deals", db_index=False)
    week = models.DateField(help_text="Its Monday.")
    variant = models.CharField(max_length=20)
    deal = models.CharField(max_length=20)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["circle", "week"], name="one_deal_a_week")]

    def __str__(self) -> str:
        return f"{self.rules.name} {self.deal}"

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]


class Challenge(models.Model):
    """To a deal, or with no variant to a race. How it stands is read from the games or the race."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    circle = models.ForeignKey(Circle, models.CASCADE, related_name="challenges")
    challenger = models.ForeignKey(Player, models.CASCADE, related_name="+")
    rival = models.ForeignKey(Player, models.CASCADE, related_name="+")
    variant = models.CharField(max_length=20, blank=True)
    deal = models.CharField(max_length=20, blank=True)
    race = models.ForeignKey(Race, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    called_off = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"challenge {self.pk}"

    @property
    def rules(self) -> Variant | None:
        return VARIANTS.get(self.variant)
