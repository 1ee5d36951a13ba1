"""A board's ranking, a player's place in it, and how everybody's results are spread."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db.models import BigIntegerField, Case, Count, F, QuerySet, When

from games.accounts.models import Player
from games.daily import lists
from games.daily.attempts import find_attempt
from games.daily.models import Attempt, Board
from games.play.merit import MOVES_SPAN, TIME_SPAN, Result


@dataclass(frozen=True)
class Entry:
    place: int
    percentile: int  # The share of the other players who are behind; 100 for the leader.
    name: str
    profile: str | None
    score: int
    assisted: bool
    moves: int
    elapsed: timedelta
    won: bool
    playing: bool
    replay: UUID | None  # The game's id, once the viewer may watch it.
    cursor: str  # Of the page that begins with this entry.


@dataclass(frozen=True)
class Ranking:
    entries: list[Entry]
    mine: Entry | None
    players: int
    winners: int
    next: str | None
    spread: dict[Result, int]  # Players by result, without times, or the moves of a game not won.


def ranking(
    board: Board, viewer: Player | None, cursor: str = "", size: int = lists.PAGE_SIZE
) -> Ranking:
    """A page of the ranking, and the viewer's own entry wherever it lies."""
    start = lists.parse_cursor(cursor) if cursor else (0, 0)
    onward = _ranked(board).filter(merit__gte=start[0]).exclude(merit=start[0], pk__lt=start[1])
    # The ids first, so that the database joins a page of rows and not the whole ranking.
    page = onward.order_by("merit", "pk").values("pk")[: size + 1]
    rows = list(
        Attempt.objects.filter(pk__in=page).select_related("player__user").order_by("merit", "pk")
    )
    own = find_attempt(viewer, board)
    groups = _groups(board)
    first = _place(board, groups, *start) if cursor else 1
    places = {row: place for place, row in enumerate(rows[:size], first)}
    if own and own.ranked:
        places.setdefault(own, _place(board, groups, own.merit, own.pk))
    players = max(sum(groups.values()), max(places.values(), default=0))
    entries = {}
    for attempt, place in places.items():
        attempt.board = board
        entries[attempt] = _entry(attempt, place, players, own=attempt == own)
    spread = {Result.from_merit(group): count for group, count in groups.items()}
    cards = board.rules.card_count
    return Ranking(
        entries=[entries[row] for row in rows[:size]],
        mine=entries.get(own) if own else None,
        players=players,
        winners=sum(count for result, count in spread.items() if result.score == cards),
        next=_cursor(rows[size]) if len(rows) > size else None,
        spread=spread,
    )


def turnout(boards: Sequence[Board]) -> dict[int, int]:
    """How many players each board ranks, by its id."""
    ids = [board.pk for board in boards]
    ranked = Attempt.objects.filter(board__in=ids, ranked=True)
    return lists.crowd_counts(
        f"turnout:{'-'.join(map(str, ids))}",
        lambda: dict(ranked.values_list("board").annotate(players=Count("*"))),
    )


def _ranked(board: Board) -> QuerySet[Attempt]:
    return Attempt.objects.filter(board=board, ranked=True)


def _groups(board: Board) -> dict[int, int]:
    """Players counted by the best merit of their group. A ranking has only a few hundred groups."""
    span = Case(
        When(merit__lt=_best_loss(board), then=TIME_SPAN),
        default=MOVES_SPAN,
        output_field=BigIntegerField(),
    )
    groups = _ranked(board).values_list(F("merit") - F("merit") % span).annotate(players=Count("*"))
    return lists.crowd_counts(f"groups:{board.pk}", lambda: dict(groups))


def _place(board: Board, groups: dict[int, int], merit: int, pk: int) -> int:
    """Only a result's own group is counted row by row, so the last place is as quick as the first.

    Of results equal to the millisecond, the attempt begun first leads.
    """
    group = merit - merit % (TIME_SPAN if merit < _best_loss(board) else MOVES_SPAN)
    ahead = _ranked(board).filter(merit__range=(group, merit)).exclude(merit=merit, pk__gte=pk)
    return 1 + sum(count for other, count in groups.items() if other < group) + ahead.count()


def _best_loss(board: Board) -> int:
    return Result(board.rules.card_count - 1, False, 0, timedelta()).merit


def _cursor(attempt: Attempt) -> str:
    return f"{attempt.merit}.{attempt.pk}"


def _entry(attempt: Attempt, place: int, players: int, *, own: bool) -> Entry:
    watchable = not attempt.playing and (own or not attempt.board.is_open)
    behind = max(players - place, 0)
    return Entry(
        place=place,
        percentile=100 * behind // (players - 1) if players > 1 else 100,
        name=attempt.player.display_name,
        profile=lists.profile_name(attempt.player),
        **attempt.result._asdict(),
        won=attempt.won,
        playing=attempt.playing,
        replay=attempt.game_id if watchable else None,
        cursor=_cursor(attempt),
    )
