"""Who sent an API request: the holder of a token, or of a session."""

from django.conf import settings
from django.middleware.csrf import get_token
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.request import Request

from games.accounts.models import User
from games.api.models import Token
from games.api.tokens import find_token


class TokenAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        words = request.META.get("HTTP_AUTHORIZATION", "").split()
        if not words:
            return None
        # Ignoring a header that we cannot read would have its sender play as a guest unawares.
        if len(words) != 2 or words[0].lower() not in ("bearer", "token"):
            raise AuthenticationFailed("Send a token as “Authorization: Bearer TOKEN”.")
        if token := find_token(words[1]):
            return token.user, token
        raise AuthenticationFailed("This token is unknown or revoked, or its account is closed.")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class SessionAuthentication(authentication.BaseAuthentication):
    """Unlike the framework's own, this guards a guest's session against forgery too."""

    def authenticate(self, request: Request) -> tuple[User, None] | None:
        plain = request._request
        # A form on another site sends no cookie, but a new guest's would replace the visitor's.
        if settings.SESSION_COOKIE_NAME in plain.COOKIES or "HTTP_ORIGIN" in plain.META:
            _enforce_csrf(request)
        if settings.CSRF_COOKIE_NAME not in plain.COOKIES:
            get_token(plain)
        return (plain.user, None) if plain.user.is_authenticated else None


def _enforce_csrf(request: Request) -> None:
    _ = request._request.body  # Kept, or the check would use up a multipart body unnoticed.
    check = authentication.CSRFCheck(lambda _: None)  # type: ignore[arg-type]
    if reason := check.process_view(request._request, None, (), {}):  # type: ignore[arg-type]
        raise PermissionDenied(
            f"{reason} With a session, send the csrftoken cookie's value in an X-CSRFToken "
            "header. Any GET sets that cookie.",
            code="csrf_failed",
        )
