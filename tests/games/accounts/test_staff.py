import pytest
from django.contrib.admin.models import LogEntry

from games.accounts.models import NAME_TAKEN, Player
from games.accounts.services import delete_account


@pytest.fixture
def finch(make_member):
    return make_member("finch", email="finch@example.net")


def run_action(admin_client, action, player):
    admin_client.post(
        "/admin/accounts/user/", {"action": action, "_selected_action": player.user_id}
    )
    return Player.objects.get(pk=player.pk)


def test_staff_hide_a_name_and_show_it_again(admin_client, client, finch):
    assert run_action(admin_client, "hide_names", finch).display_name == "Hidden player"
    assert client.get("/players/finch/").status_code == 404
    assert run_action(admin_client, "show_names", finch).display_name == "finch"


def test_the_staff_log_forgets_a_deleted_player(admin_client, finch):
    run_action(admin_client, "hide_names", finch)
    assert LogEntry.objects.get().object_repr == "finch"
    delete_account(finch.user)
    assert not LogEntry.objects.exists()


def test_staff_can_search_for_an_address_but_see_none(admin_client, finch):
    assert ">finch<" in admin_client.get("/admin/accounts/user/?q=finch@example.net").text
    for page in ("accounts/user/", f"accounts/user/{finch.user_id}/change/"):
        assert "example.net" not in admin_client.get(f"/admin/{page}").text
    assert admin_client.get("/admin/account/emailaddress/").status_code == 404


def test_staff_cannot_rename_a_player_to_a_taken_name(admin_client, finch, member):
    form = {"username": "WREN", "is_active": "on"}
    assert (
        NAME_TAKEN in admin_client.post(f"/admin/accounts/user/{finch.user_id}/change/", form).text
    )


def test_a_member_is_not_staff(member_client):
    assert member_client.get("/admin/accounts/user/").url.startswith("/admin/login/")
