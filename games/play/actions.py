"""Applying a player's action to a solo game, exactly once."""

from dataclasses import dataclass
from enum import StrEnum
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils import timezone

from games.accounts.models import Player
from games.common import limits, rows
from games.common.errors import BadInput, Refusal, Stale, TooLarge
from games.common.retries import key_digest
from games.play import services
from games.play.models import Game, Status, Step
from games.play.signals import result_changed
from solver.rules import (
    Line,
    Move,
    NotationError,
    RulesError,
    encode_position,
    finishing_line,
    format_line,
    parse_move,
    play,
    replay,
    settle,
)

MAX_ACTIONS = 20_000

_CHANGING_FIELDS = (
    "version", "snapshot", "undo_to", "redo_to", "moves", "score",
    "touched", "paused", "running_since", "elapsed",
)  # fmt: skip


class Command(StrEnum):
    """Actions other than moves."""

    UNDO = "undo"
    REDO = "redo"
    RESTART = "restart"
    FINISH = "finish"
    PAUSE = "pause"
    RESUME = "resume"
    RESIGN = "resign"


@dataclass(frozen=True)
class Outcome:
    game: Game
    moves: Line = ()  # What was played, in order, automatic moves included.
    repeated: bool = False  # The key had been used before, and nothing changed.


def parse_action(text: str) -> Move | Command:
    try:
        return Command(text.strip().lower())
    except ValueError:
        pass
    try:
        return parse_move(text)
    except NotationError as error:
        raise NotationError(f"{error} Other actions are {', '.join(Command)}.") from None


def act(
    player: Player | None, game_id: UUID | str, text: str, version: int, key: str | None = None
) -> Outcome:
    """Apply an action made against `version`. A refusal changes nothing."""
    if player:
        limits.ACTIONS.spend(player.pk)
    digest = key_digest(key)
    try:
        request = (player, game_id, text, version, digest)
        return _act_if_routine(*request) or _act_under_lock(*request)
    except (Refusal, RulesError, IntegrityError):
        # A used key always ends here, at the latest on its unique index, so only now look for it.
        game = services.owned_game(player, game_id)
        if digest is not None and game.steps.filter(key=digest).exists():
            return Outcome(game, repeated=True)
        raise


def _act_if_routine(
    player: Player | None, game_id: UUID | str, text: str, version: int, key: int | None
) -> Outcome | None:
    """Most actions change only the game and its log, and need no transaction around the reading.

    None, with nothing saved, if this one changes more or the game changes meanwhile.
    """
    game = services.owned_game(player, game_id)
    action, score = _allowed_action(game, text, version), game.score
    if not game.touched:
        return None
    moves = _apply(game, action)
    if _ending(game, action) or (game.is_daily and game.score != score):
        return None
    step = _next_step(game, str(action), moves, key)
    as_read = {"version": version, "status": Status.PLAYING, "player": game.player_id}
    saved = rows.update_and_insert(game, _CHANGING_FIELDS, step, lock=game.player, **as_read)
    return Outcome(game, moves) if saved else None


@transaction.atomic
def _act_under_lock(
    player: Player | None, game_id: UUID | str, text: str, version: int, key: int | None
) -> Outcome:
    game = services.lock_game(player, game_id)
    action = _allowed_action(game, text, version)
    before = game.touched, game.score
    moves = _apply(game, action)
    rows.insert(_next_step(game, str(action), moves, key))
    if status := _ending(game, action):
        services.end_game(game, status, timezone.now())
    else:
        rows.update(game, _CHANGING_FIELDS)
        if game.is_daily and (game.touched, game.score) != before:
            result_changed.send(Game, game=game)
    return Outcome(game, moves)


@transaction.atomic
def rewind(player: Player, game_id: UUID | str, to_version: int, version: int) -> Game:
    """Undo back to an earlier step of the line being played. Each undo counts as usual."""
    game = services.lock_game(player, game_id)
    if version != game.version:
        raise Stale("The game has moved on since it was analysed.")
    _check_allowed(game, Command.UNDO)
    path = [step.version for step in current_path(game)]
    if to_version not in path:
        raise BadInput("That position is not on the way back to the deal.")
    for _ in path[path.index(to_version) + 1 :]:
        rows.insert(_next_step(game, Command.UNDO, _apply(game, Command.UNDO), None))
    rows.update(game, _CHANGING_FIELDS)
    return game


