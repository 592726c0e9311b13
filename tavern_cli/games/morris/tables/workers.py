"""Shares work among the cores, while the clock and Ctrl-C still act."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from threading import get_ident
from typing import Self, TypeVar

from tavern_cli.core.clock import Clock
from tavern_cli.core.prose import duration

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """A pool with a thread for each core. No task outlives an error, which frees its memory."""

    def __init__(self, clock: Clock) -> None:
        self._pool, self._clock = ThreadPoolExecutor(cores()), clock
        self._busy: set[int] = set()
        self._is_stopped, self._began = False, time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def tell(self, solving: object, done: float) -> None:
        left = (time.monotonic() - self._began) * (1 / max(done, 1e-9) - 1)
        self._clock.tell(f"Solving {solving}: about {duration(left)} left", done)

    def share(self, task: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        try:
            for result in self._pool.map(partial(self._run, task), items):
                self._clock.check()
                yield result
        except BaseException:
            self._stop()
            raise

    def _run(self, task: Callable[[T], R], item: T) -> R:
        self._busy.add(get_ident())
        try:
            if self._is_stopped:
                raise CancelledError
            return task(item)
        finally:
            self._busy.remove(get_ident())

    def _stop(self) -> None:
        # The pool's own wait misses a thread that was being started or joined when Ctrl-C came.
        self._is_stopped = True
        while self._busy:
            with suppress(KeyboardInterrupt):
                time.sleep(0.001)
        self._pool.shutdown(wait=False, cancel_futures=True)
