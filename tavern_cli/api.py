"""The Python interface: run a command and get its result, without a subprocess."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Result:
    """What one command answered."""

    exit: int
    """0 answered, 1 against the rules, 2 not readable, 3 no proof in time."""
    summary: str
    """One plain sentence."""
    data: dict[str, Any]
    """The object that `--json` prints."""


def run(
    command: str | Sequence[str],
    *,
    input: str | None = None,
    time_limit: float | None = None,
    files: bool = True,
) -> Result:
    """Run a command, given without the word `tavern`, as one line of `tavern batch` would.

    `input` is what `-` reads, `time_limit` caps the seconds, and `files=False` refuses any
    path. Bad input gives a result with its exit code, not an exception.

    >>> run("pot split 17 Ann Bob Cat").data["payouts"]
    {'Ann': 6, 'Bob': 6, 'Cat': 5}
    """
    # Imported late, so that the script can catch a Ctrl-C that comes during start-up.
    from tavern_cli.app import answer_guest
    from tavern_cli.terminal.session import Session

    if time_limit is not None and not time_limit > 0:
        raise ValueError("time_limit must be a number of seconds above 0")
    answer = answer_guest(command, Session.for_guest(input, time_limit, files))
    data = json.loads(answer.to_json())
    return Result(answer.exit, data["summary"], data)
