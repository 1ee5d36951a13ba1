"""Starting, finding and ending solo games. Pages and the API both come through here."""

import random
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import timezone

from games.accounts.models import Player
from games.accounts.players import guest_joined, lock_player
from games.common import limits
from games.common.errors import NotFound, NotReady
from games.common.rows import fetch_one
from games.deals import catalogue
from games.play.models import Game, SeenSolution, Status, Step
from games.play.signals import game_ended, result_changed
from solver.rules import MAX_CATALOGUE_DEAL, Variant, deal, encode_position, format_line, settle

UNTOUCHED_LIFETIME = timedelta(days=30)

_NOT_YOURS = "There is no such game, or it belongs to another player."
_TRIES_FOR_A_FRESH_DEAL = 5


def start_game(
    player: Player,
    variant: Variant,
    number: int | None = None,
    *,
    assists: bool | None = None,
    closes_at: datetime | None = None,
) -> Game:
    """Deal a game. It ends no other until its first move. `closes_at` makes it a daily."""
    limits.NEW_GAMES.spend(player.pk)
    if number is None:
        number = pick_number(player, variant, winnable_only=player.winnable_only)
    game = Game(
        player=player, variant=variant.key, deal=str(number), assists=assists, closes_at=closes_at
    )
    position, automatic = settle(deal(variant, number), send_home=game.sends_home)
    game.snapshot = encode_position(position)
    game.moves, game.score = len(automatic), position.cards_home
    game.assisted = SeenSolution.objects.filter(
        player=player, variant=variant.key, deal=game.deal
    ).exists()
    if game.is_daily:
        # Otherwise the open cards could be studied off the clock.
        game.running_since = game.created_at
    with transaction.atomic():
        game.save(force_insert=True)
        Step.objects.create(
            game=game, version=0, action="deal", line=format_line(automatic), snapshot=game.snapshot
        )
    return game


def pick_number(player: Player, variant: Variant, *, winnable_only: bool) -> int:
    """A random deal number; if winnable, then preferably one that the player has not had."""
    if not winnable_only:
        return random.randint(1, MAX_CATALOGUE_DEAL)
    for _ in range(_TRIES_FOR_A_FRESH_DEAL):
        number = catalogue.random_number(catalogue.winnable(variant))
        if number is None:
            raise NotReady(f"The first winnable deals of {variant.name} are being prepared.")
        if not player.games.filter(variant=variant.key, deal=str(number)).exists():
            break
    assert number is not None
    return number


def open_games(player: Player) -> QuerySet[Game]:
    """The player's casual games that have not ended: those under way first, then the newest."""
    return player.games.filter(status=Status.PLAYING, closes_at=None).order_by(
        "-touched", "-created_at"
    )


def game_under_way(player: Player, variant: Variant) -> Game | None:
    return open_games(player).filter(variant=variant.key, touched=True).first()


def open_game(player: Player, variant: Variant, number: int | None = None) -> Game:
    """What a visit to the table shows: the open game (of this deal, if named), or a new one."""
    games = open_games(player).filter(variant=variant.key)
    if number is not None:
        games = games.filter(deal=str(number))
    return games.first() or start_game(player, variant, number)


def owned_game(player: Player | None, game_id: UUID | str) -> Game:
    """The one ownership check. Somebody else's game looks like one that does not exist."""
    try:
        game = player and fetch_one(Game, id=game_id, player=player.pk)
    except ValidationError:
        game = None
    if not (player and game):
        raise NotFound(_NOT_YOURS)
    game.player = player
    if game.closes_at and not game.is_secret and not game.is_over:
        return _close_daily(game)
    return game


def lock_game(player: Player | None, game_id: UUID | str) -> Game:
    """Inside a transaction: take the player's lock, then read their game."""
    return owned_game(player and lock_player(player.pk), game_id)


def end_game(game: Game, status: Status, at: datetime) -> None:
    """Save a game as ended. The caller holds the player's lock."""
    stop_clock(game, at)
    game.status, game.ended_at, game.paused = status, at, False
    game.save()
    game_ended.send(Game, game=game)


def stop_clock(game: Game, at: datetime) -> None:
    if game.running_since:
        game.elapsed += max(at - game.running_since, timedelta())
        game.running_since = None


def mark_assisted(game: Game) -> None:
    """Record that a game still going on, or a daily still open, has had help."""
    if game.assisted:
        return
    with transaction.atomic():
        current = lock_game(game.player, game.pk)
        if not current.is_over or current.is_secret:
            game.assisted = current.assisted = True
            current.save(update_fields=["assisted"])
            result_changed.send(Game, game=current)


def mark_solution_seen(player: Player, variant: Variant, number: int) -> None:
    """Make the player's open and later games of this deal assisted."""
    SeenSolution.objects.get_or_create(player=player, variant=variant.key, deal=str(number))
    for game in open_games(player).filter(variant=variant.key, deal=str(number)):
        mark_assisted(game)


def close_overdue_dailies() -> None:
    overdue = Game.objects.filter(status=Status.PLAYING, closes_at__lte=timezone.now())
    while batch := list(overdue[:200]):
        for game in batch:
            _close_daily(game)


def prune_untouched_games() -> None:
    cutoff = timezone.now() - UNTOUCHED_LIFETIME
    idle = Game.objects.filter(
        status=Status.PLAYING, closes_at=None, touched=False, created_at__lt=cutoff
    )
    while batch := list(idle.values_list("pk", flat=True)[:500]):
        idle.filter(pk__in=batch).delete()


@transaction.atomic
def _close_daily(game: Game) -> Game:
    lock_player(game.player_id)
    game.refresh_from_db()
    if game.closes_at and not game.is_over:
        end_game(game, Status.RESIGNED, game.closes_at)
    return game


@receiver(guest_joined)
def _move_games_to_member(guest: Player, member: Player, **_: Any) -> None:
    for game in open_games(guest).filter(touched=True):
        # The guest's game is the one on the screen, so it is the one that goes on.
        if displaced := game_under_way(member, game.rules):
            end_game(displaced, Status.RESIGNED, timezone.now())
    guest.games.update(player=member)
    for seen in SeenSolution.objects.filter(player=guest):
        SeenSolution.objects.get_or_create(player=member, variant=seen.variant, deal=seen.deal)
