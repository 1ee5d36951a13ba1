import pytest

from tests.support import circles
from tests.support.dailies import monday  # noqa: F401


@pytest.fixture
def finch(make_member):
    return make_member("finch")


@pytest.fixture
def robin(make_member):
    return make_member("robin")


@pytest.fixture
def circle(monday, member, finch, robin):  # noqa: F811
    """Wren owns it."""
    return circles.form(member, finch, robin)


@pytest.fixture
def home(circle):
    return circle.get_absolute_url()
