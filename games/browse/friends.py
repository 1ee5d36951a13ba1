"""Setting friends' results on a deal beside the viewer's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.core import signing

from games.accounts.models import Player
from games.accounts.services import find_member
from games.browse import results
from games.play.models import Game
from games.play.results import sort_key
from solver.rules import Variant

_GUEST_MARK = "~"  # No name holds it.
_SIGNER = signing.Signer(salt="browse.friends", sep=".")


class Friend(NamedTuple):
    name: str
    game: Game | None


@dataclass(frozen=True)
class Comparison:
    friends: list[Friend]  # The best first.
    mine: Game | None

    @property
    def heading(self) -> str:
        name, best = self.friends[0]
        if best is None:
            return "Who will do better?"
        if self.mine is None:
            return "Can you beat this?"
        if sort_key(self.mine) == sort_key(best):
            return "A dead heat"
        return "You are ahead" if sort_key(self.mine) < sort_key(best) else f"{name} is ahead"


def compare(
    friends: Sequence[Player], variant: Variant, number: int, mine: Game | None
) -> Comparison:
    """A game under way counts as it stands, since a stuck one may never be given up."""
    best = results.best_of_each(results.public(variant).filter(deal=number, player__in=friends))
    places = {player_id: place for place, player_id in enumerate(best)}
    rows = {
        friend: Friend(_name(friend, order if len(friends) > 1 else None), best.get(friend.pk))
        for order, friend in enumerate(friends, 1)
    }
    ranked = sorted(friends, key=lambda friend: places.get(friend.pk, len(places)))
    return Comparison([rows[friend] for friend in ranked], mine)


def find_friend(handle: str) -> Player | None:
    """By name, or by the signed id of a game, which is how links from 1.0 name a guest.

    A private or hidden player looks like one who does not exist.
    """
    player = _find_guest(handle[1:]) if handle.startswith(_GUEST_MARK) else find_member(handle)
    return player if player and _is_public(player) else None


def _name(friend: Player, order: int | None) -> str:
    if not friend.is_guest and _is_public(friend):
        return friend.display_name
    return f"Friend {order}" if order else "Your friend"


def _find_guest(token: str) -> Player | None:
    try:
        return (
            Player.objects.filter(games=UUID(_SIGNER.unsign(token))).select_related("user").first()
        )
    except signing.BadSignature:
        return None


def _is_public(player: Player) -> bool:
    return not (player.private or player.name_hidden)
