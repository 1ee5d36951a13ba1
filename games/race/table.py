"""A race as one of its players may see it. Pages and the API show nothing else."""

from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from games.accounts.models import Player
from games.common.errors import NotFound
from games.race.models import Race, Seat, Status
from solver.race import legal_actions, other
from solver.rules import Pile
from solver.rules.position import Foundations


class Side(NamedTuple):
    name: str
    columns: tuple[Pile, ...]
    waste: Pile  # The visible card.
    stock: int
    score: int


@dataclass
class Table:
    race: Race
    seats: list[Seat]
    number: int  # The viewer's seat.
    notice: str = ""  # Set when the rival took the place that the action aimed at.

    @property
    def seat(self) -> Seat:
        return self.seats[self.number]

    @property
    def rival_seat(self) -> Seat:
        return self.seats[other(self.number)]

    @property
    def version(self) -> int:
        return self.seat.version

    @property
    def foundations(self) -> Foundations:
        return self.race.state.foundations

    @property
    def legal(self) -> list[str]:
        if self.race.status != Status.PLAYING:
            return []
        return [str(action) for action in legal_actions(self.race.state, self.number)]

    @property
    def you(self) -> Side:
        return self._side(self.seat, "You")

    @property
    def rival(self) -> Side:
        if self.race.level:
            name = self.race.get_level_display()
        elif player := self.rival_seat.player:
            name = "Your friend" if player.is_guest else player.display_name
        else:
            name = "A friend" if self.race.status == Status.WAITING else "A former player"
        return self._side(self.rival_seat, name)

    def _side(self, seat: Seat, name: str) -> Side:
        if self.race.status == Status.WAITING:
            # Or whoever arrives first could study the cards.
            return Side(name, (), (), 0, 0)
        state = self.race.state
        side = state.sides[seat.number]
        return Side(
            name, side.columns, side.visible_waste, len(side.stock), state.score(seat.number)
        )


def load_seats(race_id: UUID | str, *, lock: bool = False) -> list[Seat]:
    """Both seats, sharing one Race. Locking needs a transaction."""
    try:
        race_id = UUID(str(race_id).strip())
    except ValueError:
        raise no_such_race() from None
    if lock:
        # A query of its own, so that the next one sees all that the lock's last holder wrote.
        list(Race.objects.select_for_update(no_key=True).filter(pk=race_id).values_list("pk"))
    found = Seat.objects.filter(race=race_id).select_related("race")
    seats = sorted(found, key=lambda seat: seat.number)
    if not seats:
        raise no_such_race()
    seats[1].race = seats[0].race
    return seats


def table_for(player: Player | None, seats: list[Seat]) -> Table | None:
    """None unless the player has one of the seats."""
    for seat in seats:
        if player and seat.player_id == player.pk:
            return Table(seat.race, seats, seat.number)
    return None


def own_table(player: Player | None, race_id: UUID | str, *, lock: bool = False) -> Table:
    if table := table_for(player, load_seats(race_id, lock=lock)):
        return table
    raise no_such_race()


def no_such_race() -> NotFound:
    return NotFound("There is no such race of yours. An invitation can be withdrawn, or lapse.")
