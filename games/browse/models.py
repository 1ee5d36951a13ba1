from django.db import models
from django.utils import timezone

from games.accounts.models import Player
from games.play.models import Analysis


class Inquiry(models.Model):
    """Somebody asked the solver about this deal number. It lasts as long as its analysis."""

    variant = models.CharField(max_length=20)
    deal = models.CharField(max_length=20)
    analysis = models.ForeignKey(Analysis, models.CASCADE, related_name="+")
    asked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "inquiries"
        constraints = [models.UniqueConstraint(fields=["variant", "deal"], name="one_inquiry")]

    def __str__(self) -> str:
        return f"{self.variant} inquiry {self.pk}"


class Contender(models.Model):
    """A player in a challenge by link. The link holds `challenge`."""

    challenge = models.CharField(max_length=22)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    variant = models.CharField(max_length=20)
    deal = models.CharField(max_length=20)
    sender = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["challenge", "player"], name="one_contender")
        ]
        indexes = [models.Index(fields=["player", "variant", "deal"], name="contender_by_deal")]

    def __str__(self) -> str:
        return f"contender {self.pk}"
