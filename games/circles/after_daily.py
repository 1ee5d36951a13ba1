"""How a player's circles have done on one board."""

from dataclasses import dataclass

from games.accounts.models import Player
from games.circles import scoring, standings
from games.circles.models import Circle
from games.daily.models import Board
from games.play.models import Status


@dataclass
class Showing:
    circle: Circle
    played: int = 0
    won: int = 0
    place: int | None = None  # The player's own.
    points: int = 0
    leader_id: int | None = None  # Who has the circle's best win.
    leader: Player | None = None


def showings(player: Player, board: Board) -> list[Showing]:
    mine = player.memberships.filter(joined_on__lte=board.day).select_related("circle")
    found = {
        member.circle_id: Showing(member.circle)
        for member in mine.order_by("pk")
        if board.rules in member.circle.variants
    }
    ranking = board.attempts.filter(
        ranked=True,
        player__memberships__circle__in=found,
        player__memberships__joined_on__lte=board.day,
    ).order_by("sort_key", "pk")
    for circle, member, status, tier in ranking.values_list(
        "player__memberships__circle", "player", "status", "tier"
    ):
        showing, won = found[circle], status == Status.WON
        showing.played += 1
        showing.won += won
        if won and showing.won == 1:
            showing.leader_id = member
        if member == player.pk:
            showing.place = showing.played
            showing.points = scoring.points(tier, best=showing.won == 1) if won else 0
    leaders = standings.named(each.leader_id for each in found.values() if each.leader_id)
    for showing in found.values():
        showing.leader = leaders.get(showing.leader_id or 0)
    return list(found.values())
