import pytest

from tests.support.stacks import Embedded


@pytest.fixture
def embedded(tmp_path):
    with Embedded(tmp_path) as site:
        yield site
        site.show_logs()
