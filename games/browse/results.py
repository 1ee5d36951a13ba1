"""How players have done on a deal. Games of an open daily never count: its number is secret."""

from collections.abc import Sequence

from django.core.cache import cache
from django.db.models import Count, QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.play.merit import Result
from games.play.models import Game, Status
from solver.rules import Variant

LEADERS = 10

_CROWD = 500  # Counts from this size are slow to make, so they are kept for a while.
_CROWD_SECONDS = 60
_WINS_READ = 200  # Enough for the leaders, after repeats and private players are dropped.


def played(variant: Variant) -> QuerySet[Game]:
    games = Game.objects.filter(variant=variant.key, touched=True)
    return games.exclude(closes_at__gt=timezone.now())


def merit(game: Game) -> int:
    return Result.of(game).merit


def best_games(
    player: Player | None, variant: Variant, numbers: Sequence[int], *, public: bool = False
) -> dict[int, Game]:
    """The player's best result on each of these deals; if `public`, among those others may see."""
    if player is None:
        return {}
    games = played(variant).filter(player=player, deal__in=map(str, numbers))
    if public:
        games = games.filter(hidden=False).exclude(status=Status.PLAYING)
    return {int(game.deal): game for game in sorted(games, key=merit, reverse=True)}


def winner_counts(variant: Variant, numbers: Sequence[int]) -> dict[int, int]:
    """How many players have won each deal, however often."""
    keys = {number: f"browse:winners:{variant.key}:{number}" for number in numbers}
    kept = cache.get_many(keys.values())
    wins = _wins(variant).filter(deal__in=[str(n) for n in numbers if keys[n] not in kept])
    counted = dict(wins.values_list("deal").annotate(Count("player", distinct=True)))
    if crowds := {keys[int(deal)]: count for deal, count in counted.items() if count >= _CROWD}:
        cache.set_many(crowds, _CROWD_SECONDS)
    return {number: kept.get(keys[number]) or counted.get(str(number), 0) for number in numbers}


def best_wins(variant: Variant, number: int) -> list[Game]:
    """The best win of each of the leading players, leaving out private ones."""
    wins = _wins(variant).filter(deal=str(number)).order_by("assisted", "moves", "elapsed")
    # The ids first, so that the database joins these few rows and not every win.
    leading = Game.objects.filter(pk__in=wins.values("pk")[:_WINS_READ])
    best: dict[int, Game] = {}
    for game in sorted(leading.select_related("player__user"), key=merit):
        if not game.player.private:
            best.setdefault(game.player_id, game)
    return list(best.values())[:LEADERS]


def _wins(variant: Variant) -> QuerySet[Game]:
    wins = Game.objects.filter(variant=variant.key, status=Status.WON, hidden=False)
    return wins.exclude(closes_at__gt=timezone.now())
