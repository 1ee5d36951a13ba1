"""Asking the coach. Each request takes its work a step further."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import fields, shapes
from games.api.base import Route
from games.api.shapes import GameSerializer, Shape
from games.coach import services
from solver.results import Verdict


class QuestionSerializer(Shape):
    accept = fields.SwitchField(
        default=False, help_text="Needed on an open daily: you accept that it becomes assisted."
    )


class TakeBackSerializer(QuestionSerializer):
    version = serializers.IntegerField()


class AnswerSerializer(Shape):
    verdict = serializers.ChoiceField(list(Verdict))


class ReviewSerializer(Shape):
    """Positions are counted by your moves that were not undone: 0 is the deal."""

    progress = serializers.FloatField(help_text="From 0 to 1.")
    played = fields.MovesField(help_text="The move between each position and the next.")
    verdicts = serializers.ListField(
        child=serializers.ChoiceField(list(Verdict)), help_text="One for each position."
    )
    last_winnable = serializers.IntegerField(allow_null=True)
    first_lost = serializers.IntegerField(allow_null=True)
    better = serializers.CharField(
        allow_null=True, help_text="From the last winnable position, a move that keeps the win."
    )


class CanWin(Route):
    @extend_schema(
        "can_win",
        request=QuestionSerializer,
        responses={200: AnswerSerializer, 202: shapes.SEARCHING},
    )
    def post(self, request: Request, id: str) -> Response:
        """Ask whether a game can still be won.

        The game becomes assisted.
        """
        verdict = services.can_win(self.player, id, **QuestionSerializer.read_body(request))
        return AnswerSerializer.reply({"verdict": verdict}) if verdict else shapes.searching()


class TakeBack(Route):
    @extend_schema(
        "take_back",
        request=TakeBackSerializer,
        responses={200: GameSerializer, 202: shapes.SEARCHING, 409: shapes.STALE},
    )
    def post(self, request: Request, id: str) -> Response:
        """Undo back to the last position known to be winnable.

        The game becomes assisted.
        """
        game = services.take_back(self.player, id, **TakeBackSerializer.read_body(request))
        return GameSerializer.reply(game) if game else shapes.searching()


class Review(Route):
    @extend_schema(
        "review",
        request=QuestionSerializer,
        responses={200: ReviewSerializer, 202: ReviewSerializer},
    )
    def post(self, request: Request, id: str) -> Response:
        """Find where a game was lost.

        A 202 holds what is known so far: ask again. A game still going on becomes assisted.
        """
        review = services.review(self.player, id, **QuestionSerializer.read_body(request))
        return ReviewSerializer.reply(review, 200 if review.done else 202)
