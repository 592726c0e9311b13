"""The Python interface: run a command and get its result, without a subprocess.

The rest of tavern is imported late, so that the script can catch a Ctrl-C during start-up.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from threading import Lock
from typing import TYPE_CHECKING, Any

from tavern_cli.cli.output.forms import Form

if TYPE_CHECKING:
    from tavern_cli.cli.output.answers import Answer


@dataclass(frozen=True)
class Result:
    """What one command answered."""

    exit: int
    """0 answered, 1 against the rules, 2 not readable, 3 no proof in time."""
    summary: str
    """One plain sentence."""
    data: dict[str, Any]
    """The object that `--json` prints."""
    text: str = field(default="", compare=False, repr=False)
    """The page that people see, 80 columns wide and without colour."""


def run(
    command: str | Sequence[str | float],
    *,
    input: str | None = None,
    time_limit: float | None = None,
    files: bool = False,
    rules: Mapping[str, str | bool] | None = None,
) -> Result:
    """Run a command, given without the word `tavern`, as one line of `tavern batch` would.

    `input` is what `-` reads, `time_limit` caps the seconds, and each of `rules` is a `--rule`.
    No file is read without `files=True`. Bad input gives a result with its exit code.

    >>> run(["pot", "split", 17, "Ann", "Bob", "Cat"]).data["payouts"]
    {'Ann': 6, 'Bob': 6, 'Cat': 5}
    """
    from tavern_cli.cli.commands.dispatch import answer_guest
    from tavern_cli.cli.input.command_line import form_of, words_of
    from tavern_cli.cli.input.session import Session
    from tavern_cli.cli.output.answers import refused
    from tavern_cli.core.refusals import Unreadable

    _check_time_limit(time_limit)
    try:
        words = words_of(command, rules or {})
    except Unreadable as error:
        return _result(refused(error))
    return _result(answer_guest(words, Session.for_guest(input, time_limit, files)), form_of(words))


class Table:
    """The live referee of `tavern table`, without a file. Threads that share one take turns.

    `text` is a record to go on from, and `view` is `--as`. `rules` and `time_limit` are as in
    `run`. With `deal` it throws the dice and deals the cards, from any `seed`, and it plays the
    seats of the `bots`. A `text`, rule or bot that will not do raises ValueError; a bad line never
    raises.

    >>> table = Table("game: hex\\nplayers: Ann, Bob\\n")
    >>> table.feed("Bob plays a1").data["written"], table.feed("Ann plays a1").data["written"]
    (False, True)
    """

    def __init__(
        self,
        text: str = "",
        *,
        view: str | None = None,
        time_limit: float | None = None,
        rules: Mapping[str, str | bool] | None = None,
        deal: bool = False,
        bots: Sequence[str] = (),
        seed: int | None = None,
    ) -> None:
        from tavern_cli.cli.commands.table.referee import referee_for_program
        from tavern_cli.night.table import Dealing

        _check_time_limit(time_limit)
        self._lock = Lock()
        dealing = Dealing([bots] if isinstance(bots, str) else bots, seed) if deal or bots else None
        self._referee = referee_for_program(text, view, time_limit, rules or {}, dealing)

    @property
    def text(self) -> str:
        """The record so far."""
        with self._lock:
            return "".join(f"{line}\n" for line in self._referee.record.written)

    def feed(self, line: str) -> Result:
        """Judge a line, and keep it if it is legal. `undo`, `net` and `odds` are only answered.

        This takes anybody's move and any result, so it is for whoever keeps the record.
        """
        return self._in_turn(lambda: self._referee.answer(line))

    def act(self, name: str, words: str) -> Result:
        """Play one action of that person, written without the name, if a player may do it now."""
        return self._in_turn(lambda: self._referee.act(name, words))

    def view(self, name: str | None = None) -> Result:
        """What that person may know, or without a name what the room may. It is safe to hand on."""
        return self._in_turn(lambda: self._referee.view(name))

    def hint(self, name: str | None = None) -> Result:
        """What that person should do now; by default the `view`, or else the first who may act."""
        return self._in_turn(lambda: self._referee.hint(name))

    def undo(self) -> Result:
        """Take back the last line."""
        return self.feed("undo")

    def _in_turn(self, answering: Callable[[], "Answer"]) -> Result:
        with self._lock:  # a page is laid out from the game as it then stands
            return _result(answering())


def _check_time_limit(seconds: float | None) -> None:
    if seconds is not None and not seconds > 0:
        raise ValueError("time_limit must be a number of seconds above 0")


def _result(answer: "Answer", form: Form = Form.PAGE) -> Result:
    from tavern_cli.cli.output.screen import as_plain_text

    data = json.loads(answer.to_json())
    if form in (Form.BRIEF, Form.QUIET):
        text = data["summary"] if form is Form.BRIEF else ""
    else:
        text = as_plain_text(answer, full=form is Form.FULL)
    return Result(answer.exit, data["summary"], data, text)
