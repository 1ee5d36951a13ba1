"""A visitor who has done nothing costs nothing to store."""

import re
from collections import defaultdict

from django.apps import apps
from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.test import Client
from django.urls import get_resolver

from tests.support import dailies, plays


def row_counts():
    return {model._meta.label: model.objects.count() for model in apps.get_models()}


def test_no_get_without_a_cookie_stores_anything(member):
    won = plays.win_at_once(plays.start(member))
    closed = dailies.solved_board(dailies.make_board().day - 3 * dailies.DAY)
    values = defaultdict(
        lambda: 1,
        **dict.fromkeys(["variant", "key"], "adelaide"),
        **dict.fromkeys(["day", "date"], closed.day),
        **dict.fromkeys(["id", "game_id", "race_id"], won.pk),
        name="wren",
    )
    before, served = row_counts(), 0
    for _, regex, namespace, _ in extract_views_from_urlpatterns(get_resolver().url_patterns):
        if namespace != ["admin"]:
            address = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", simplify_regex(regex)).format_map(values)
            served += Client().get(address).status_code == 200
            assert row_counts() == before, address
    assert served > 30
