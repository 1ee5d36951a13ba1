from games.accounts import players
from games.common.jobs import periodic


@periodic(24 * 3600)
def prune_guests() -> None:
    players.prune_guests()
