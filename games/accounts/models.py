from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone


class User(AbstractUser):
    """A login. Everything about play hangs on its Player."""

    class Meta:
        constraints = [
            models.UniqueConstraint(Lower("username"), name="username_unique_in_any_case")
        ]


class Theme(models.TextChoices):
    AUTO = "auto"
    LIGHT = "light"
    DARK = "dark"


class Player(models.Model):
    """Whoever owns games: a member, or a guest known only by a session."""

    PREFERENCES = (
        "tap_to_move",
        "send_home",
        "auto_finish",
        "winnable_only",
        "four_colour",
        "left_handed",
        "hide_clock",
        "sound",
        "shortcuts",
        "theme",
    )

    user = models.OneToOneField(User, models.CASCADE, null=True, blank=True, related_name="player")
    last_seen = models.DateField(default=timezone.localdate, db_index=True)
    private = models.BooleanField(default=False, help_text="Others cannot open the profile.")
    name_hidden = models.BooleanField(default=False, help_text="Set by staff.")

    tap_to_move = models.BooleanField(default=True)
    send_home = models.BooleanField(default=True)
    auto_finish = models.BooleanField(default=True)
    winnable_only = models.BooleanField(default=True)
    four_colour = models.BooleanField(default=False)
    left_handed = models.BooleanField(default=False)
    hide_clock = models.BooleanField(default=False)
    sound = models.BooleanField(default=False)
    shortcuts = models.BooleanField(default=True)
    theme = models.CharField(max_length=5, choices=Theme, default=Theme.AUTO)

    def __str__(self) -> str:
        return self.user.username if self.user else f"guest {self.pk}"

    @property
    def is_guest(self) -> bool:
        return self.user_id is None

    @property
    def display_name(self) -> str:
        """The name that other players see."""
        if self.user is None:
            return "Guest"
        return "Hidden player" if self.name_hidden else self.user.username
