"""The download of everything stored about a player. Higher apps add their own sections."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone

from games.accounts.emails import confirmed_email
from games.accounts.models import Player
from games.accounts.preferences import preferences_of

Section = Callable[[Player], Iterable[Mapping[str, Any]]]

_sections: dict[str, Section] = {}


def section(name: str) -> Callable[[Section], Section]:
    """Register a function that yields a player's rows. They may hold no secret of any game."""

    def register(rows: Section) -> Section:
        _sections[name] = rows
        return rows

    return register


def download(player: Player) -> Iterator[str]:
    """One JSON object, a row at a time, so that a long history needs little memory."""
    yield f'{{"exported_at": {_json(timezone.now())},\n"account": {_json(_account(player))}'
    yield f',\n"preferences": {_json(preferences_of(player))}'
    for name, rows in sorted(_sections.items()):
        yield f",\n{_json(name)}: ["
        for index, row in enumerate(rows(player)):
            yield f"{',' if index else ''}\n  {_json(row)}"
        yield "]"
    yield "}\n"


def _account(player: Player) -> dict[str, Any]:
    user = player.user
    assert user is not None
    return {
        "name": user.username,
        "email": user.email,
        "email_confirmed": bool(confirmed_email(user)),
        "joined_at": user.date_joined,
        "last_login_at": user.last_login,
        "last_seen": player.last_seen,
        "private": player.private,
        "name_hidden": player.name_hidden,
    }


def _json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)
