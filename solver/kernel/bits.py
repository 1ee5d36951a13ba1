"""Names for the bits of cards and moves, as layout.py packs them, and of queued items."""

from solver.kernel.compiling import inner


@inner
def face_of(card: int) -> int:
    return card >> 1


@inner
def face_bit(card: int) -> int:
    """The card's face, as a set of one."""
    return 1 << face_of(card)


@inner
def source_of(move: int) -> int:
    return move & 15


@inner
def queued(priority: int, index: int) -> int:
    """An item for the heap, which sorts by priority."""
    return (priority << 32) + index


@inner
def priority_of(item: int) -> int:
    return item >> 32


@inner
def index_of(item: int) -> int:
    return item & 0xFFFF_FFFF
