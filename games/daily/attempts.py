"""A player's one attempt at each board, and keeping its copy of the result in step."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from games.accounts.models import Player
from games.accounts.players import lock_player
from games.common.errors import Forbidden
from games.daily import boards, days, streaks
from games.daily.models import Attempt, Board
from games.play import services
from games.play.merit import Result
from games.play.models import Game, Status
from games.play.signals import game_ended, result_changed
from solver.rules import VARIANTS, Variant

_NEEDS_LOGIN = "The daily needs an account. Log in or sign up to play it."


@dataclass(frozen=True)
class Offer:
    """One of today's boards, and how a player stands on it."""

    variant: Variant
    board: Board | None
    attempt: Attempt | None

    @property
    def state(self) -> str:
        if self.board is None:
            return "preparing"
        if self.attempt is None:
            return "new"
        if self.attempt.won:
            return "won"
        return "playing" if self.attempt.status == Status.PLAYING else "over"


def todays_boards(player: Player | None) -> list[Offer]:
    """Listing the boards starts no clock."""
    ready = {board.variant: board for board in Board.objects.filter(day=days.today()).defer("line")}
    begun: dict[str, Attempt] = {}
    if player and not player.is_guest:
        mine = {a.board_id: a for a in player.attempts.filter(board__in=ready.values())}
        begun = {key: mine[board.pk] for key, board in ready.items() if board.pk in mine}
    return [Offer(variant, ready.get(key), begun.get(key)) for key, variant in VARIANTS.items()]


def find_attempt(player: Player | None, board: Board) -> Attempt | None:
    if not player or player.is_guest:
        return None
    attempt = next(iter(board.attempts.filter(player=player).select_related("game")), None)
    if attempt:
        attempt.game.player = attempt.player = player
    return attempt


def current_attempt(player: Player, variant: Variant) -> Attempt | None:
    """What a visit to the daily shows: the latest attempt under way, else today's ended one."""
    today = days.today()
    recent = player.attempts.filter(board__variant=variant.key, board__day__gte=today - days.DAY)
    found = list(recent.select_related("board", "game").order_by("-board__day"))
    wanted = [a for a in found if a.playing] or [a for a in found if a.board.day == today]
    if not wanted:
        return None
    wanted[0].game.player = player
    return wanted[0]


def start_attempt(player: Player | None, variant: Variant) -> Attempt:
    """The player's attempt at today's board, made if need be. Making it starts its clock."""
    if not player or player.is_guest:
        raise Forbidden(_NEEDS_LOGIN, code="login_required")
    board = boards.find_board(variant, days.today())
    with transaction.atomic():
        if lock_player(player.pk) is None:
            raise Forbidden(_NEEDS_LOGIN, code="login_required")
        if attempt := find_attempt(player, board):
            return attempt
        boards.prime_hints(board)
        game = services.start_game(player, variant, int(board.deal), closes_at=board.closes_at)
        return Attempt.objects.create(board=board, player=player, game=game, **_copied(game))


def copy_result(game: Game) -> None:
    Attempt.objects.filter(game=game).update(**_copied(game))


def rebuild(player: Player) -> None:
    """Derive the player's attempts and streaks from their games again, under their lock."""
    attempts = list(player.attempts.select_related("game"))
    for attempt in attempts:
        if any(getattr(attempt, name) != value for name, value in _copied(attempt.game).items()):
            copy_result(attempt.game)
    streaks.rebuild(player.pk)


def _copied(game: Game) -> dict[str, Any]:
    return {
        "status": game.status,
        "merit": Result.of(game).merit,
        "ranked": game.touched and not game.hidden,
    }


@receiver([game_ended, result_changed])
def _follow_game(game: Game, **_: Any) -> None:
    if game.is_daily:
        copy_result(game)
        if game.status == Status.WON:
            streaks.rebuild(game.player_id)
