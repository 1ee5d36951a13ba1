"""Comparing results on a deal with whoever sent its link."""

from dataclasses import dataclass
from uuid import UUID

from django.core import signing

from games.accounts.models import Player
from games.accounts.services import find_member
from games.browse import results
from games.play.models import Game
from solver.rules import Variant

_GUEST_MARK = "~"  # No name holds it.
_SIGNER = signing.Signer(salt="browse.friends", sep=".")


@dataclass(frozen=True)
class Comparison:
    name: str
    theirs: Game | None
    mine: Game | None

    @property
    def leader(self) -> str:
        """One of "me", "friend" and "tie", or empty until both have played."""
        if not (self.mine and self.theirs):
            return ""
        mine, theirs = results.merit(self.mine), results.merit(self.theirs)
        return "tie" if mine == theirs else "me" if mine < theirs else "friend"


def handle_for(player: Player | None, result: Game | None) -> str:
    """What stands for a player in a link: a name, or for a guest one of their games."""
    if player is None or not _is_public(player):
        return ""
    if player.user:
        return player.user.username
    # A game, because it follows the guest into an account; signed, so that not every id will do.
    return _GUEST_MARK + _SIGNER.sign(result.pk.hex) if result else ""


def find_friend(handle: str) -> Player | None:
    """A private or hidden player looks like one who does not exist."""
    player = _find_guest(handle[1:]) if handle.startswith(_GUEST_MARK) else find_member(handle)
    return player if player and _is_public(player) else None


def compare(friend: Player, variant: Variant, number: int, mine: Game | None) -> Comparison:
    theirs = results.best_games(friend, variant, [number], public=True).get(number)
    return Comparison("Your friend" if friend.is_guest else friend.display_name, theirs, mine)


def _find_guest(token: str) -> Player | None:
    try:
        return (
            Player.objects.filter(games=UUID(_SIGNER.unsign(token))).select_related("user").first()
        )
    except signing.BadSignature:
        return None


def _is_public(player: Player) -> bool:
    return not (player.private or player.name_hidden)
