"""What every route shares."""

from functools import cache
from typing import Any

from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from games.accounts.models import Player
from games.accounts.players import current_player, ensure_player


class Shape(Serializer[Any]):
    """The shape of a request or a reply: it reads or writes one, and is its schema."""

    @classmethod
    def read(cls, fields: Any) -> dict[str, Any]:
        return _instance(cls).run_validation(dict(fields.items()))

    @classmethod
    def reply(cls, value: Any, status: int = 200) -> Response:
        return Response(_instance(cls).to_representation(value), status)


@cache
def _instance(shape: type[Shape]) -> Shape:
    # Building a serializer's fields costs more than using them, and using them changes nothing.
    return shape()


class Route(APIView):
    http_method_names = ["get", "head", "post", "patch"]

    @property
    def default_response_headers(self) -> dict[str, str]:
        return {**super().default_response_headers, "Cache-Control": "no-store"}

    @property
    def player(self) -> Player | None:
        # Authentication has by now put a token's user on the underlying request.
        return current_player(self.request._request)

    def ensure_player(self) -> Player:
        return ensure_player(self.request._request)
