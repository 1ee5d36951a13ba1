"""A binary min-heap of integers in the first `size` places of an array."""

from solver.kernel.compiling import inner
from solver.kernel.layout import Array


@inner
def push(queue: Array, size: int, item: int) -> None:
    while size and queue[(size - 1) >> 1] > item:
        queue[size] = queue[(size - 1) >> 1]
        size = (size - 1) >> 1
    queue[size] = item


@inner
def pop(queue: Array, size: int) -> int:
    """Take the least item from a binary heap that is left with `size` items."""
    least, item, hole = queue[0], queue[size], 0
    while 2 * hole + 1 < size:
        child = 2 * hole + 1
        child += queue[child + 1] < queue[child]
        if item <= queue[child]:
            break
        queue[hole] = queue[child]
        hole = child
    queue[hole] = item
    return least
