"""Reading and changing how a player likes the table."""

from collections.abc import Mapping

from games.accounts.models import Player, Theme
from games.common.errors import BadInput
from solver.rules.errors import quoted


def preferences_of(player: Player) -> dict[str, bool | str]:
    return {name: getattr(player, name) for name in Player.PREFERENCES}


def set_preferences(player: Player, changes: Mapping[str, object]) -> None:
    """Change the preferences named, or none of them if any is wrong."""
    for name, value in changes.items():
        if name not in Player.PREFERENCES:
            known = ", ".join(Player.PREFERENCES)
            raise BadInput(f"There is no preference called {quoted(name)}. They are {known}.")
        if name == "theme" and value not in Theme.values:
            raise BadInput(f"The theme is one of {', '.join(Theme.values)}.")
        if name != "theme" and not isinstance(value, bool):
            raise BadInput(f"The preference {name} is true or false.")
    for name, value in changes.items():
        setattr(player, name, value)
    player.save(update_fields=list(changes))
