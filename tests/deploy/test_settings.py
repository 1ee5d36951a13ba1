import secrets

import pytest

from tests.support.stacks import COMPOSE, Stack

PRODUCTION = {
    "PATIENCE_PRODUCTION": "1",
    "PATIENCE_SECRET_KEY": secrets.token_hex(32),
    "PATIENCE_HOSTS": "localhost",
    "DATABASE_URL": "postgres://localhost/never-opened",
    "REDIS_URL": "redis://localhost/0",
}


def test_production_passes_djangos_deployment_checks(tmp_path):
    site = Stack(tmp_path, **PRODUCTION)
    assert "no issues" in site.run("patience", "check", "--deploy", "--fail-level=WARNING").stdout


@pytest.mark.parametrize("name", ["PATIENCE_SECRET_KEY", "PATIENCE_HOSTS"])
def test_production_refuses_to_start_without(tmp_path, name):
    result = Stack(tmp_path, **PRODUCTION | {name: ""}).run(*COMPOSE["web"]["command"], check=False)
    assert result.returncode
    assert f"{name} must be set in production" in result.stderr


def test_only_the_proxy_is_published():
    assert [name for name, service in COMPOSE.items() if "ports" in service] == ["proxy"]
