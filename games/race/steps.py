"""Writing a step or an ending. The caller holds the locks and saves the race."""

from datetime import datetime, timedelta

from games.race.models import Ending, Result, Seat, Status, Step
from solver.race import Action, Call, act, encode_state, is_over, leader, other

RESIGN = "resign"
PLAY_OUT_TIME = timedelta(seconds=30)


def take(
    seats: list[Seat], number: int, action: Action, at: datetime, key: int | None = None
) -> None:
    """Raises IllegalMoveError if the seat may not take the action."""
    race = seats[0].race
    after = act(race.state, number, action)
    race.snapshot = encode_state(after)
    _log(seats[number], str(action), at, key)
    if is_over(after):
        end(seats, Ending.PLAYED, at)
    elif action is Call.FINISH and not race.level:
        race.finish_by = at + PLAY_OUT_TIME


def resign(seats: list[Seat], number: int, at: datetime, key: int | None) -> None:
    _log(seats[number], RESIGN, at, key)
    end(seats, Ending.RESIGNED, at, forfeited_by=number)


def end(seats: list[Seat], ending: Ending, at: datetime, forfeited_by: int | None = None) -> None:
    race = seats[0].race
    winner = leader(race.state) if forfeited_by is None else other(forfeited_by)
    for seat in seats:
        if winner is None:
            seat.result = Result.TIED
        else:
            seat.result = Result.WON if seat.number == winner else Result.LOST
        seat.save(update_fields=["result"])
    race.status, race.ending, race.ended_at = Status.OVER, ending, at
    race.bot_due_at = race.finish_by = None
    race.tick += 1


def call_off(seats: list[Seat], number: int, at: datetime) -> None:
    """It counts as a race that never began."""
    race = seats[0].race
    race.status, race.called_off_by, race.ended_at = Status.WAITING, number, at
    race.bot_due_at = None
    race.tick += 1


def _log(seat: Seat, action: str, at: datetime, key: int | None) -> None:
    race = seat.race
    race.tick += 1
    race.moved_at = at
    seat.version += 1
    seat.save(update_fields=["version"])
    Step.objects.create(race=race, tick=race.tick, seat=seat.number, action=action, key=key)
