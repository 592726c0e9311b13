"""The live table's prompt, with history, and completion of what may come next."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.output import create_output
from prompt_toolkit.shortcuts import CompleteStyle

from tavern_cli.cli.commands.games import load_game
from tavern_cli.cli.commands.table.referee import WORDS, Referee
from tavern_cli.cli.output.answers import Answer, refused
from tavern_cli.core.prose import printable, quoted
from tavern_cli.core.reading.words import normalise
from tavern_cli.core.refusals import Refusal
from tavern_cli.night.live import LiveRecord


def conversation(referee: Referee) -> Iterator[Answer]:
    """Answer what is typed until somebody leaves, asking wherever a line needs more."""
    record, for_next_game = referee.record, list[str]()
    for line in typed_lines(record):
        games, asked = record.games, _asked_unseen(referee, line)
        yield from asked or ()
        if asked is not None:
            continue
        answer = referee.answer(line)
        if answer.fields["written"] and record.has_changed_the_past:
            referee.answer("undo")
            if _is_for_the_next_game(line):
                for_next_game.append(line)
                yield Answer(f"{line.strip()} is kept for the next game.")
                continue
            answer = referee.answer(line)
        while for_next_game and record.games > games:
            yield answer
            answer = referee.answer(for_next_game.pop(0))
        yield answer
        if referee.has_quit:
            return


def _asked_unseen(referee: Referee, line: str) -> list[Answer] | None:
    """The answers, if the game completes this line by questions that the others must not see."""
    game = referee.record.game
    ask = game and load_game(game.book.name).ask_unseen
    try:
        asked = ask(game, line) if ask else None
    except Refusal as refusal:
        return [refused(refusal)]
    except KeyboardInterrupt:
        return [Answer("Nothing is written.")]
    if asked is None:
        return None
    answer, completed = asked
    return [answer, referee.answer(completed)] if completed else [answer]


def _is_for_the_next_game(line: str) -> bool:
    question = f"{quoted(line.strip())} would change the coins of the game that has just finished."
    asking = PromptSession[str](output=create_output(sys.stderr))
    with suppress(EOFError, KeyboardInterrupt):
        reply = asking.prompt(f"{printable(question)}\nIs it for the next game instead? [Y/n] ")
        return not normalise(reply).startswith(("no", "last", "this")) and normalise(reply) != "n"
    return True


def typed_lines(record: LiveRecord) -> Iterator[str]:
    """Until Ctrl-D. The prompt is on stderr, so that the answers can be piped."""
    session: PromptSession[str] = PromptSession(
        "> ",
        history=OpenHistory(record),
        completer=NextWords(record, WORDS),
        complete_while_typing=False,
        reserve_space_for_menu=0,
        complete_style=CompleteStyle.READLINE_LIKE,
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
        pasted = re.split("[\r\n]+", typed)
        yield from (line for line in pasted if line.strip())


class OpenHistory(InMemoryHistory):
    """The prompt's history, with no line that would show a secret to whoever sits down next."""

    def __init__(self, record: LiveRecord) -> None:
        super().__init__()
        self._record = record

    def append_string(self, string: str) -> None:
        is_pasted = re.search("[\r\n]", string)  # which may start another game
        if normalise(string) in WORDS or not (is_pasted or self._record.may_hold_a_secret(string)):
            super().append_string(string)


class NextWords(Completer):
    """The prompt's completions: names and headers at the start of a line, and then verbs."""

    def __init__(self, record: LiveRecord, words: Sequence[str]) -> None:
        self._record, self._words = record, words

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor.lstrip()
        choices = self._record.may_come_next()
        choices[""] += self._words
        for start, words in choices.items():
            if typed.casefold().startswith(start.casefold()):
                rest = typed[len(start) :]
                for word in words:
                    if word.casefold().startswith(rest.casefold()):
                        yield Completion(word, -len(rest), display=printable(word))
