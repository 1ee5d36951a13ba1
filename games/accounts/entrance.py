"""allauth's sign-up and reset pages, with this site's limits."""

from hashlib import sha256
from typing import Any

from allauth.account import views as allauth
from django.db import IntegrityError
from django.forms import Form
from django.http import HttpRequest, HttpResponse

from games.common.limits import Limit

SIGN_UPS = Limit("sign-ups from one address", 60)
RESETS = Limit("password resets from one address", 60, 3600)
RESET_EMAILS = Limit("reset emails to one mailbox", 5, 3600)


class SignupView(allauth.SignupView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        SIGN_UPS.spend(request.META.get("REMOTE_ADDR"))
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Form) -> HttpResponse:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # Somebody took the name or address since it was checked. Checking again says which.
            form.full_clean()
            if not form.errors:
                raise
            return self.form_invalid(form)


class PasswordResetView(allauth.PasswordResetView):
    def form_valid(self, form: Form) -> HttpResponse:
        RESETS.spend(self.request.META.get("REMOTE_ADDR"))
        RESET_EMAILS.spend(sha256(form.cleaned_data["email"].encode()).hexdigest())
        return super().form_valid(form)
