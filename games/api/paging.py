"""Cursor pagination. The services make the cursors; here they become addresses."""

from typing import Any
from urllib.parse import parse_qs

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from games.api import fields
from games.api.shapes import Shape

DEFAULT_SIZE = 25
LARGEST_SIZE = 100


class PageQuery(Shape):
    cursor = fields.TextField(
        required=False, help_text="Where a page begins. Follow `next` rather than set it."
    )
    limit = serializers.IntegerField(default=DEFAULT_SIZE, min_value=1, max_value=LARGEST_SIZE)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        # All of `next` will do for a cursor.
        cursor = attrs.get("cursor", "")
        return {**attrs, "cursor": parse_qs(cursor.partition("?")[2]).get("cursor", [cursor])[0]}


class Page(Shape):
    next = serializers.URLField(allow_null=True, help_text="The next page, or null on the last.")


def page_address(request: Request, cursor: str | None) -> str | None:
    return replace_query_param(request.build_absolute_uri(), "cursor", cursor) if cursor else None
