from tests.support.coaching import worker  # noqa: F401
