"""Shares work among the cores, while the clock and Ctrl-C still act."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from tavern_cli.core.clock import Clock

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers(ThreadPoolExecutor):
    """A pool with a thread for each core."""

    def __init__(self, clock: Clock) -> None:
        super().__init__(cores())
        self._clock = clock

    def share(self, task: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        try:
            for result in self.map(task, items):
                self._clock.check()
                yield result
        except BaseException:
            self.shutdown(cancel_futures=True)  # before the memory that they use is freed
            raise
