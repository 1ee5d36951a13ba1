from games.coach import estimates
from games.common.jobs import periodic


@periodic(24 * 3600)
def prune() -> None:
    estimates.prune()
