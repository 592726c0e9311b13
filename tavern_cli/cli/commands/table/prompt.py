"""The live table's prompt, with history, and completion of what may come next."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.output import create_output
from prompt_toolkit.shortcuts import CompleteStyle
from prompt_toolkit.utils import is_dumb_terminal

from tavern_cli.cli.commands.nights import report_of
from tavern_cli.cli.output.answers import Answer, refused
from tavern_cli.core.prose import printable
from tavern_cli.core.reading.words import normalise
from tavern_cli.core.refusals import Refusal, Unreadable
from tavern_cli.night.entries import Move
from tavern_cli.night.headers import HOUSE
from tavern_cli.night.lines import AGAIN
from tavern_cli.night.record import Record
from .referee import WORDS, Referee

Choices = Mapping[str, Sequence[str]]
"""The words that may follow each start of a line."""


def conversation(referee: Referee) -> Iterator[Answer]:
    """Answer what is typed until somebody leaves, asking wherever a line needs more."""
    for line in typed_lines(referee.record, partial(may_come_next, referee.record)):
        if line.strip():
            yield from _asked_unseen(referee, line) or [referee.answer(line)]
        if referee.has_quit:
            return


def _asked_unseen(referee: Referee, line: str) -> list[Answer]:
    """The answers, if the game completes this line by questions that the others must not see."""
    if (log := referee.record.log) is None or log.course.is_over:
        return []
    try:
        asked = report_of(log).ask_unseen(log.game, line)
    except Refusal as refusal:
        return [refused(refusal)]
    except KeyboardInterrupt:
        return [Answer("Nothing is written.")]
    if asked is None:
        return []
    answer, completed = asked
    return [answer, referee.answer(completed)] if completed else [answer]


def may_come_next(record: Record) -> Choices:
    log = record.log
    is_settled = log is not None and log.outcome is not None
    keys = ([] if log else record.header_keys) + ["game"] * (is_settled or not record.is_in_a_game)
    words = [*(f"{key}: " for key in keys if key != HOUSE.name), *[AGAIN, "settled"] * is_settled]
    choices = {"game: ": list(record.settings.games)}
    if log is None or log.course.is_over:
        return {"": [*words, *WORDS], **choices}
    turns = sorted(log.game.turns(), key=lambda turn: not turn.is_awaited)
    for seat, kind in dict.fromkeys((turn.seat, kind) for turn in turns for kind in turn.kinds):
        verb = log.kind.notation.verb_of(kind)
        spellings = (f"{word} " for word in (verb.word, *verb.other_spellings))
        choices.setdefault(f"{seat} ", []).extend(spellings)
    words += ["abandoned"] * (log.game.if_abandoned() is not None)
    return {"": [*[*choices][1:], *words, *WORDS], **choices}


def _may_hold_a_secret(record: Record, written: str) -> bool:
    """Whether a line is, or could be meant as, a move in a game that hides something."""
    log, kind, line = record.log, record.reader.context.kind, record.line(written)
    hides_nothing = log is not None and not (log.kind.notation.has_secrets or log.course.is_over)
    if record.is_header(line) or hides_nothing:
        return False
    with suppress(Unreadable):
        said = record.reader.said(line, in_a_game=True)
        has_secrets = kind is not None and kind.notation.has_secrets
        return not said or (has_secrets and isinstance(said[0], Move))
    return True


def typed_lines(
    record: Record, choices: Callable[[], Choices], *, may_scroll: bool = True
) -> Iterator[str]:
    """Until Ctrl-D. The prompt is on stderr, so that the answers can be piped."""
    if is_dumb_terminal():  # where prompt_toolkit would still send escapes
        while True:
            print("> ", end="", file=sys.stderr, flush=True)
            if not (raw := sys.stdin.buffer.readline()):
                return
            yield raw.decode(sys.stdin.encoding, "replace").rstrip("\r\n")
    os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")  # nothing is drawn below the prompt
    session: PromptSession[str] = PromptSession(
        "> ",
        history=OpenHistory(record),
        completer=NextWords(choices),
        complete_while_typing=False,
        reserve_space_for_menu=0,
        complete_style=CompleteStyle.READLINE_LIKE if may_scroll else CompleteStyle.COLUMN,
        output=create_output(sys.stderr),
    )
    while True:
        try:
            typed = session.prompt()
        except EOFError:
            return
        except KeyboardInterrupt:
            if session.default_buffer.text:  # it only clears a half-typed line
                continue
            raise
        yield from re.split("[\r\n]+", typed.strip("\r\n"))


class OpenHistory(InMemoryHistory):
    """The prompt's history, with no line that would show a secret to whoever sits down next."""

    def __init__(self, record: Record) -> None:
        super().__init__()
        self._record = record

    def append_string(self, string: str) -> None:
        # What is pasted may start another game.
        is_word, is_pasted = normalise(string) in WORDS, re.search("[\r\n]", string)
        if is_word or not (is_pasted or _may_hold_a_secret(self._record, string)):
            super().append_string(string)


class NextWords(Completer):
    """The prompt's completions, which are asked for anew at each Tab."""

    def __init__(self, choices: Callable[[], Choices]) -> None:
        self._choices = choices

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor.lstrip()
        for start, words in self._choices().items():
            if typed.casefold().startswith(start.casefold()):
                rest = typed[len(start) :]
                for word in words:
                    if word.casefold().startswith(rest.casefold()):
                        yield Completion(word, -len(rest), display=printable(word))
