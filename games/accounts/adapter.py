"""Where django-allauth is fitted to this site."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.db import transaction
from django.forms import Form
from django.http import HttpRequest
from django.urls import reverse
from django.utils.encoding import punycode

from games.accounts import names
from games.accounts.models import EMAIL_TAKEN, NAME_TAKEN, User
from games.common.errors import Unavailable

logger = logging.getLogger(__name__)


class Adapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "email_taken": EMAIL_TAKEN,
        "email_password_mismatch": "That email address and password do not match.",
        "username_password_mismatch": "That name and password do not match.",
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = names.tidy(username)
        names.validate_name(name)
        if not shallow and User.objects.named(name).exists():
            raise ValidationError(NAME_TAKEN)
        return name

    def clean_email(self, email: str) -> str:
        """Django's validator lets through domains that its mail code cannot encode."""
        try:
            punycode(email.rpartition("@")[2])
        except UnicodeError:
            raise ValidationError("Enter a valid email address.") from None
        return email

    def save_user(self, request: HttpRequest, user: User, form: Form, commit: bool = True) -> User:
        # Hashing is slow, so it is done before the transaction that adds the user and its player.
        super().save_user(request, user, form, commit=False)
        if commit:
            with transaction.atomic():
                user.save()
        return user

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("accounts:settings")

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:  # SMTP's errors are among these.
            logger.error("Could not send an email: %s", error)
            raise Unavailable(
                "The email could not be sent, because the mail server is not taking it. "
                "Your password is unchanged. Please try again later.",
                code="mail_failed",
            ) from error
