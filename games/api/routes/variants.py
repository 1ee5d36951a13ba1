from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import Route
from games.api.fields import VariantField
from games.api.shapes import Shape
from solver.rules import VARIANTS, Build, Lift, Space


class VariantSerializer(Shape):
    key = VariantField()
    name = serializers.CharField()
    packs = serializers.IntegerField()
    columns = serializers.ListField(
        source="heights", child=serializers.IntegerField(), help_text="The cards dealt to each."
    )
    build = serializers.ChoiceField(list(Build), help_text="How columns build down.")
    lift = serializers.ChoiceField(
        list(Lift),
        help_text="What may be lifted: any card with its load, a descending run, or the top card.",
    )
    space = serializers.ChoiceField(list(Space), help_text="What an empty column takes.")
    stock = serializers.IntegerField(source="stock_size")
    turn = serializers.IntegerField(help_text="Cards turned from the stock at a time.")
    passes = serializers.IntegerField(help_text="Times through the stock.")


class Variants(Route):
    @extend_schema("list_variants", responses=VariantSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the variants and their rules."""
        return Response(VariantSerializer(VARIANTS.values(), many=True).data)
