import json
import re

import pytest
from django.utils import timezone

from games.api import tokens
from games.api.models import Token


def make(client, name=""):
    return client.post("/accounts/tokens/", {"name": name}, follow=True)


def works(client, secret):
    return (
        client.get("/api/v1/me/", headers={"Authorization": f"Bearer {secret}"}).status_code == 200
    )


def test_a_token_is_shown_once_and_stored_nowhere(member_client):
    page = make(member_client, "<b>My bot</b> 🃏")
    secret = re.search(r"patience_\w{40}", page.text)[0]
    assert "no-store" in page["Cache-Control"]
    assert works(member_client, secret)

    account = member_client.get("/accounts/settings/").text
    download = b"".join(member_client.get("/accounts/download/").streaming_content).decode()
    assert "&lt;b&gt;My bot&lt;/b&gt; 🃏" in account
    assert json.loads(download)["api_tokens"][0]["last_used"] == str(timezone.localdate())
    stored = str([*Token.objects.values(), dict(member_client.session)])
    assert secret[-20:] not in account + download + stored


def test_only_its_owner_can_revoke_a_token(client, member, make_member):
    secret = tokens.make_token(member.user)
    route = f"/accounts/tokens/{Token.objects.get().pk}/revoke/"
    client.post(route)
    client.force_login(make_member("tern").user)
    client.post(route)
    assert works(client, secret)
    client.force_login(member.user)
    client.post(route)
    assert not works(client, secret)


@pytest.mark.parametrize(("name", "cause"), [("x" * 41, "at most 40"), ("a\0b", "NUL")])
def test_a_bad_name_is_refused(member_client, name, cause):
    assert cause in make(member_client, name).text
    assert not Token.objects.exists()


def test_a_member_has_a_limited_number_of_tokens(member_client, member):
    for _ in range(tokens.MAX_TOKENS):
        tokens.make_token(member.user)
    assert "Revoke one first" in make(member_client).text
    assert Token.objects.count() == tokens.MAX_TOKENS


def test_a_guest_is_sent_to_log_in(client, db):
    assert client.post("/accounts/tokens/")["Location"] == "/accounts/login/"
