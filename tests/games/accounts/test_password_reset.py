import re
from smtplib import SMTPRecipientsRefused
from unittest.mock import Mock

import pytest
from django.test import Client

from games.accounts.entrance import RESET_EMAILS
from tests.conftest import PASSWORD

NEW = {"password1": "nine of clubs", "password2": "nine of clubs"}


@pytest.fixture
def wren(make_member):
    return make_member("wren", email="wren@example.org").user


def ask(email):
    return Client().post("/accounts/password/reset/", {"email": email})


def link_in(message):
    return re.search(r"http://\S+", message.body)[0]


def test_the_link_sets_a_password_once_and_logs_in(client, wren, mailoutbox):
    ask("WREN@example.org")
    link = link_in(mailoutbox[0])
    assert client.post(client.get(link).url, NEW).url == "/daily/"
    wren.refresh_from_db()
    assert wren.check_password("nine of clubs")
    assert client.get("/accounts/settings/").status_code == 200
    assert "no longer works" in Client().get(link).text


def test_the_page_does_not_tell_who_has_an_account(wren, mailoutbox):
    assert ask("nobody@example.org").url == ask("wren@example.org").url
    assert "no account there has this address" in mailoutbox[0].body


def test_an_old_address_can_no_longer_reset(client, wren, mailoutbox):
    ask("wren@example.org")
    client.force_login(wren)
    client.post("/accounts/email/", {"email": "new@example.org", "password": PASSWORD})
    assert "no longer works" in Client().get(link_in(mailoutbox[0])).text
    ask("wren@example.org")
    ask("new@example.org")
    assert ["/reset/key/" in mail.body for mail in mailoutbox[1:]] == [False, True]


@pytest.mark.parametrize("failure", [ConnectionRefusedError(), SMTPRecipientsRefused({})])
def test_a_failing_mail_server_is_explained(wren, monkeypatch, failure):
    monkeypatch.setattr("django.core.mail.EmailMessage.send", Mock(side_effect=failure))
    reply = ask("wren@example.org")
    assert reply.status_code == 503
    assert "could not be sent" in reply.text


@pytest.mark.parametrize(
    "email",
    [
        '"a\x0bb"@example.org',
        '"\\\x01"@example.org',
        '""@example.org',
        "a@bücher.example",
        "a@" + "ü" * 63 + ".org",
        "a@[::1]",
        "a@\u2028.org",
        '"a<b>,c"@example.org',
    ],
)
def test_an_odd_address_is_sent_to_or_refused(db, settings, monkeypatch, email):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    monkeypatch.setattr("smtplib.SMTP", Mock())
    reply = ask(email)
    assert reply.status_code == 302 or "valid email address" in reply.text


def test_one_mailbox_cannot_be_flooded(wren, mailoutbox, time_machine):
    time_machine.move_to("2030-01-01 12:00Z", tick=False)
    replies = [ask("wren@example.org") for _ in range(RESET_EMAILS.count + 1)]
    assert replies[-1].status_code == 429
    assert len(mailoutbox) == RESET_EMAILS.count


@pytest.mark.parametrize("key", ["1-x", "zzzzzzzzzzzzzzzzzzzzzzzz-x", "1-set-password", "1-é"])
def test_a_mangled_link_is_explained(client, wren, key):
    assert "no longer works" in client.get(f"/accounts/password/reset/key/{key}/").text
