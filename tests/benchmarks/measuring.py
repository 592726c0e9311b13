"""Runs a command as a process of its own, and measures it."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

TAVERN = [sys.executable, "-m", "tavern_cli"]
EMPTY_TYPER = [
    sys.executable,
    "-c",
    "import typer; app = typer.Typer(); app.command('a')(lambda: 0); app()",
]


class Cost(NamedTuple):
    cpu: float
    clock: float
    megabytes: float
    printed: str


def tavern(words):
    return [*TAVERN, *shlex.split(words)]


def measure(command, stdin=""):
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as printed:
        given.write(stdin)
        given.seek(0)
        began = time.perf_counter()
        process = subprocess.Popen(command, stdin=given, stdout=printed)
        _, status, used = os.wait4(process.pid, 0)
        clock = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        printed.seek(0)
        assert process.returncode == 0, printed.read(500)
        return Cost(used.ru_utime + used.ru_stime, clock, used.ru_maxrss / 1024, printed.read())


def best_in_turn(ours, theirs, stdin="", runs=3):
    """The best of a few runs of each, taken in turn so that both meet the same load."""
    pairs = [(measure(ours, stdin), measure(theirs)) for _ in range(runs)]
    return tuple(map(min, zip(*pairs, strict=True)))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
