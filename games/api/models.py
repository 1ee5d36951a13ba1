from django.db import models
from django.utils import timezone

from games.accounts.models import User


class Token(models.Model):
    """A personal API token. Only a digest is kept, so the database cannot give one away."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    last_used = models.DateField(null=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name
