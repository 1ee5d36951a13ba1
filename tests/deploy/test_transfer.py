"""Backup, restore and upgrade, starting from the database that each release left behind."""

import gzip
import json
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.servers import Postgres
from tests.support.stacks import Embedded, Stack, open_folder
from tests.support.visitor import Visitor

RELEASES = sorted(Path(__file__).with_name("releases").glob("[0-9]*"))


def unpack(release, path):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(gzip.decompress((release / "database.sqlite3.gz").read_bytes()))
    return path


def every_row(path):
    with closing(sqlite3.connect(path)) as database:
        tables = database.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table'"
            " AND name NOT IN ('django_migrations', 'sqlite_sequence')"
        ).fetchall()
        return {name: Counter(database.execute(f"SELECT * FROM {name}")) for (name,) in tables}


@pytest.fixture
def postgres():
    if not Postgres.installed():
        pytest.skip("Postgres is not installed")
    with open_folder() as folder:
        server = Postgres(folder / "postgres")
        server.start()
        yield server
        server.stop()


def test_every_row_survives_sqlite_to_postgres_and_back(tmp_path, postgres):
    embedded = Stack(tmp_path)
    original = unpack(RELEASES[-1], tmp_path / "data/patience.sqlite3")
    embedded.run("patience", "migrate")
    embedded.run("patience", "backup", "embedded.backup")
    production = Stack(tmp_path, DATABASE_URL=postgres.url("postgres"))
    production.run("patience", "restore", original)
    production.run("patience", "backup", "production.backup")
    rows = every_row(original)
    assert all(rows[table] for table in ("play_step", "daily_attempt", "race_step", "api_token"))
    assert every_row(tmp_path / "embedded.backup") == rows
    assert every_row(tmp_path / "production.backup") == rows

    refused = production.run("patience", "restore", original, check=False)
    assert "already has players" in refused.stderr
    new_ids_follow_on = "from games.accounts.models import User; User.objects.create_user('new')"
    production.run("patience", "shell", "-c", new_ids_follow_on)


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_released_database_opens_whole(tmp_path, release):
    expected = json.loads((release / "expected.json").read_text())
    with Embedded(tmp_path, PATIENCE_SECRET_KEY=expected["secret_key"]) as site:
        site.run("patience", "restore", unpack(release, tmp_path / "old.backup"))
        player = Visitor(site.start())
        token = {"Authorization": f"Bearer {expected['token']}"}
        for path, as_released in expected["replies"].items():
            assert player.get(path, headers=token).json().items() >= as_released.items()
        assert player.log_in("wren").status_code == 302
        for game in expected["replies"].values():
            if game["status"] == "playing":
                assert player.act(game, "undo")["stock"] == game["stock"] + 1
        assert player.get("/api/v1/me/").json()["daily"]["longest"] == 2
        assert player.get("/players/wren/").ok
        assert player.get("/accounts/download/").ok


@pytest.mark.parametrize(
    ("content", "words"),
    [(None, "no file"), (b"", "not a Patience"), (b"x" * 999, "not a Patience")],
)
def test_a_bad_backup_is_refused_by_name(tmp_path, content, words):
    if content is not None:
        (tmp_path / "bad").write_bytes(content)
    result = Stack(tmp_path).run("patience", "restore", "bad", check=False)
    assert (result.returncode, words in result.stderr) == (1, True)
