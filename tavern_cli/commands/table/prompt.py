"""The live table's prompt, with history, and completion of what may come next."""

import re
import sys
from collections.abc import Iterator, Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.output import create_output
from prompt_toolkit.shortcuts import CompleteStyle

from tavern_cli.core.prose import printable
from tavern_cli.records.live import LiveRecord


def typed_lines(record: LiveRecord, words: Sequence[str]) -> Iterator[str]:
    """Until Ctrl-D. The prompt is on stderr, so that the answers can be piped."""
    session: PromptSession[str] = PromptSession(
        "> ",
        completer=NextWords(record, words),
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
        yield from (
            line for line in re.split("[\r\n]+", typed) if line.strip()
        )  # a paste has several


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
