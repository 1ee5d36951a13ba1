"""The words for actions."""

from enum import StrEnum

from solver.rules import Move, NotationError, parse_move


class Command(StrEnum):
    """Actions other than moves."""

    UNDO = "undo"
    REDO = "redo"
    RESTART = "restart"
    FINISH = "finish"
    PAUSE = "pause"
    RESUME = "resume"
    RESIGN = "resign"


JUMPS = frozenset({Command.UNDO, Command.REDO, Command.RESTART})  # To an earlier step's position.

Action = Move | Command

_COMMANDS = {command.value: command for command in Command}


def parse_action(text: str) -> Action:
    """
    >>> parse_action(" Undo ")
    <Command.UNDO: 'undo'>
    """
    try:
        return _COMMANDS.get(text.strip().lower()) or parse_move(text)
    except NotationError as error:
        raise NotationError(f"{error} Other actions are {', '.join(Command)}.") from None
