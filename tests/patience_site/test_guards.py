import pytest
from django.test import RequestFactory

from patience_site.middleware import real_client_address


@pytest.mark.parametrize(
    ("proxies", "forwarded", "seen"),
    [
        (0, "203.0.113.9", "127.0.0.1"),
        (1, "198.51.100.1, 203.0.113.9", "203.0.113.9"),
        (2, "198.51.100.1, 203.0.113.9", "198.51.100.1"),
        (2, "203.0.113.9", "127.0.0.1"),
        (1, "nonsense", "127.0.0.1"),
    ],
)
def test_only_our_own_proxies_are_believed(settings, proxies, forwarded, seen):
    settings.PROXY_COUNT = proxies
    request = RequestFactory().get("/", headers={"X-Forwarded-For": forwarded})
    assert real_client_address(lambda request: request.META["REMOTE_ADDR"])(request) == seen


def test_a_large_body_is_refused_by_name(client):
    reply = client.post("/accounts/signup/", {"username": "x" * 1_000_000})
    assert (reply.status_code, "64,000 bytes" in reply.text) == (413, True)


@pytest.mark.parametrize("address", ["/players/a%00b/", "/deals/adelaide/?after=%00"])
def test_nul_in_an_address_is_refused_by_name(client, address):
    reply = client.get(address)
    assert (reply.status_code, "NUL" in reply.text) == (400, True)


def test_pages_carry_a_strict_policy(client, db):
    policy = client.get("/")["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy


def test_a_static_file_is_not_sent_twice(client):
    headers = {"Accept-Encoding": "gzip"}
    tag = client.get("/static/site/base.css", headers=headers)["ETag"]
    again = client.get("/static/site/base.css", headers={**headers, "If-None-Match": tag})
    assert again.status_code == 304
