"""Users for staff. Email addresses can be searched for, but are not shown even here."""

from typing import Any

import allauth.account.admin  # noqa: F401  (registers the list of addresses, removed below)
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.accounts.models import Player, User

admin.site.site_header = admin.site.site_title = "Patience staff"
admin.site.unregister(EmailAddress)


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin):
    list_display = ("username", "name_hidden", "is_active", "is_staff", "date_joined", "last_login")
    list_filter = ("player__name_hidden", "is_active", "is_staff")
    list_select_related = ("player",)
    search_fields = ("username", "email__exact")
    actions = ("hide_names", "show_names")
    fieldsets = (
        (None, {"fields": ("username", "name_hidden", "password", "is_active")}),
        ("Privileges", {"fields": ("is_staff", "is_superuser", "groups", "user_permissions")}),
        ("Dates", {"fields": ("date_joined", "last_login")}),
    )
    readonly_fields = ("name_hidden", "date_joined", "last_login")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Players delete their own accounts; staff can switch one off."""
        return False

    @admin.display(boolean=True, ordering="player__name_hidden")
    def name_hidden(self, user: User) -> bool:
        return user.player.name_hidden

    @admin.action(description="Hide the names of the selected users", permissions=["change"])
    def hide_names(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._set_name_hidden(request, users, True)

    @admin.action(description="Show the names of the selected users", permissions=["change"])
    def show_names(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._set_name_hidden(request, users, False)

    def _set_name_hidden(self, request: HttpRequest, users: QuerySet[User], hidden: bool) -> None:
        outcome = "hidden" if hidden else "shown again"
        changed = list(users.exclude(player__name_hidden=hidden))
        Player.objects.filter(user__in=changed).update(name_hidden=hidden)
        for user in changed:
            self.log_change(request, user, f"Name {outcome}.")
        self.message_user(request, f"Names {outcome}: {len(changed):,}.")
