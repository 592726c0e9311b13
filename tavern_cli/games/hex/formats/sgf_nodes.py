"""From the bytes of an SGF file to the nodes of one game's first branch."""

import codecs
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from tavern_cli.core.clock import check_deadline, note
from tavern_cli.core.prose import count, quoted
from tavern_cli.core.reading.files import as_text, record_as_text
from tavern_cli.core.refusals import Unreadable

Node = Mapping[str, Sequence[str]]

_MOST_MARKS = 2_000_000  # some 15,000 games
_START = re.compile(r"\(\s*+;")
_CHARSET = re.compile(rb"(?<![A-Z])CA\s*+\[\s*+([\w -]{1,40}+)\]")
_STRAY_PROPERTY = re.compile(r"(?<![A-Za-z])[A-Za-z]{1,2}\[[^\]\[]*+\]|^\s*+\)")
_UNESCAPED_NAMES = re.compile(r"PB\[.{0,80}?\]PW\[.{0,80}?\](?=\s*+(?:[A-Z]{2}\[|;\w\[|\)))")


def is_sgf(text: str) -> bool:
    return _START.search(text) is not None


def decode(data: bytes) -> str:
    """As `CA` says, unless the file has since been saved as UTF-8."""
    if named := _CHARSET.search(data):
        for encoding in ("utf-8", named[1].decode()):
            with suppress(ValueError, LookupError):
                if named[0].decode(encoding) == named[0].decode():
                    return as_text(data.removeprefix(codecs.BOM_UTF8).decode(encoding).encode())
    return record_as_text(data)


def main_line(text: str, game: int | None) -> Iterator[Node]:
    """`game` counts from 1, and is needed if there are several."""
    from sgfmill import sgf_grammar

    if sum(map(text.count, "(;[")) > _MOST_MARKS:
        why = f"The SGF file has more than the limit of {_MOST_MARKS:,} nodes and values."
        raise Unreadable(why, "limit")
    if "littlegolem" in text or "GM[" not in text:
        text = _UNESCAPED_NAMES.sub("", text)
    chosen, games = None, 0
    for games, tree in enumerate(_games(text.encode(), sgf_grammar), 1):
        if games == (game or 1):
            chosen = tree
    if game is None and games > 1:
        raise Unreadable(f"The file holds {games:,} games; choose one with --game N.")
    if chosen is None:
        raise Unreadable(f"There is no game {game or 1}; the file holds {count(games, 'game')}.")
    for node in sgf_grammar.main_sequence_iter(chosen):
        check_deadline()
        if node:
            yield {key: [value.decode().strip() for value in node[key]] for key in node}


def _games(data: bytes, grammar: Any) -> Iterator[Any]:
    """One at a time, for the parser passes in silence over whatever lies between them."""
    start = 0
    while end := grammar.tokenise(data, start)[1]:
        check_deadline()
        try:
            yield from grammar.parse_sgf_collection(data[start:end])
        except ValueError as error:
            raise Unreadable(f"The SGF file is damaged: {str(error).partition(': ')[2]}.") from None
        _check_outside(_START.split(data[start:end].decode(), 1)[0])
        start = end
    _check_outside(data[start:].decode())


def _check_outside(text: str) -> None:
    if stray := _STRAY_PROPERTY.search(text):
        raise Unreadable(f"The SGF file is damaged: {quoted(stray[0].strip())} is in no game.")
    if text.strip():
        note(f"The text {quoted(text.strip())} is ignored, being outside the SGF game.")
