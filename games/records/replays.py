"""Ended games and the solver's lines, move by move, and who may watch them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.core.exceptions import ValidationError

from games.accounts.models import Player
from games.browse import verdicts
from games.common.errors import BadInput, Forbidden, NotFound
from games.daily import boards
from games.daily.models import Board
from games.play import services
from games.play.actions import Command
from games.play.models import Game, Status
from games.records import profiles
from solver.rules import (
    Move,
    Position,
    Variant,
    deal,
    decode_position,
    encode_position,
    parse_move,
    replay,
)

_JUMPS = frozenset({Command.UNDO, Command.REDO, Command.RESTART})
_NO_SUCH_GAME = "There is no such game, or its player has not made it public."


class Frame(NamedTuple):
    """The position after an action. It holds the stock, so show only what a table shows."""

    position: Position
    action: str  # Empty for the deal.
    move: Move | None


class _Stretch(NamedTuple):
    """Actions from a stored position: moves played on it, or the one jump that led to it."""

    snapshot: str
    actions: list[str]


@dataclass(frozen=True)
class Replay:
    variant: Variant
    deal: str | None  # None while it is secret.
    game: Game | None  # None for the solver's line.
    board: Board | None
    _stretches: list[_Stretch]

    @cached_property
    def actions(self) -> list[str]:
        """Everything that counted as a move: automatic ones, undo, redo and restart too."""
        return [action for stretch in self._stretches for action in stretch.actions]

    def frame(self, number: int) -> Frame:
        """The position after this many actions."""
        if not 0 <= number <= len(self.actions):
            raise BadInput(f"This replay has moves 0 to {len(self.actions):,}.")
        for stretch in self._stretches:
            if number <= len(stretch.actions):
                break
            number -= len(stretch.actions)
        position = decode_position(self.variant, stretch.snapshot)
        done = stretch.actions[:number]
        if not done or done[-1] in _JUMPS:
            return Frame(position, "".join(done), None)
        moves = [parse_move(action) for action in done]
        return Frame(replay(position, moves), done[-1], moves[-1])


def game_replay(viewer: Player | None, game_id: UUID | str, *, watching: bool = True) -> Replay:
    """Watching another player's win is seeing a solution. Looking only at the deal is not."""
    game = _watchable_game(viewer, game_id)
    number = int(game.deal)
    if watching and viewer and viewer != game.player and game.status == Status.WON:
        services.mark_solution_seen(viewer, game.rules, number)
    before = encode_position(deal(game.rules, number))
    stretches = []
    steps = game.steps.order_by("version").values_list("action", "line", "snapshot")
    for action, line, after in steps:
        jumped = action in _JUMPS
        stretches.append(_Stretch(after, [action]) if jumped else _Stretch(before, line.split()))
        before = after
    return Replay(game.rules, game.public_deal, game, boards.board_of(game), stretches)


def solution_replay(viewer: Player | None, board: Board, *, watching: bool = True) -> Replay:
    """The solver's line for a closed board. The viewer's games of that deal become assisted."""
    boards.require_closed(board)
    number = int(board.deal)
    if watching and viewer:
        services.mark_solution_seen(viewer, board.rules, number)
    return _line_replay(board.rules, number, board.line.split(), board)


def deal_replay(
    viewer: Player | None, variant: Variant, number: int, *, watching: bool = True
) -> Replay:
    """The same for any deal that the solver has won."""
    line = verdicts.solution(viewer if watching else None, variant, number)
    return _line_replay(variant, number, [str(move) for move in line])


def _line_replay(
    variant: Variant, number: int, moves: list[str], board: Board | None = None
) -> Replay:
    stretch = _Stretch(encode_position(deal(variant, number)), moves)
    return Replay(variant, str(number), None, board, [stretch])


def _watchable_game(viewer: Player | None, game_id: UUID | str) -> Game:
    try:
        game = Game.objects.select_related("player__user").get(pk=game_id)
    except (Game.DoesNotExist, ValidationError):
        raise NotFound(_NO_SUCH_GAME) from None
    if game.player != viewer:
        # A ranked game belongs to its board's ranking, whatever its player's profile does.
        public = game.is_daily or profiles.may_see(viewer, game.player)
        if game.hidden or not game.touched or not public:
            raise NotFound(_NO_SUCH_GAME)
        if game.is_secret:
            raise Forbidden(boards.STILL_SECRET, code="board_open")
    out_of_time = game.is_daily and not game.is_secret
    if not (game.is_over or out_of_time):
        raise Forbidden("A game can be replayed once it has ended.", code="game_not_over")
    return game
