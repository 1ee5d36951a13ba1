import pytest
from django.core.exceptions import ImproperlyConfigured

from patience_site import environment as env

READERS = {
    "PATIENCE_DEBUG": lambda: env.flag("PATIENCE_DEBUG"),
    "PATIENCE_SURVEY_SIZE": lambda: env.integer("PATIENCE_SURVEY_SIZE", 0, most=999_999),
    "PATIENCE_TIME_ZONE": lambda: env.time_zone("PATIENCE_TIME_ZONE"),
    "REDIS_URL": env.redis_url,
    "DATABASE_URL": env.database,
    "PATIENCE_GAMES": lambda: env.variant_keys("PATIENCE_GAMES"),
    "PATIENCE_CONTACT": lambda: env.contact("PATIENCE_CONTACT"),
    "PATIENCE_SIGNUP": lambda: env.choice("PATIENCE_SIGNUP", "open", "closed"),
}


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize("value", ["perhaps", "-1", "mysql://host/name", "redis://host:port"])
def test_a_bad_value_is_refused_by_name(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name):
        READERS[name]()


@pytest.mark.parametrize(
    ("name", "value", "meaning"),
    [
        ("PATIENCE_DEBUG", " Yes ", True),
        ("PATIENCE_SURVEY_SIZE", "10,000", 10_000),
        ("PATIENCE_TIME_ZONE", "america/new york", "America/New_York"),
        ("PATIENCE_GAMES", "Outback, lady-jane", ["outback", "lady-jane"]),
        ("PATIENCE_SIGNUP", "Closed", "closed"),
    ],
)
def test_ordinary_spellings_work(monkeypatch, name, value, meaning):
    monkeypatch.setenv(name, value)
    assert READERS[name]() == meaning


def test_the_secret_key_is_kept_and_private(monkeypatch, tmp_path):
    monkeypatch.setenv("PATIENCE_DATA_DIR", str(tmp_path / "new"))
    assert env.kept_secret_key() == env.kept_secret_key()
    assert (tmp_path / "new/secret-key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("value", "hosts"),
    [
        ("https://Cards.example.com/", ["cards.example.com"]),
        ("cards.example.com:443, [::1]:8000", ["cards.example.com", "[::1]"]),
        ("*.example.com .example.org *", [".example.com", ".example.org", "*"]),
        ("bücher.example.", ["xn--bcher-kva.example"]),
        (",", []),
    ],
)
def test_hosts_are_understood_as_people_write_them(monkeypatch, value, hosts):
    monkeypatch.setenv("PATIENCE_HOSTS", value)
    assert env.hosts("PATIENCE_HOSTS") == hosts


@pytest.mark.parametrize("value", ["example.com/cards", "https://", "a..b", "me@example.com"])
def test_what_is_no_host_is_refused_by_name(monkeypatch, value):
    monkeypatch.setenv("PATIENCE_HOSTS", value)
    with pytest.raises(ImproperlyConfigured, match="PATIENCE_HOSTS"):
        env.hosts("PATIENCE_HOSTS")
