"""Summing ended games into records: one at a time as they end, or all over again."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver

from games.accounts.models import Player
from games.accounts.players import guest_joined, lock_player
from games.daily import attempts
from games.play.merit import Result
from games.play.models import Game, Status
from games.play.signals import game_ended, result_changed
from games.records.models import Record
from solver.rules import VARIANTS


def results() -> QuerySet[Game]:
    """The games that count: ended, and not given up untouched."""
    return Game.objects.filter(ended_at__isnull=False, touched=True)


def records_of(player: Player | None) -> dict[str, Record]:
    """A record for every variant, by key, with zeros where nothing has been played."""
    stored = player.records.select_related("best", "fastest") if player else ()
    found = {record.variant: record for record in stored}
    return {key: found.get(key) or Record(variant=key) for key in VARIANTS}


def is_repeat(game: Game) -> bool:
    """Whether this is a win of a deal that the player had won already."""
    if game.status != Status.WON:
        return False
    wins = Game.objects.filter(
        variant=game.variant, deal=game.deal, player=game.player_id, status=Status.WON
    )
    return wins.filter(ended_at__lte=game.ended_at).exclude(pk=game.pk).exists()


@transaction.atomic
def rebuild(player_id: int) -> None:
    """Derive all of a player's records, rankings and streaks from their games again."""
    if player := lock_player(player_id):
        attempts.rebuild(player)
        _recount(player_id, results().filter(player=player), list(VARIANTS))


@transaction.atomic
def set_hidden(game: Game, hidden: bool) -> None:
    """Take a result off rankings, best scores and other people's view, or put it back."""
    lock_player(game.player_id)
    Game.objects.filter(pk=game.pk).update(hidden=hidden)
    game.refresh_from_db()
    attempts.copy_result(game)
    _recount_variant_of(game)


def _recount_variant_of(game: Game) -> None:
    _recount(game.player_id, results().filter(player=game.player_id), [game.variant])


def _recount(player_id: int, games: QuerySet[Game], keys: list[str]) -> None:
    records: dict[str, Record] = {}
    won: set[tuple[str, str]] = set()
    for game in games.filter(variant__in=keys).order_by("ended_at", "created_at").iterator():
        if game.variant not in records:
            records[game.variant] = Record(player_id=player_id, variant=game.variant)
        is_win, deal = game.status == Status.WON, (game.variant, game.deal)
        _count(records[game.variant], game, repeat=is_win and deal in won)
        if is_win:
            won.add(deal)
    Record.objects.filter(player=player_id, variant__in=keys).delete()
    Record.objects.bulk_create(records.values())


def _count(record: Record, game: Game, *, repeat: bool) -> None:
    """A deal won again can set a best score or time, but adds no game and no win."""
    won = game.status == Status.WON
    record.counted_to = game.ended_at
    if not repeat:
        record.played += 1
        record.won += won
        record.win_streak = record.win_streak + 1 if won else 0
        record.longest_win_streak = max(record.longest_win_streak, record.win_streak)
    if game.hidden:
        return
    if record.best is None or Result.of(game).merit < Result.of(record.best).merit:
        record.best = game
    if won and (record.fastest is None or game.elapsed < record.fastest.elapsed):
        record.fastest = game


@receiver(game_ended)
def _count_ended_game(game: Game, **_: Any) -> None:
    if not game.touched:
        return
    stored = Record.objects.filter(player=game.player_id, variant=game.variant)
    record = next(iter(stored.select_related("best", "fastest")), None)
    record = record or Record(player_id=game.player_id, variant=game.variant)
    if record.counted_to and game.ended_at and game.ended_at < record.counted_to:
        # A daily closed late is dated when its time ran out, before games already counted.
        _recount_variant_of(game)
    else:
        _count(record, game, repeat=is_repeat(game))
        record.save()


@receiver(result_changed)
def _recount_after_review(game: Game, **_: Any) -> None:
    # A daily given up becomes assisted if it is reviewed while its board is open.
    if game.is_over:
        _recount_variant_of(game)


@receiver(guest_joined)
def _merge_guest(guest: Player, member: Player, **_: Any) -> None:
    # Both players' games, so that it does not matter whether they have been moved yet.
    if keys := list(guest.records.values_list("variant", flat=True)):
        _recount(member.pk, results().filter(player__in=[guest, member]), keys)
