"""A task that outlived an error would run in freed memory, and crash the process."""

import signal
import threading
import time

import pytest

from tavern_cli.core.clock import Clock
from tavern_cli.games.morris.tables.workers import Workers


class Task:
    """Slow work, which counts how often it has begun and ended."""

    def __init__(self):
        self.has_begun, self.begun, self.ended = threading.Event(), [], []

    def __call__(self, item):
        self.begun.append(item)
        self.has_begun.set()
        time.sleep(0.1 * (item > 0))
        self.ended.append(item)

    def was_stopped(self):
        return 0 < len(self.begun) == len(self.ended) < 999


def test_results_come_in_order():
    with Workers(Clock()) as workers:
        assert [*workers.share(abs, range(0, -99, -1))] == [*range(99)]


def test_ctrl_c_as_a_thread_starts_waits_for_its_task(monkeypatch):
    task, start = Task(), threading.Thread.start

    def interrupted(thread):
        start(thread)
        task.has_begun.wait()
        raise KeyboardInterrupt

    monkeypatch.setattr(threading.Thread, "start", interrupted)
    with pytest.raises(KeyboardInterrupt), Workers(Clock()) as workers:
        list(workers.share(task, range(1, 1000)))
    assert task.was_stopped()


def test_ctrl_c_between_two_results_waits_even_if_it_is_pressed_again(monkeypatch):
    task, sleep = Task(), time.sleep

    def interrupted(seconds):
        sleep(seconds)
        if threading.current_thread() is threading.main_thread():
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(time, "sleep", interrupted)
    with pytest.raises(KeyboardInterrupt), Workers(Clock()) as workers:
        results = workers.share(task, range(999))
        next(results)
        time.sleep(0.01)
    assert task.was_stopped()
