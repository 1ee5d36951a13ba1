"""A game's chances, mistakes and luck: asked for by the web process, worked out by workers."""

from datetime import timedelta
from typing import Any

from celery import shared_task
from django.db import transaction
from django.utils import timezone

from games.accounts.players import lock_player, locked
from games.coach import puzzles
from games.coach.course import Stage, course_of
from games.coach.models import Estimate
from games.common.jobs import Queue, enqueue
from games.play.models import Game, Status
from solver.review.results import Drop, Outlook
from solver.review.shortening import shorten

LIFETIME = timedelta(days=30)
# Seconds of processor time for each part, in the order of making. A rough graph comes first.
PARTS = {"rough": 0.5, "mistakes": 2.5, "luck": 0.5, "outlooks": 1.2, "wasted": 1.0}

_LEASE = timedelta(seconds=20)
_RESEND_AFTER = timedelta(seconds=5)


def find(game: Game) -> Estimate | None:
    return Estimate.objects.filter(game=game, version=game.version).first()


def ask(game: Game) -> Estimate:
    """See that the game is estimated as it stands. Safe to call on every poll."""
    now = timezone.now()
    if estimate := find(game):
        lost = {"queued_at__lt": now - _RESEND_AFTER, "claimed_until__lt": now}
        if Estimate.objects.filter(pk=game.pk, **lost).update(queued_at=now):
            _send(game)
        return estimate
    with locked(game.player):
        Estimate.objects.filter(game=game).exclude(version=game.version).delete()
        estimate, _ = Estimate.objects.get_or_create(game=game, version=game.version)
        _send(game)
    return estimate


def parts_left(game: Game, estimate: Estimate | None) -> list[str]:
    done = estimate.parts if estimate else ()
    needless = {"luck"} if game.status == Status.WON else {"wasted"}
    return [name for name in PARTS if name not in done and name not in needless]


def outlooks(estimate: Estimate) -> list[Outlook]:
    stored = estimate.parts.get("outlooks") or estimate.parts.get("rough", ())
    return [Outlook(*outlook) for outlook in stored]


def drops(estimate: Estimate, part: str) -> list[Drop]:
    return [
        Drop(index, Outlook(*before), Outlook(*after), better)
        for index, before, after, better in estimate.parts.get(part, ())
    ]


def prune() -> None:
    Estimate.objects.filter(asked_at__lt=timezone.now() - LIFETIME).delete()


@shared_task
def estimate_next_part(game_id: str) -> None:
    """One part to a task, so that other players' reviews get their turn between."""
    game = Game.objects.filter(pk=game_id).first()
    estimate = find(game) if game else None
    if not (game and estimate and (left := parts_left(game, estimate))):
        return
    now = timezone.now()
    row = Estimate.objects.filter(pk=game.pk, version=game.version)
    if not row.filter(claimed_until=estimate.claimed_until, claimed_until__lte=now).update(
        claimed_until=now + _LEASE
    ):
        return
    stages = course_of(game)
    found = _work_out(left[0], stages)
    with transaction.atomic():
        now, parts = timezone.now(), estimate.parts | {left[0]: found}
        if lock_player(game.player_id) and row.update(
            parts=parts, queued_at=now, claimed_until=now
        ):
            if left[0] == "mistakes":
                puzzles.keep(game, stages, found)
            if left[1:]:
                _send(game)


def _work_out(part: str, stages: list[Stage]) -> Any:
    from solver.review import judging  # Only workers load the compiled players.

    positions = [stage.position for stage in stages]
    played = [stage.moves[0] for stage in stages[1:]]
    if part == "mistakes":
        return judging.find_mistakes(positions, played, PARTS[part])
    if part == "luck":
        return judging.find_bad_luck(positions, played, PARTS[part])
    if part == "wasted":
        line = tuple(move for stage in stages for move in stage.moves)
        stage_of = [index for index, stage in enumerate(stages[1:]) for _ in stage.moves]
        return [stage_of[at] for at in shorten(positions[0], line, PARTS[part]).wasted]
    return judging.outlooks(positions, PARTS[part])


def _send(game: Game) -> None:
    enqueue(estimate_next_part, str(game.pk), queue=Queue.COACH, expires=60)
