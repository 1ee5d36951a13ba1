"""What the table's templates are given."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.safestring import SafeString

from games.deals import catalogue
from games.deals.models import Deal
from games.play import services
from games.play.forms import PreferencesForm
from games.play.markup import LivePiles
from games.play.models import Game, Status
from solver.rules import Position, finishing_line, is_stuck, legal_moves


@dataclass
class Table:
    """A game as the player is shown it."""

    game: Game

    @cached_property
    def position(self) -> Position:
        return self.game.position

    @property
    def status(self) -> str:
        return "paused" if self.game.paused else self.game.status

    @property
    def in_play(self) -> bool:
        return self.status == Status.PLAYING

    def board(self) -> SafeString:
        position = self.position
        if self.game.paused:
            # Left out, not covered up, or the cards could be studied off the clock.
            position = position._replace(columns=((),) * len(position.columns), waste=())
        return LivePiles(position, legal_moves(position) if self.in_play else ()).board()

    @cached_property
    def can(self) -> list[str]:
        """The controls that apply."""
        if not self.in_play:
            return [] if self.game.is_over else ["resign"]
        applies = {
            "play": True,
            "resign": True,
            "undo": self.game.undo_to is not None,
            "redo": self.game.redo_to is not None,
            "finish": bool(finishing_line(self.position)),
        }
        return [name for name in applies if applies[name]]

    @property
    def is_stuck(self) -> bool:
        return self.in_play and is_stuck(self.position)

    @property
    def passes_left(self) -> int:
        """Counting the one under way."""
        return self.position.redeals + bool(self.position.stock)

    @cached_property
    def displaced(self) -> Game | None:
        """The game that a first move in this one would give up."""
        game = self.game
        if game.touched or game.is_daily or game.is_over:
            return None
        return services.game_under_way(game.player, game.rules)

    @cached_property
    def listing(self) -> Deal | None:
        number = self.game.public_deal
        return catalogue.find_deal(self.game.rules, int(number)) if number else None


def render_table(
    request: HttpRequest,
    game: Game,
    template: str = "play/table.html",
    extra_context: Mapping[str, Any] | None = None,
) -> HttpResponse:
    """A whole page. When the game ends, it takes its end panel from the page at `outcome_url`."""
    context = {
        "game": game,
        "variant": game.rules,
        "table": Table(game),
        "preferences": PreferencesForm(instance=game.player, label_suffix=""),
        "outcome_url": reverse("play:game", args=[game.pk]),
        **(extra_context or {}),
    }
    if game.public_deal:
        path = reverse("play:deal", args=[game.variant, game.public_deal])
        context["deal_link"] = request.build_absolute_uri(path)
    response = render(request, template, context)
    add_never_cache_headers(response)  # The Back button must not bring up an old board.
    return response


def render_state(game: Game, message: str = "", status: int = 200) -> HttpResponse:
    """The part of the page that an action changes."""
    context = {"game": game, "table": Table(game), "message": message}
    return render(None, "play/_reply.html", context, status=status)
