from django.contrib import admin
from django.http import HttpRequest

from games.daily.days import today
from games.daily.models import Board

_SECRET = "Secret until the board closes"


@admin.register(Board)
class BoardAdmin(admin.ModelAdmin):
    """Staff play too, so an open or future board's number and line are kept from them."""

    list_display = ["day", "variant", "difficulty", "par", "state", "number"]
    list_filter = ["variant", "difficulty"]
    date_hierarchy = "day"
    ordering = ["-day", "variant"]
    fields = readonly_fields = [*list_display, "solution"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Board | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Board | None = None) -> bool:
        """A worker replaces a deleted future board."""
        unpublished = obj is None or obj.day > today()
        return unpublished and super().has_delete_permission(request, obj)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # A filter such as deal__startswith would give a secret away digit by digit.
        return lookup.partition("__")[0] in ("day", "variant", "difficulty")

    def state(self, board: Board) -> str:
        if board.day > today():
            return "To come"
        return "Open" if board.is_open else "Closed"

    def number(self, board: Board) -> str:
        return board.public_deal or _SECRET

    def solution(self, board: Board) -> str:
        return _SECRET if board.is_open else board.line
