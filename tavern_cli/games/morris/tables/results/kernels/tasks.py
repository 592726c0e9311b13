"""How Python shares the rows of a level among threads."""

from collections.abc import Callable

from tavern_cli.core.native.kernel import entry, kernel
from .memory import Scratch, Work


def task(for_one: Callable[[Work, Scratch, int], None]) -> Callable[..., int]:
    """An entry that runs a kernel for each of a range of rows, which may be taken backward."""

    def for_each(work: Work, scratch: Scratch, start: int, stop: int, step: int) -> None:
        for row in range(start, stop):
            for_one(work, scratch, row if step > 0 else start + stop - 1 - row)

    for_each.__name__ = kernel(for_one).__name__
    return entry(for_each)
