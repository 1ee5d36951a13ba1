import secrets

import psycopg
import pytest

from tests.support.servers import Postgres
from tests.support.stacks import Embedded, open_folder


@pytest.fixture
def embedded(tmp_path):
    with Embedded(tmp_path) as site:
        yield site
        site.show_logs()


@pytest.fixture(scope="module")
def postgres():
    if not Postgres.installed():
        pytest.skip("Postgres is not installed")
    with open_folder() as folder:
        server = Postgres(folder / "postgres")
        server.start()
        yield server
        server.stop()


@pytest.fixture
def empty_postgres(postgres):
    """The address of a new database."""
    name = f"test_{secrets.token_hex(4)}"
    with psycopg.connect(postgres.url("postgres"), autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
    return postgres.url(name)
