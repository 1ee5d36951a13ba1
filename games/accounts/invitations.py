"""Who may sign up. An invitation is a page of another app, to which sign-up leads on."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings

Recogniser = Callable[[str], bool]

_recognisers: list[Recogniser] = []


def recognise(is_invitation: Recogniser) -> Recogniser:
    """Register a function that says whether a path is an invitation that still holds."""
    _recognisers.append(is_invitation)
    return is_invitation


def may_sign_up(next_url: str | None = None) -> bool:
    if settings.SIGNUP == "invitation" and next_url:
        path = urlsplit(next_url).path
        return any(is_invitation(path) for is_invitation in _recognisers)
    return settings.SIGNUP == "open"
