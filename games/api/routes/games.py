"""Playing a solo game."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import fields
from games.api.base import Route, Shape
from games.common.errors import NotReady
from games.play import actions, hints, services
from games.play.models import Game, Status
from solver.results import Verdict
from solver.rules import is_stuck, legal_moves, parse_deal_number


class GameSummarySerializer(Shape):
    id = serializers.UUIDField()
    variant = fields.VariantField()
    deal = fields.DealField(
        source="public_deal", allow_null=True, help_text="Null while a daily is secret."
    )
    version = serializers.IntegerField(help_text="Rises by one with each action.")
    status = serializers.ChoiceField(Status.values)
    daily = serializers.BooleanField(source="is_daily")
    score = serializers.IntegerField(help_text="The most cards it has had home.")
    moves = serializers.IntegerField(help_text="Moves made, with automatic ones and undos.")
    assisted = serializers.BooleanField(help_text="It has had a hint, the coach or the solution.")
    paused = serializers.BooleanField()
    seconds = fields.SecondsField(source="elapsed", help_text="The clock when it last stopped.")
    running_since = serializers.DateTimeField(
        allow_null=True, help_text="While the clock runs, add the time since this to `seconds`."
    )
    created_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)


class GameSerializer(GameSummarySerializer):
    """A solo game. While it is paused, its lists of cards and moves are empty."""

    columns = fields.ColumnsField(help_text="Left to right. The last card of each is its top.")
    waste = fields.PileField(help_text="The visible cards. Only the last is in play.")
    stock = serializers.IntegerField(help_text="Cards left to turn in this pass.")
    redeals = serializers.IntegerField(help_text="Times the waste may still be turned over.")
    foundations = fields.FoundationsField(help_text="Each pile's top card, or null.")
    legal = fields.MovesField(help_text="Every legal move.")
    stuck = serializers.BooleanField(help_text="No useful move is left, but undo remains.")
    can_undo = serializers.BooleanField()
    can_redo = serializers.BooleanField()

    def to_representation(self, instance: Game) -> dict[str, Any]:
        return super().to_representation(_GameOnTable(instance))


class _GameOnTable:
    """A game, and as much of its position as its player may see."""

    def __init__(self, game: Game) -> None:
        self._game = game
        position = game.position
        live = not (game.paused or game.is_over)
        self.columns = () if game.paused else position.columns
        self.waste = () if game.paused else position.visible_waste
        self.foundations = () if game.paused else position.foundations
        self.stock, self.redeals = len(position.stock), position.redeals
        self.legal = legal_moves(position) if live else []
        self.stuck = live and is_stuck(position)
        self.can_undo = live and game.undo_to is not None
        self.can_redo = live and game.redo_to is not None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)


class NewGameSerializer(Shape):
    variant = fields.VariantField()
    deal = fields.TextField(default=None, allow_null=True)
    assists = serializers.BooleanField(
        default=None,
        allow_null=True,
        help_text="`false` turns automatic moves off, `true` on. By default, your preferences.",
    )


class HintSerializer(Shape):
    verdict = serializers.ChoiceField(list(Verdict))
    move = serializers.CharField(allow_null=True)


class Games(Route):
    @extend_schema(request=NewGameSerializer, responses={201: GameSerializer})
    def post(self, request: Request) -> Response:
        """Deal a game"""
        asked = NewGameSerializer.read(request.data)
        variant, assists = asked["variant"], asked["assists"]
        number = None if asked["deal"] is None else parse_deal_number(asked["deal"])
        player = self.ensure_player()
        try:
            game = services.start_game(player, variant, number, assists=assists)
        except NotReady:
            number = services.pick_number(player, variant, winnable_only=False)
            game = services.start_game(player, variant, number, assists=assists)
        return GameSerializer.reply(game, 201)


class OneGame(Route):
    def get(self, request: Request, id: str) -> Response:
        return GameSerializer.reply(services.owned_game(self.player, id))


class GameActions(Route):
    def post(self, request: Request, id: str) -> Response:
        asked = fields.Action.read(request.data)
        outcome = actions.act(self.player, id, asked["action"], asked["version"], asked["key"])
        return GameSerializer.reply(outcome.game)


class GameHint(Route):
    def post(self, request: Request, id: str) -> Response:
        if hint := hints.hint(self.player, id):
            return HintSerializer.reply(hint)
        return Response({"status": "searching"}, 202)
