"""An answer laid out for people. It holds plain text only, so no name is ever read as markup."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

Span = str | tuple[str, str]
"""Text, or text and its style. Style is decoration: a page must read without it."""


@dataclass(frozen=True)
class Paragraph:
    text: str
    style: str = ""
    bullet: str = ""


@dataclass(frozen=True)
class Table:
    """`align` has `<` or `>` for each column."""

    header: Sequence[str]
    rows: Sequence[Sequence[Span]]
    align: str


@dataclass(frozen=True)
class Drawing:
    """Lines that are never wrapped."""

    lines: Sequence[Sequence[Span]]


@dataclass
class Page:
    width: int = 80
    unicode: bool = True
    blocks: list[Paragraph | Table | Drawing | None] = field(default_factory=list)

    def gap(self) -> None:
        if self.blocks and self.blocks[-1] is not None:
            self.blocks.append(None)

    def say(self, text: str, style: str = "") -> None:
        self.blocks.append(Paragraph(text, style))

    def heading(self, text: str) -> None:
        self.gap()
        self.say(text, "bold")

    def bullets(self, items: Iterable[str]) -> None:
        self.blocks += [Paragraph(item, bullet="-") for item in items]

    def table(self, header: Sequence[str], rows: Iterable[Sequence[Span]], align: str) -> None:
        self._set_apart(Table(header, list(rows), align))

    def draw(self, lines: Iterable[Sequence[Span]]) -> None:
        self._set_apart(Drawing(list(lines)))

    def bar(self, part: float, longest: int) -> str:
        return ("█" if self.unicode else "#") * round(part * longest)

    def _set_apart(self, block: Table | Drawing) -> None:
        self.gap()
        self.blocks.append(block)
        self.gap()
