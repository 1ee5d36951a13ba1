from tests.support.dailies import monday

__all__ = ["monday"]
