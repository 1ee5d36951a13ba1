"""When the bot acts. It has no process of its own: its player's requests apply what is due."""

from datetime import datetime, timedelta

from games.race import steps
from games.race.models import BOT_SEAT, Race, Seat, Status
from solver.race import Level, Mode, can_play, choose, other, view_from

SECONDS_PER_ACTION = {
    Mode.TURNS: {Level.EASY: 0.9, Level.MEDIUM: 0.75, Level.HARD: 0.6},
    Mode.SIMULTANEOUS: {Level.EASY: 4.0, Level.MEDIUM: 2.5, Level.HARD: 1.5},
}
# In a simultaneous race, while the person has nothing to do but watch.
SECONDS_WHEN_ALONE = 0.6
TIME_TO_LOOK = timedelta(seconds=1.5)
# The bot's clock stops this long after its player's last request.
PAUSE_AFTER = timedelta(seconds=3)


def schedule_bot(race: Race, after: datetime) -> None:
    """Give the bot its next moment to act, unless it has an earlier one."""
    if race.level and race.status == Status.PLAYING and race.state.turn in (None, BOT_SEAT):
        due = after + timedelta(seconds=_pace(race))
        race.bot_due_at = min(due, race.bot_due_at or due)


def is_behind(seats: list[Seat], now: datetime) -> bool:
    """Whether the bot is due to act, or its clock has stopped."""
    due = seats[0].race.bot_due_at
    return due is not None and (due <= now or _watched_until(seats, now) < now)


def run_bot(seats: list[Seat], now: datetime) -> None:
    race, watched_until = seats[0].race, _watched_until(seats, now)
    while (due := race.bot_due_at) and due <= watched_until:
        race.bot_due_at = None
        if action := choose(view_from(race.state, BOT_SEAT), Level(race.level)):
            steps.take(seats, BOT_SEAT, action, due)
            schedule_bot(race, due)
    if race.bot_due_at:
        race.bot_due_at += now - watched_until


def _watched_until(seats: list[Seat], now: datetime) -> datetime:
    return min(now, (seats[other(BOT_SEAT)].seen_at or now) + PAUSE_AFTER)


def _pace(race: Race) -> float:
    state, person = race.state, other(BOT_SEAT)
    only_watching = person in state.stopped or not can_play(state.sides[person])
    if state.mode is Mode.SIMULTANEOUS and only_watching:
        return SECONDS_WHEN_ALONE
    return SECONDS_PER_ACTION[state.mode][Level(race.level)]
