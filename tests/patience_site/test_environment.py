import pytest
from django.core.exceptions import ImproperlyConfigured

from patience_site import environment as env

READERS = {
    "PATIENCE_DEBUG": lambda: env.flag("PATIENCE_DEBUG"),
    "PATIENCE_SURVEY_SIZE": lambda: env.integer("PATIENCE_SURVEY_SIZE", 0, most=999_999),
    "PATIENCE_TIME_ZONE": lambda: env.time_zone("PATIENCE_TIME_ZONE"),
    "REDIS_URL": env.redis_url,
    "DATABASE_URL": env.database,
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
    ],
)
def test_ordinary_spellings_work(monkeypatch, name, value, meaning):
    monkeypatch.setenv(name, value)
    assert READERS[name]() == meaning


def test_the_secret_key_is_kept_and_private(monkeypatch, tmp_path):
    monkeypatch.setenv("PATIENCE_DATA_DIR", str(tmp_path / "new"))
    assert env.kept_secret_key() == env.kept_secret_key()
    assert (tmp_path / "new/secret-key").stat().st_mode & 0o077 == 0
