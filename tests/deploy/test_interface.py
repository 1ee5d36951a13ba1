"""Routes, API fields, flags, variables and Python names stay as each release had them."""

import pytest

from tests.deploy.releases import interface
from tests.deploy.releases.interface import DEMAND
from tests.support.releases import RELEASES


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_what_was_released_still_holds(release):
    released = set((release.folder / "interface.txt").read_text().splitlines())
    now = set(interface.facts())
    gone = [fact for fact in sorted(released - now) if DEMAND not in fact]
    demands = [fact for fact in sorted(now - released) if DEMAND in fact]
    assert not gone
    assert not [fact for fact in demands if fact.partition(DEMAND)[0] in released]
