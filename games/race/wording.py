"""What the table says: whose move it is, the time left and how it ended."""

from datetime import datetime, timedelta
from math import ceil

from games.race.deadlines import LEAVE_LIMIT, next_deadline
from games.race.models import Ending, Result, Status
from games.race.table import Table
from solver.race import Call, other

_SILENCE_WORTH_MENTIONING = timedelta(seconds=10)
_STALL_WARNING = timedelta(minutes=1)

# How it ended, as told to the winner and to the loser.
_FORFEITS = {
    Ending.RESIGNED: ("{rival} resigned.", "You resigned."),
    Ending.LEFT: ("{rival} left the table.", "You were away too long."),
    Ending.STALLED: ("{rival} ran out of time.", "You ran out of time."),
}


def headline(table: Table) -> str:
    state = table.race.state
    if table.race.status == Status.OVER:
        return {Result.WON: "You win", Result.LOST: "You lose"}.get(
            Result(table.seat.result), "A tie"
        )
    if state.turn is not None:
        return "Your turn" if state.turn == table.number else "Their turn"
    if state.stopped:
        return "Finished" if table.number in state.stopped else "Last moves"
    return "Both play"


def advice(table: Table) -> str:
    """What the player can do next, or how the race ended."""
    state, legal = table.race.state, table.legal
    rival_stopped = other(table.number) in state.stopped
    if table.race.status == Status.OVER:
        return _ending(table)
    if Call.PASS in legal:
        if rival_stopped:
            return "They passed. Passing now ends the game."
        return "Your stock is spent. Pass to end your turn."
    if state.turn is not None:
        return (
            "Turning a stock card ends your turn." if legal else f"{table.rival.name} is playing."
        )
    if state.stopped:
        return "They have finished." if rival_stopped else "They are playing out what they can."
    if Call.FINISH in legal:
        return "Both stocks are spent. Finish when you are done."
    return "Move and turn at will." if table.you.stock else "They still have cards to turn."


def countdown(table: Table, now: datetime) -> str:
    """A warning of the next time limit, once it is near."""
    deadline = next_deadline(table.seats)
    if deadline is None:
        return ""
    left, mine = deadline.at - now, table.number in deadline.seats
    clock = "{}:{:02}".format(*divmod(max(0, ceil(left.total_seconds())), 60))
    if deadline.ending is Ending.PLAYED:
        return f"{'You have' if mine else 'They have'} {clock} to play out."
    if deadline.ending is Ending.LEFT:
        away = left < LEAVE_LIMIT - _SILENCE_WORTH_MENTIONING
        return f"They are away, and forfeit in {clock}." if away else ""
    if left > _STALL_WARNING:
        return ""
    if len(deadline.seats) != 1:
        return f"With no move, the race ends in {clock}."
    return f"Play within {clock} or forfeit." if mine else f"They must play within {clock}."


def _ending(table: Table) -> str:
    ending = Ending(table.race.ending)
    if ending in _FORFEITS:
        return _FORFEITS[ending][table.seat.result == Result.LOST].format(rival=table.rival.name)
    return "Play stopped, so the cards home decide." if ending is Ending.ABANDONED else ""
