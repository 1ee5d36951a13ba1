"""What every route shares."""

from rest_framework.views import APIView

from games.accounts.models import Player
from games.accounts.players import current_player, ensure_player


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
