"""When a day begins and ends. It turns for everyone at once, in the site's zone."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone

from games.common.errors import BadInput
from solver.rules.errors import quoted

DAY = timedelta(days=1)
GRACE = timedelta(hours=1)

_DATE = re.compile(r"([0-9]{4})-?([0-9]{1,2})-?([0-9]{1,2})")


def zone() -> ZoneInfo:
    return ZoneInfo(settings.DAILY_TIME_ZONE)


def today() -> date:
    return timezone.now().astimezone(zone()).date()


def ends_at(day: date) -> datetime:
    """In UTC, so that an hour added is a real hour when the clocks change."""
    return datetime.combine(day + DAY, time(), zone()).astimezone(UTC)


def closes_at(day: date) -> datetime:
    return ends_at(day) + GRACE


def parse_day(text: str) -> date:
    if match := _DATE.fullmatch(text.strip()):
        with suppress(ValueError):
            return date(*map(int, match.groups()))
    raise BadInput(f"{quoted(text)} is not a date. Dates look like 2026-01-31.", code="bad_date")


def parse_month(text: str) -> date:
    """The first day of a month written as 2026-01."""
    try:
        return parse_day(f"{text.strip()}-01")
    except BadInput:
        complaint = f"{quoted(text)} is not a month. Months look like 2026-01."
        raise BadInput(complaint, code="bad_date") from None
