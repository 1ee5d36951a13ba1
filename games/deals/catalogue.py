"""Reading and writing the catalogue of solved deals."""

import random
from collections.abc import Sequence
from itertools import islice

from django.db import transaction
from django.db.models import QuerySet

from games.deals.models import Deal, Survey
from solver.results import Appraisal, Verdict
from solver.rules import MAX_CATALOGUE_DEAL, VARIANTS, Variant, format_line

_FINDINGS = ["verdict", "line", "length", "difficulty", "won_without_peeking", "effort"]
_STARTER_BATCH = 500  # Short transactions, so that play goes on meanwhile on SQLite.


def winnable(variant: Variant) -> QuerySet[Deal]:
    return Deal.objects.filter(variant=variant.key, verdict=Verdict.WON)


def find_deal(variant: Variant, number: int) -> Deal | None:
    if number > MAX_CATALOGUE_DEAL:
        return None
    return next(iter(Deal.objects.filter(variant=variant.key, number=number)), None)


def random_number(deals: QuerySet[Deal]) -> int | None:
    """The number of one of these deals, found by index however many there are."""
    last = deals.order_by("-number").values_list("number", flat=True).first()
    if last is None:
        return None
    onward = deals.filter(number__gte=random.randint(1, last)).order_by("number")
    return onward.values_list("number", flat=True).first()


def surveys() -> dict[str, Survey]:
    """Every variant's progress, by key."""
    stored = Survey.objects.in_bulk()
    return {key: stored.get(key) or Survey(variant=key) for key in VARIANTS}


def lock_survey(variant: Variant) -> Survey:
    return Survey.objects.select_for_update().get_or_create(variant=variant.key)[0]


@transaction.atomic
def record(variant: Variant, appraisals: Sequence[Appraisal]) -> None:
    """Store findings. A proof is final; "unknown" gives way to a proof or to more effort."""
    survey = lock_survey(variant)
    known = Deal.objects.filter(variant=variant.key, number__in=[a.number for a in appraisals])
    before = {deal.number: deal for deal in known.only("number", "verdict", "effort")}
    rows = []
    for found in appraisals:
        if old := before.get(found.number):
            no_news = found.verdict == Verdict.UNKNOWN and found.effort <= old.effort
            if old.verdict != Verdict.UNKNOWN or no_news:
                continue
            survey.unknown -= 1
        setattr(survey, found.verdict, getattr(survey, found.verdict) + 1)
        rows.append(
            Deal(
                variant=variant.key,
                number=found.number,
                verdict=found.verdict,
                line=format_line(found.moves),
                length=len(found.moves),
                difficulty=found.difficulty,
                won_without_peeking=found.won_without_peeking,
                effort=found.effort,
            )
        )
    Deal.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["variant", "number"], update_fields=_FINDINGS
    )
    survey.save()


def load_starter() -> None:
    """Load the catalogue that ships in the package, a batch of each variant in turn."""
    from solver import starter

    unread = {
        VARIANTS[key]: iter(starter.read(VARIANTS[key]))
        for key, survey in surveys().items()
        if not survey.starter_loaded
    }
    while unread:
        for variant, appraisals in list(unread.items()):
            batch = list(islice(appraisals, _STARTER_BATCH))
            with transaction.atomic():
                record(variant, batch)
                survey = lock_survey(variant)
                if batch:
                    survey.reached = max(survey.reached, batch[-1].number)
                else:
                    survey.starter_loaded = True
                    del unread[variant]
                survey.save()
