"""Every address of the site, read from the URL resolver so that none can be forgotten."""

import re
from itertools import product

from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.urls import get_resolver

_PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


def every_address(values):
    """Each route with every combination of `values`, a list for each name of a parameter.

    The admin's `object_id` is every stored row of its model.
    """
    addresses = {}
    for view, regex, _, _ in extract_views_from_urlpatterns(get_resolver().url_patterns):
        route = simplify_regex(regex)
        known = dict(values)
        if model_admin := getattr(view, "model_admin", None):
            rows = model_admin.model.objects.values_list("pk", flat=True)
            known["object_id"] = list(rows) or [1]
        names = _PARAMETER.findall(route)
        assert set(names) <= set(known), f"give values for the parameters of {route}"
        for chosen in product(*(known[name] for name in names)):
            addresses[_PARAMETER.sub("{}", route).format(*chosen)] = None
    return list(addresses)
