from games.common.jobs import periodic
from games.race import deadlines, services


@periodic(60)
def settle_abandoned_races() -> None:
    deadlines.settle_abandoned()


@periodic(3600)
def settle_paused_races() -> None:
    deadlines.settle_paused()


@periodic(24 * 3600)
def prune_races() -> None:
    services.prune()
