"""Pages of winnable deals. A cursor names a row, so the last page costs what the first does."""

import re
from dataclasses import dataclass
from typing import Any

from django.db.models import CharField, Exists, F, Field, Func, OuterRef, QuerySet, Value
from django.db.models.functions import Cast
from django.db.models.lookups import GreaterThan, LessThan

from games.accounts.models import Player
from games.browse import results
from games.browse.filters import Filters, Show, Sort, parse_filters
from games.common.errors import BadInput, NotFound
from games.deals import catalogue
from games.deals.models import Deal
from games.play.models import Game, Status
from solver.rules import Variant

__all__ = ["LAST", "Page", "Row", "page", "parse_filters", "random_number"]

PAGE_SIZE = 24
LAST = "last"

_GAMES_HASHED = 50_000

# After or before the row with this sort value and number.
_CURSOR = re.compile(r"([ab])(?:([0-9]{1,4})\.)?([0-9]{1,9})")
_LEADING_FIELD = {
    Sort.SHORTEST: "length",
    Sort.LONGEST: "length",
    Sort.EASIEST: "difficulty",
    Sort.HARDEST: "difficulty",
}


@dataclass(frozen=True)
class Row:
    deal: Deal
    winners: int
    mine: Game | None  # The player's best result.


@dataclass(frozen=True)
class Page:
    rows: list[Row]
    next: str | None
    previous: str | None


def page(
    variant: Variant,
    filters: Filters,
    player: Player | None,
    cursor: str = "",
    size: int = PAGE_SIZE,
) -> Page:
    fields = _sort_fields(filters)
    backwards, key = _parse_cursor(cursor, fields)
    descending = (filters.sort in (Sort.LONGEST, Sort.HARDEST)) != backwards
    deals = _matching(variant, filters, player).defer("line")
    if key:
        # Comparing whole rows lets the index go straight to the place, however many tie.
        beyond = LessThan if descending else GreaterThan
        deals = deals.filter(beyond(_row(*map(F, fields)), _row(*map(Value, key))))
    found = list(deals.order_by(*(f"-{f}" if descending else f for f in fields))[: size + 1])
    shown = found[:size][::-1] if backwards else found[:size]
    if not shown:
        return Page([], None, None)
    more, came_from = len(found) > size, bool(key)
    has_next, has_previous = (came_from, more) if backwards else (more, came_from)
    numbers = [deal.number for deal in shown]
    winners = results.winner_counts(variant, numbers)
    mine = results.best_games(player, variant, numbers)
    return Page(
        [Row(deal, winners[deal.number], mine.get(deal.number)) for deal in shown],
        next=_cursor("a", shown[-1], fields) if has_next else None,
        previous=_cursor("b", shown[0], fields) if has_previous else None,
    )


def random_number(variant: Variant, filters: Filters, player: Player | None) -> int:
    number = catalogue.random_number(_matching(variant, filters, player))
    if number is None:
        raise NotFound(f"No winnable deal of {variant.name} matches yet.", code="no_deal")
    return number


def _matching(variant: Variant, filters: Filters, player: Player | None) -> QuerySet[Deal]:
    deals = catalogue.winnable(variant)
    if filters.difficulty:
        deals = deals.filter(difficulty=filters.difficulty)
    if player and filters.show is not Show.ALL:
        games = results.played(variant).filter(player=player)
        if filters.show is Show.UNWON:
            games = games.filter(status=Status.WON)
        # The first test is one hash table, which spares a look-up for each deal skipped. The
        # second covers a history too long for that table.
        deals = (
            deals.alias(text=Cast("number", CharField()))
            .exclude(text__in=games.values("deal")[:_GAMES_HASHED])
            .exclude(Exists(games.filter(deal=OuterRef("text"))))
        )
    return deals


def _sort_fields(filters: Filters) -> list[str]:
    leading = _LEADING_FIELD.get(filters.sort)
    if leading is None or (leading == "difficulty" and filters.difficulty):
        return ["number"]
    return [leading, "number"]


def _parse_cursor(cursor: str, fields: list[str]) -> tuple[bool, list[int]]:
    """Whether to read backwards, and the sort key to start beyond."""
    if cursor in ("", LAST):
        return cursor == LAST, []
    match = _CURSOR.fullmatch(cursor)
    key = [int(part) for part in match.groups()[1:] if part] if match else []
    if len(key) != len(fields):
        raise BadInput("That cursor is not from this list. Start from page one.", code="bad_cursor")
    return cursor[0] == "b", key


def _cursor(side: str, deal: Deal, fields: list[str]) -> str:
    return side + ".".join(str(getattr(deal, field)) for field in fields)


def _row(*values: Any) -> Func:
    return Func(*values, template="(%(expressions)s)", output_field=Field())
