"""Fields that several routes share."""

from datetime import timedelta
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.api.base import Shape
from games.common.errors import BadInput
from games.common.retries import MAX_KEY_LENGTH
from solver.rules import VARIANTS, Line, UnknownVariantError, Variant, get_variant

_CARD = {"type": "string", "pattern": "^[A2-9TJQK][CDHS]$"}
_PILE = {"type": "array", "items": _CARD}

VARIANT_KEY = {"type": "string", "enum": list(VARIANTS)}
DEAL_NUMBER = {"type": "string", "pattern": "^[1-9][0-9]{0,19}$"}


class AsItIs(serializers.Field[Any, Any, Any, Any]):
    """A reply's value that is JSON already."""

    def to_representation(self, value: Any) -> Any:
        return value


@extend_schema_field(_PILE)
class PileField(AsItIs):
    pass


@extend_schema_field({"type": "array", "items": _PILE})
class ColumnsField(AsItIs):
    pass


@extend_schema_field({"type": "array", "items": {**_CARD, "type": ["string", "null"]}})
class FoundationsField(AsItIs):
    pass


@extend_schema_field({"type": "array", "items": {"type": "string"}})
class MovesField(AsItIs):
    def to_representation(self, value: Line) -> list[str]:
        return [str(move) for move in value]


@extend_schema_field(DEAL_NUMBER)
class DealField(AsItIs):
    """A string, because 20 digits are too many for a JavaScript number."""

    def to_representation(self, value: int | str) -> str:
        return str(value)


@extend_schema_field({"type": "number"})
class SecondsField(AsItIs):
    def to_representation(self, value: timedelta) -> float:
        return round(value.total_seconds(), 3)


class TextField(serializers.CharField):
    """Text for a service to judge. A number is read as its digits."""

    default_error_messages = {"invalid": "This must be a string."}


@extend_schema_field(VARIANT_KEY)
class VariantField(TextField):
    def run_validation(self, data: Any = serializers.empty) -> Variant:  # type: ignore[override]
        try:
            return get_variant(super().run_validation(data))
        except UnknownVariantError as error:
            # Not a 404, which would say that the route is missing.
            raise BadInput(str(error), code="unknown_variant") from None


class Action(Shape):
    """What the requests for an action in a game and in a race have in common."""

    action = TextField()
    version = serializers.IntegerField(help_text="The version that the action was chosen at.")
    key = TextField(
        default=None,
        allow_null=True,
        allow_blank=True,
        trim_whitespace=False,
        max_length=MAX_KEY_LENGTH,
        help_text="Any text unique to this action. Sending it again changes nothing.",
    )
