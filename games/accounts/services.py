"""Finding a member, and what they let others see."""

from games.accounts.models import Player, User
from games.accounts.players import locked


def find_member(name: str) -> Player | None:
    """By name in any letter case. The caller minds `private` and `name_hidden`."""
    user = User.objects.named(name).select_related("player").first()
    return user.player if user else None


def set_private(player: Player, private: bool) -> None:
    player.private = private
    with locked(player):
        player.save(update_fields=["private"])