def current_path(game: Game) -> list[Step]:
    """The states that repeated undo would pass through, from the deal to the present one.

    A state reached by undo or redo appears as that step, with its own `action` and no moves.
    """
    steps = {step.version: step for step in game.steps.all()}
    path = [steps[game.version]]
    while (earlier := path[-1].undo_to) is not None:
        path.append(steps[earlier])
    return path[::-1]


def _allowed_action(game: Game, text: str, version: int) -> Move | Command:
    action = parse_action(text)
    if version != game.version:
        raise Stale(f"The game is at version {game.version}, so this action is out of date.")
    _check_allowed(game, action)
    return action


def _ending(game: Game, action: Move | Command) -> Status | None:
    if action is Command.RESIGN:
        return Status.RESIGNED
    return Status.WON if game.score == game.rules.card_count else None


def _check_allowed(game: Game, action: Move | Command) -> None:
    if game.is_over:
        ending = "won" if game.status == Status.WON else "over"
        raise BadInput(f"This game is {ending}. Deal again to play on.", code="game_over")
    if action is Command.RESIGN:
        return
    if game.paused and action not in (Command.PAUSE, Command.RESUME):
        raise BadInput("The game is paused.", code="paused")
    if game.version >= MAX_ACTIONS:
        raise TooLarge(
            f"A game holds at most {MAX_ACTIONS:,} actions. This one can only be given up.",
            code="too_many_actions",
        )


def _apply(game: Game, action: Move | Command) -> Line:
    match action:
        case Move() | Command.FINISH:
            return _play(game, action)
        case Command.UNDO:
            step = _step(game, game.undo_to, "There is nothing to undo.")
            game.undo_to, game.redo_to = step.undo_to, game.version
        case Command.REDO:
            step = _step(game, game.redo_to, "There is nothing to redo.")
            game.undo_to, game.redo_to = step.undo_to, step.redo_to
        case Command.RESTART:
            step = game.steps.get(version=0)
            game.undo_to, game.redo_to = game.version, None
        case Command.PAUSE | Command.RESUME:
            _set_paused(game, action is Command.PAUSE)
            return ()
        case Command.RESIGN:
            return ()
    game.snapshot = step.snapshot
    game.moves += 1
    return ()


def _play(game: Game, action: Move | Command) -> Line:
    position = game.position
    if isinstance(action, Move):
        position, automatic = settle(
            play(position, action), send_home=game.sends_home, finish=game.finishes_itself
        )
        moves = (action, *automatic)
    elif moves_home := finishing_line(position):
        position, moves = replay(position, moves_home), moves_home
    else:
        raise BadInput("The cards cannot all go straight home yet.", code="illegal_move")
    if not game.touched:
        _begin(game)
    game.snapshot = encode_position(position)
    game.undo_to, game.redo_to = game.version, None
    game.moves += len(moves)
    game.score = max(game.score, position.cards_home)
    return moves


def _begin(game: Game) -> None:
    """The first move starts the clock and gives up the casual game that was under way."""
    now = timezone.now()
    if not game.is_daily:
        if earlier := services.game_under_way(game.player, game.rules):
            services.end_game(earlier, Status.RESIGNED, now)
        game.running_since = now
    game.touched = True


def _set_paused(game: Game, paused: bool) -> None:
    if game.is_daily:
        raise BadInput("The clock of a daily cannot be stopped.", code="no_pause")
    now = timezone.now()
    services.stop_clock(game, now)
    game.paused = paused
    if game.touched and not paused:
        game.running_since = now


def _step(game: Game, version: int | None, complaint: str) -> Step:
    if version is None:
        raise BadInput(complaint, code="illegal_move")
    step = rows.fetch_one(Step, game=game.pk, version=version)
    assert step is not None
    return step


def _next_step(game: Game, action: str, moves: Line, key: int | None) -> Step:
    game.version += 1
    return Step(
        game_id=game.pk,
        version=game.version,
        key=key,
        action=action,
        line=format_line(moves),
        snapshot=game.snapshot,
        undo_to=game.undo_to,
        redo_to=game.redo_to,
    )
