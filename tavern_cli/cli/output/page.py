"""An answer laid out for people. It holds plain text only, so no name is ever read as markup."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from math import ceil
from typing import NamedTuple, TypeVar

T = TypeVar("T")
WIDEST, NARROWEST = 80, 20
_ROOM_FOR_TWO_COLUMNS = 60
HEIGHT = 23  # with the next prompt, that fills the usual terminal
Span = str | tuple[str, str]
"""Text, or text and its style. Style is decoration: a page must read without it."""


class Paragraph(NamedTuple):
    """Text that is wrapped to the page's width."""

    text: str
    style: str = ""
    bullet: str = ""


class Rows(NamedTuple):
    """Cells that are set in columns. `align` has `<` or `>` for each."""

    header: Sequence[str]
    rows: Sequence[Sequence[Span]]
    align: str


class Drawing(NamedTuple):
    """Lines that are never wrapped. Their `key` stands beside them if it can, or else below."""

    lines: Sequence[Sequence[Span]]
    key: Sequence[str] = ()


class Column(NamedTuple):
    """One fact about each person; anybody who is missing gets an empty cell."""

    title: str
    cells: Mapping[str, str]
    align: str = ">"

    @property
    def width(self) -> int:
        return max(map(len, [self.title, *self.cells.values()]))


class Worth(Enum):
    """How soon a part of a page is given room. Nobody is told that an `EXTRA` was left out."""

    MAIN = auto()
    EXTRA = auto()
    MINOR = auto()


@dataclass(frozen=True)
class Room:
    """What a page may show. `parts` is None for all of them; `full` adds what is rarely read.

    `gaps` counts from the top, and `steps` from the end.
    """

    parts: frozenset[str] | None = None
    gaps: int = HEIGHT
    steps: int = HEIGHT
    full: bool = False


@dataclass
class Page:
    """An answer for people, as a list of paragraphs, tables and drawings.

    It may be laid out several times, with more or less `room`, until it fits a screen.
    """

    width: int = WIDEST
    unicode: bool = True
    room: Room = field(default_factory=Room)
    blocks: list[Paragraph | Rows | Drawing | None] = field(default_factory=list)
    asked: dict[str, Worth] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)

    def has_room_for(self, part: str, worth: Worth = Worth.MAIN, lines: int = 0) -> bool:
        """`part` is what the page would say that it left out. `lines` is the least it takes."""
        if lines >= HEIGHT:
            return self.shows_in_full(part)
        self.asked[part] = worth
        has_room = self.room.parts is None or part in self.room.parts
        if not has_room and worth is not Worth.EXTRA:
            self.left_out.append(part)
        return has_room

    def shows_in_full(self, part: str) -> bool:
        if not self.room.full:
            self.left_out.append(part)
        return self.room.full

    def last(self, steps: Sequence[T], part: str) -> Sequence[T]:
        """As many of the latest steps as there is room for."""
        if len(steps) <= self.room.steps or self.shows_in_full(part):
            return steps
        return steps[len(steps) - self.room.steps :]

    def gap(self) -> None:
        has_room = self.room.gaps >= HEIGHT or self.blocks.count(None) < self.room.gaps
        if has_room and self.blocks and self.blocks[-1] is not None:
            self.blocks.append(None)

    def say(self, text: str, style: str = "") -> None:
        self.blocks.append(Paragraph(text, style))

    def heading(self, text: str) -> None:
        self.gap()
        self.say(text, "bold")

    def bullets(self, items: Iterable[str]) -> None:
        self.blocks += [Paragraph(item, bullet="-") for item in items]

    def numbered(self, number: int, text: str) -> None:
        self.blocks.append(Paragraph(text, bullet=f"{number}."))

    def terms(self, meanings: Sequence[tuple[str, str]]) -> None:
        """Each term with its meaning beside it, or below it where that would leave little room."""
        most = self.width // 4
        column = max((len(term) for term, _ in meanings if len(term) <= most), default=0)
        if self.width < _ROOM_FOR_TWO_COLUMNS or not column:
            column = 2
        for term, meaning in meanings:
            if len(term) > column:
                self.blocks.append(Paragraph(term, bullet=" "))
                term = ""
            self.blocks.append(Paragraph(meaning, bullet=f"  {term:{column}} "))

    def verbatim(self, lines: Iterable[str]) -> None:
        self.blocks.append(Drawing([[line] for line in lines]))

    def table(self, header: Sequence[str], rows: Iterable[Sequence[Span]], align: str) -> None:
        self._set_apart(Rows(header, list(rows), align))

    def by_name(self, names: Iterable[str], columns: Sequence[Column], title: str = "") -> None:
        rows = ([name, *(column.cells.get(name, "") for column in columns)] for name in names)
        header = [title, *(column.title for column in columns)]
        self.table(header, rows, "<" + "".join(column.align for column in columns))

    def draw(self, lines: Iterable[Sequence[Span]], key: Sequence[str] = ()) -> None:
        self._set_apart(Drawing(list(lines), key))

    def bar(self, part: float, longest: int) -> str:
        return ("█" if self.unicode else "#") * round(part * longest)

    def skyline(self, heights: Sequence[float]) -> str:
        """A cell for each height, with the tallest full. Only a height of 0 is blank."""
        levels, tallest = " ▁▂▃▄▅▆▇█" if self.unicode else " .:|#", max(heights) or 1
        return "".join(levels[ceil(h / tallest * (len(levels) - 1))] for h in heights)

    def _set_apart(self, block: Rows | Drawing) -> None:
        self.gap()
        self.blocks.append(block)
        self.gap()
