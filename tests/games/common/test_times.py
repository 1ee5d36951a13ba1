from datetime import UTC, datetime

import pytest
from django.utils.html import strip_tags

from games.common.templatetags.times import local_time

MOMENT = datetime(2026, 1, 5, 23, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("zone", "style", "text"),
    [
        ("UTC", "time", "23:30 UTC"),
        ("Australia/Adelaide", "weekday", "Tuesday 10:00 ACDT"),
        ("Asia/Dubai", "date", "6 Jan 2026, 03:30 UTC+04"),
    ],
)
def test_without_a_script_a_time_names_its_zone(settings, zone, style, text):
    settings.TIME_ZONE = zone
    assert strip_tags(local_time(MOMENT, style)) == text
