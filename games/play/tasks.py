from games.common.jobs import periodic
from games.play import analyses, services
from games.play.models import Analysis


@periodic(10)
def requeue_lost_searches() -> None:
    analyses.requeue_lost(Analysis.objects.all())


@periodic(300)
def close_overdue_dailies() -> None:
    services.close_overdue_dailies()


@periodic(24 * 3600)
def prune() -> None:
    services.prune_untouched_games()
    analyses.prune()
