"""Extending the catalogue. Workers claim one deal at a time, so any number of them can share."""

import time
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.common.errors import BadInput
from games.deals import catalogue
from games.deals.models import Claim, Deal, Survey
from solver.results import Verdict
from solver.rules import MAX_CATALOGUE_DEAL, VARIANTS, Variant

_EFFORT_GROWTH = 4


def work(seconds: float, variant: Variant | None = None) -> int:
    """Survey for about this long, or until nothing is left; return how many deals were done."""
    from solver.appraisal import appraise  # Only workers load the compiled kernel.

    done, deadline = 0, time.monotonic() + seconds
    while time.monotonic() < deadline and (claim := claim_next(variant)):
        rules = VARIANTS[claim.variant]
        appraisal = appraise(rules, claim.number, effort=claim.effort)
        with transaction.atomic():
            catalogue.record(rules, [appraisal])
            Claim.objects.filter(pk=claim.pk).delete()
        done += 1
    return done


def claim_next(variant: Variant | None = None) -> Claim | None:
    """An abandoned deal, else the next new one, else an unknown one to try harder."""
    keys = [variant.key] if variant else list(VARIANTS)
    if claim := _take_over(keys):
        return claim
    # Requests come first; after them, the variant that is furthest behind.
    surveys = sorted(
        Survey.objects.filter(variant__in=keys, starter_loaded=True),
        key=lambda survey: (survey.reached >= survey.requested_to, survey.reached),
    )
    for survey in surveys:
        if survey.reached < _target(survey) and (claim := _claim_new(VARIANTS[survey.variant])):
            return claim
    for survey in surveys:
        if survey.unknown and (claim := _claim_retry(VARIANTS[survey.variant])):
            return claim
    return None


@transaction.atomic
def request_more(variant: Variant, count: int) -> range:
    """Ask for `count` more deals. Asking the same of an unfinished request resumes it."""
    survey = catalogue.lock_survey(variant)
    earlier = range(survey.requested_from + 1, survey.requested_to + 1)
    if len(earlier) == count and progress(variant, earlier) < count:
        return earlier
    room = MAX_CATALOGUE_DEAL - survey.reached
    if count > room:
        raise BadInput(
            f"The catalogue ends at deal {MAX_CATALOGUE_DEAL:,}: "
            f"{variant.name} has room for {room:,} more."
        )
    survey.requested_from, survey.requested_to = survey.reached, survey.reached + count
    survey.save()
    return range(survey.requested_from + 1, survey.requested_to + 1)


def progress(variant: Variant, numbers: range) -> int:
    within = (numbers.start, numbers.stop - 1)
    return Deal.objects.filter(variant=variant.key, number__range=within).count()


def _target(survey: Survey) -> int:
    return max(settings.SURVEY_SIZE, survey.requested_to)


def _lease_end(effort: int) -> datetime:
    return timezone.now() + timedelta(seconds=settings.LEASE_SECONDS * effort)


def _take_over(keys: list[str]) -> Claim | None:
    expired = Claim.objects.filter(variant__in=keys, expires_at__lt=timezone.now())
    for claim in expired:
        if expired.filter(pk=claim.pk).update(expires_at=_lease_end(claim.effort)):
            return claim
    return None


@transaction.atomic
def _claim_new(variant: Variant) -> Claim | None:
    survey = catalogue.lock_survey(variant)
    if survey.reached >= _target(survey):
        return None
    survey.reached += 1
    survey.save(update_fields=["reached"])
    return _claim(variant, survey.reached, 1)


@transaction.atomic
def _claim_retry(variant: Variant) -> Claim | None:
    catalogue.lock_survey(variant)
    unknown = Deal.objects.filter(
        ~Exists(Claim.objects.filter(variant=variant.key, number=OuterRef("number"))),
        variant=variant.key,
        verdict=Verdict.UNKNOWN,
        effort__lt=settings.SURVEY_EFFORT,
        number__lte=settings.SURVEY_SIZE,
    )
    if deal := unknown.order_by("effort", "number").first():
        effort = min(deal.effort * _EFFORT_GROWTH, settings.SURVEY_EFFORT)
        return _claim(variant, deal.number, effort)
    return None


def _claim(variant: Variant, number: int, effort: int) -> Claim:
    return Claim.objects.create(
        variant=variant.key, number=number, effort=effort, expires_at=_lease_end(effort)
    )
