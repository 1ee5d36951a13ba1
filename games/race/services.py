"""Setting races up, and clearing away those that came to nothing."""

import secrets
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver
from django.utils import timezone

from games.accounts.models import Player
from games.accounts.players import guest_joined
from games.common import limits
from games.common.errors import BadInput, Forbidden
from games.race.actions import catch_up
from games.race.deadlines import settle_abandoned
from games.race.models import Race, Seat, Status
from games.race.table import Table, load_seats, own_table, table_for
from solver.race import SEATS, Level, Mode, encode_state, other, start
from solver.rules.errors import quoted

NEW_RACES = limits.Limit("new races", 120)
DEFAULT_LEVEL = Level.MEDIUM
INVITATION_LIFETIME = timedelta(days=7)
_LISTED_RACES = 12
# Too many deals to find the right one from the cards that show.
_SECRET_DEALS = range(10**16, 9 * 10**18)

_MODES = {mode.value: mode for mode in Mode} | {"in turns": Mode.TURNS}
_LEVELS = {
    name: level for number, level in enumerate(Level, 1) for name in (level.value, str(number))
}


def parse_mode(text: str) -> Mode:
    if mode := _MODES.get(text.strip().lower()):
        return mode
    raise BadInput(f"{quoted(text)} is not a form of race. Choose turns or simultaneous.")


def parse_level(text: str | int | None) -> Level:
    """A level by name or as 1 to 3; the default for nothing."""
    if text is None or not (tidy := str(text).strip().lower()):
        return DEFAULT_LEVEL
    if level := _LEVELS.get(tidy):
        return level
    raise BadInput(f"{quoted(str(text))} is not a level. Choose easy, medium or hard (1 to 3).")


@transaction.atomic
def start_race(player: Player, mode: Mode, level: Level | None) -> Table:
    """A race against the bot, or with no level an invitation for a friend."""
    NEW_RACES.spend(player.pk)
    return _set_up(mode, level or "", [player, None], 0, first=secrets.choice(SEATS))


def has_free_seat(seats: list[Seat]) -> bool:
    taken = sum(seat.player_id is not None for seat in seats)
    return seats[0].race.status == Status.WAITING and taken == 1


@transaction.atomic
def join(player: Player, race_id: UUID | str) -> Table:
    seats = load_seats(race_id, lock=True)
    if table := table_for(player, seats):
        return table
    if not has_free_seat(seats):
        raise seats_taken()
    seat = next(seat for seat in seats if seat.player_id is None)
    seat.player = player
    seat.save(update_fields=["player"])
    table = Table(seat.race, seats, seat.number)
    table.race.tick += 1
    catch_up(table, timezone.now())
    table.race.save()
    return table


def seats_taken() -> Forbidden:
    return Forbidden(
        "Both seats at this race are taken. If one is yours, log in or use the browser you "
        "joined with."
    )


@transaction.atomic
def withdraw(player: Player | None, race_id: UUID | str) -> Race | None:
    """Call off a race that has not begun. Returns the race if it is too late for that."""
    race = own_table(player, race_id, lock=True).race
    if race.status != Status.WAITING:
        return race
    race.delete()
    return None


@transaction.atomic
def rematch(player: Player | None, race_id: UUID | str) -> Race:
    """The next race between the same two, made by whoever asks first. The other seat starts."""
    table = own_table(player, race_id, lock=True)
    race = table.race
    if race.status != Status.OVER:
        raise BadInput("This race is not over yet.")
    if race.rematch is None:
        NEW_RACES.spend(table.seat.player_id)
        players = [seat.player for seat in table.seats]
        mode = Mode(race.mode)
        race.rematch = _set_up(mode, race.level, players, table.number, other(race.first)).race
        race.tick += 1
        race.save()
    return race.rematch


def races_under_way(player: Player) -> list[Table]:
    """The player's open races and invitations, the latest first."""
    settle_abandoned(seats__player=player)
    races = Race.objects.filter(seats__player=player, ended_at=None).order_by("-moved_at")
    tables = (
        table_for(player, sorted(race.seats.all(), key=lambda seat: seat.number))
        for race in races.prefetch_related("seats__player__user")[:_LISTED_RACES]
    )
    return [table for table in tables if table]


def prune() -> None:
    """Delete lapsed invitations, and races whose players have all gone."""
    lapsed = Q(status=Status.WAITING, created_at__lt=timezone.now() - INVITATION_LIFETIME)
    owned = Seat.objects.filter(player__isnull=False).values("race")
    Race.objects.filter(lapsed | ~Q(pk__in=owned)).delete()


def _set_up(mode: Mode, level: str, players: list[Player | None], host: int, first: int) -> Table:
    deals = secrets.choice(_SECRET_DEALS), secrets.choice(_SECRET_DEALS)
    race = Race.objects.create(
        mode=mode, level=level, first=first, snapshot=encode_state(start(mode, deals, first))
    )
    seats = [
        Seat.objects.create(race=race, number=number, player=players[number], deal=str(deal))
        for number, deal in enumerate(deals)
    ]
    table = Table(race, seats, host)
    catch_up(table, timezone.now())
    race.save()
    return table


@receiver(guest_joined)
def _bring_races_along(guest: Player, member: Player, **_: Any) -> None:
    # Where the guest raced this very member, the member keeps only the seat they had.
    guest.race_seats.exclude(race__seats__player=member).update(player=member)
