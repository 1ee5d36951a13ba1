"""What the templates of a table are given."""

from typing import Any

from django.utils import timezone

from games.play.markup import LivePiles, Piles
from games.race import polls, wording
from games.race.models import Status
from games.race.table import Table
from solver.race import Call, legal_actions, other
from solver.rules import Move


def table_context(table: Table) -> dict[str, Any]:
    race, state = table.race, table.race.state
    playing = race.status == Status.PLAYING
    legal = legal_actions(state, table.number) if playing else []
    own = LivePiles(state.sides[table.number], [a for a in legal if isinstance(a, Move)])
    marks = [
        ("by-you" if owners[-1] == table.number else "by-rival") if owners else ""
        for owners in state.owners
    ]
    return {
        "table": table,
        "race": race,
        "variant": own.position.variant,
        "own": own,
        "rival": Piles(state.sides[other(table.number)], prefix="r"),
        "foundations": own.foundations(marks),
        "calls": [action for action in legal if isinstance(action, Call)],
        "turn": {table.number: "you", None: "both"}.get(state.turn, "rival") if playing else "",
        "headline": wording.headline(table),
        "advice": wording.advice(table),
        "countdown": wording.countdown(table, timezone.now()),
        "lock": wording.lock(table),
        "stamp": polls.stamp(table),
        # The bot acts only when it is due; a friend at any time, even to ask for a rematch.
        "live": race.bot_due_at is not None or not race.level,
    }
