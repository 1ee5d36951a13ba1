import pytest
from django.utils import timezone


@pytest.fixture
def clock(time_machine):
    """Stopped; move it with `clock.shift(seconds)`."""
    time_machine.move_to(timezone.now(), tick=False)
    return time_machine
