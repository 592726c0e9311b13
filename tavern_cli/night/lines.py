"""The lines of a record, with what any line may have around it: a lead, a stop and a comment."""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple, TypeVar

from tavern_cli.core.clock import check_deadline
from tavern_cli.core.reading.words import DASHES, INVISIBLE, normalise, one_of
from tavern_cli.core.refusals import Unreadable, reading_line

T = TypeVar("T")
AGAIN = "again"
_COMMENT = re.compile(r"(?:^|(?<=\s))#")
_HEADER = re.compile(r"([A-Za-z]+(?:[-_ ][A-Za-z]+)?)\s*+[:：](.*)")
_WHEN = r"(?=[^\]]{0,40}[0-9][-:/., ][ 0-9A-Za-z])[-0-9A-Za-z:/.,+\s]{3,40}"  # a time or a date
_TIME = r"[0-9]{1,2}(?:(?:[:.][0-9]{2}){1,2}(?:\s?[ap]\.?m\b\.?)?|\s?[ap]\.?m\b\.?)"
_LEAD = re.compile(
    rf"(?i)(?:[-@{DASHES}]|[*•]\s|(?:then|later|now),?\s|(?P<time>\[{_WHEN}\]|\({_TIME}\)"
    rf"|(?:at\s|[0-9]{{1,4}}(?:[-./][0-9]{{1,4}}){{2}},?\s)?{_TIME}(?=[:,]?\s))[:,]?)\s*"
)
_MOST_LEADS = 4
_LONGEST_START = 60  # characters, with a time before it
_TITLES = {"nine-mens-morris": "morris", "captain-o-captain": "captain"}


class Line(NamedTuple):
    """One line of a record, as it was `written`, and as `text` without its comment.

    Only a line that is shaped like a header has a `key` and a `value`.
    """

    number: int
    written: str
    text: str
    key: str = ""
    value: str = ""

    @property
    def comment(self) -> str:
        return self.written.partition(self.text)[2].strip()

    def read(self, reader: Callable[[str], T]) -> T:
        """Read a header's value, which may end in a full stop."""
        with reading_line(self.number):
            try:
                return reader(self.value)
            except Unreadable:
                if not self.value.endswith("."):
                    raise
                return reader(self.value[:-1])

    def in_place_of(self, plain: str) -> str:
        """A plain form of the line, with its comment. Any time that led it is kept there."""
        times = (lead["time"] for lead in map(_LEAD.match, starts(self.text)) if lead)
        comment = " ".join(filter(None, [self.comment, *times]))
        mark = "#" if self.comment else "# "
        return f"{plain}  {mark}{comment.removeprefix('#')}" if comment else plain


def read_line(number: int, written: str) -> Line:
    """
    >>> read_line(1, "[21:04] Dealer Ante: 2  # a foul")[2:]
    ('[21:04] Dealer Ante: 2', 'dealer-ante', '2')
    """
    check_deadline()
    text = written.strip().strip(INVISIBLE)
    text = (_COMMENT.split(text, 1)[0] if "#" in text else text).strip()
    if header := _HEADER.fullmatch(starts(text)[-1]):
        key = re.sub("[_ ]", "-", header[1].lower())
        return Line(number, written.strip(), text, key, header[2].strip())
    return Line(number, written.strip(), text)


def starts(text: str) -> list[str]:
    """The text, then what is left as each lead is taken off. A name may start like a lead.

    >>> starts("- 9:04 PM then @Dev joins")[-2:]
    ['@Dev joins', 'Dev joins']
    """
    texts = [text]
    while len(texts) <= _MOST_LEADS and (lead := _LEAD.match(texts[-1])):
        texts.append(texts[-1][lead.end() :])
    return texts


def lines_of(record: str) -> list[Line]:
    """The lines of a record, without those that are blank or only a comment."""
    lines = (read_line(number, text) for number, text in enumerate(record.split("\n"), 1) if text)
    return [line for line in lines if line.text]


def is_record(text: str) -> bool:
    if text.lstrip().startswith("(") or "game" not in text.lower():
        return False
    return any(line.key == "game" for line in lines_of(text))


def as_start(line: Line, games: Collection[str]) -> Line:
    """`again`, `game threes` or a game's name alone, as the `game:` line that it means."""
    if line.key or len(line.text) > _LONGEST_START:
        return line
    named = re.sub(r"(?i)^game\s+", "", starts(line.text)[-1]).removesuffix(".")
    if (name := _as_game_name(named)) in games or name == AGAIN:
        return line._replace(key="game", value=named)
    return line


def read_game_name(games: Collection[str], text: str) -> str:
    return one_of(_as_game_name(text), games, "a game")


def _as_game_name(text: str) -> str:
    name = normalise(text).replace("'", "").replace(",", "").replace(" ", "-")
    return _TITLES.get(name, name)
