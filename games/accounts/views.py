"""The account page and what it leads to."""

from typing import cast

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from games.accounts import export, services
from games.accounts.forms import ConfirmForm, EmailForm
from games.accounts.models import User
from games.common.errors import BadInput


@require_safe
@login_required
@never_cache
def settings(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/settings.html")


@login_required(redirect_field_name=None)
@require_POST
def privacy(request: HttpRequest) -> HttpResponse:
    private = "private" in request.POST
    services.set_private(_user(request).player, private)
    messages.success(request, f"Your profile is {'private' if private else 'public'}.")
    return redirect("accounts:settings")


@sensitive_post_parameters()
@login_required
@never_cache
def email(request: HttpRequest) -> HttpResponse:
    user = _user(request)
    form = EmailForm(user, request.POST or None, initial={"email": user.email})
    if form.is_valid():
        try:
            services.set_email(user, form.cleaned_data["email"])
        except BadInput as refusal:
            form.add_error("email", refusal.message)
        else:
            messages.success(request, f"Your address is {'saved' if user.email else 'removed'}.")
            return redirect("accounts:settings")
    return render(request, "accounts/email.html", {"form": form})


@require_safe
@login_required
@never_cache
def download(request: HttpRequest) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        export.download(_user(request).player),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="patience-data.json"'},
    )


@sensitive_post_parameters()
@login_required
@never_cache
def delete(request: HttpRequest) -> HttpResponse:
    user = _user(request)
    form = ConfirmForm(user, request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    services.delete_account(user)
    logout(request)
    messages.success(request, "Your account and all its games are deleted.")
    return redirect("/")


def _user(request: HttpRequest) -> User:
    return cast(User, request.user)
