"""An account's one email address. It resets the password as given, and confirming is optional."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import IntegrityError
from django.http import HttpRequest

from games.accounts.models import EMAIL_TAKEN, User
from games.accounts.players import locked
from games.common.errors import BadInput
from games.common.limits import Limit

CONFIRMATIONS = Limit("confirmation emails", 5, 3600)


def mail_is_sent() -> bool:
    """With no mail server it is only printed, where the visitors of a public site cannot see."""
    return bool(settings.EMAIL_HOST) or not settings.PUBLIC


def set_email(user: User, email: str) -> None:
    """Replace the address; an empty one removes it."""
    email = User.objects.normalize_email(email)
    try:
        with locked(user.player):
            User.objects.filter(pk=user.pk).update(email=email)
            # allauth keeps a copy, and would go on sending reset links to it.
            EmailAddress.objects.filter(user=user).exclude(email=email).delete()
    except IntegrityError:
        raise BadInput(EMAIL_TAKEN, code="email_taken") from None
    user.email = email


def confirmed_email(user: User) -> str | None:
    """The address, if its owner has opened the link that was sent to it."""
    confirmed = EmailAddress.objects.filter(user=user, email=user.email, verified=True)
    return user.email if user.email and confirmed.exists() else None


def send_confirmation(request: HttpRequest, user: User) -> None:
    if not user.email:
        raise BadInput("Add an email address first.")
    CONFIRMATIONS.spend(user.pk)
    with locked(user.player):
        address, _ = EmailAddress.objects.get_or_create(user=user, email=user.email)
    address.send_confirmation(request)
