"""Sets a page in lines with rich, with the most that fits one screen."""

import io
import sys
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial

from rich import table as rich_table
from rich.console import Console, JustifyMethod
from rich.text import Text

from tavern_cli.core.prose import listed, printable
from .answers import Answer
from .page import HEIGHT, NARROWEST, WIDEST, Drawing, Page, Paragraph, Room, Rows, Span, Worth
from .stderr import wrapped

_GAP = "  "
FEWEST_STEPS = 3
"""So many of a game's latest steps come before any minor part."""


def show(answer: Answer, full: bool = False) -> None:
    """Print to standard output. rich does the writing, which an old Windows console needs."""
    console = terminal()
    console.print(_Screen(console).set(answer, full), soft_wrap=True)


def redraw(console: Console, answer: Answer) -> None:
    """In place of all that is on the screen, with room below it for a prompt and its Enter."""
    with console:
        console.clear()
        console.print(_Screen(console, console.height - 2).set(answer, False), soft_wrap=True)


def terminal() -> Console:
    is_old = None if sys.stdout.isatty() else False  # rich would take a pipe for such a console
    console = Console(highlight=False, markup=False, emoji=False, legacy_windows=is_old)
    console.width = max(NARROWEST, min(console.width, WIDEST))
    return console


def as_plain_text(answer: Answer, full: bool = False) -> str:
    """The page as a UTF-8 terminal of full width shows it, without colour."""
    console = Console(file=io.StringIO(), width=WIDEST, legacy_windows=False, force_jupyter=False)
    return _Screen(console).set(answer, full).plain


class _Screen:
    def __init__(self, console: Console, height: int | None = None) -> None:
        """A page with a `height` of its own does not say what it has left out."""
        self._console, self._height = console, height
        self._asked: dict[str, Worth] = {}

    def set(self, answer: Answer, full: bool) -> Text:
        lines_in = cache(partial(self._page, answer))
        noted = sum(len(wrapped(note, self._console.width)) for note in answer.notes)
        height = self._height or HEIGHT - noted
        room = Room(full=True)
        if not full:
            room = best_room(lambda room: len(lines_in(room)) <= height, self._asked)
        return Text("\n").join(lines_in(room))

    def _page(self, answer: Answer, room: Room) -> list[Text]:
        page = Page(self._console.width, self._console.encoding.startswith("utf"), room)
        answer.lay_out(page)
        self._asked.update(page.asked)
        if page.left_out and not self._height:
            page.gap()
            page.say(f"Add --full for {listed(dict.fromkeys(page.left_out))}.", "dim")
        while page.blocks[-1] is None:
            page.blocks.pop()
        lines = [line for block in page.blocks for line in self._lines(block)]
        for line in lines:
            line.rstrip()
        return lines

    def _lines(self, block: Paragraph | Rows | Drawing | None) -> Iterator[Text]:
        if isinstance(block, Paragraph):
            yield from self._paragraph(block)
        elif isinstance(block, Rows):
            yield from self._table(block)
        elif isinstance(block, Drawing):
            yield from self._drawing(block)
        else:
            yield Text()

    def _drawing(self, drawing: Drawing) -> Iterator[Text]:
        lines = [Text().join(map(self._text, line)) for line in drawing.lines]
        key = [self._text((sentence, "dim")) for sentence in drawing.key]
        indent = max(line.cell_len for line in lines[: len(key) + 1]) + 2 * len(_GAP)
        if len(key) < len(lines) and all(indent + k.cell_len <= self._console.width for k in key):
            for line, sentence in zip(lines[1:], key, strict=False):
                line.append(" " * (indent - line.cell_len)).append_text(sentence)
            yield from lines
        else:
            yield from lines
            yield from self._paragraph(Paragraph(" ".join(drawing.key), "dim")) if key else ()

    def _paragraph(self, paragraph: Paragraph) -> Iterator[Text]:
        text = self._text((paragraph.text, paragraph.style))
        margin = f"{paragraph.bullet} " if paragraph.bullet else ""
        room = self._console.width - len(margin)
        for line in text.wrap(self._console, room) if text.cell_len > room else [text]:
            yield Text(margin) + line
            margin = " " * len(margin)

    def _table(self, table: Rows) -> Iterator[Text]:
        """rich's tables are slow over a night's thousand rows, so they get only what must fold."""
        header = [[(title, "bold") for title in table.header]] if any(table.header) else []
        rows = [[*map(self._text, row)] for row in (*header, *table.rows)]
        widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
        if sum(widths) + len(_GAP) * (len(widths) - 1) > self._console.width:
            yield from self._folded_table(table)
            return
        for row in rows:
            line = Text()
            for cell, width, align in zip(row, widths, table.align, strict=True):
                padding = " " * (width - cell.cell_len)
                line.append(padding if align == ">" else "").append_text(cell)
                line.append(_GAP if align == ">" else padding + _GAP)
            yield line

    def _folded_table(self, table: Rows) -> Iterator[Text]:
        grid = rich_table.Table(box=None, pad_edge=False, show_header=any(table.header))
        for title, align in zip(table.header, table.align, strict=True):
            justify: JustifyMethod = "right" if align == ">" else "left"
            grid.add_column(self._text(title), justify=justify, overflow="fold")
        for row in table.rows:
            grid.add_row(*map(self._text, row))
        for line in self._console.render_lines(grid, pad=False):
            yield Text.assemble(*((segment.text, segment.style or "") for segment in line))

    def _text(self, span: Span) -> Text:
        text, style = (span, "") if isinstance(span, str) else span
        # Escape now what the terminal cannot show, so that columns still line up.
        encoding = self._console.encoding
        return Text(printable(text).encode(encoding, "backslashreplace").decode(encoding), style)


def best_room(fits: Callable[[Room], bool], asked: Mapping[str, Worth]) -> Room:
    """Start from the least, and add whatever still fits. `asked` grows as pages are tried."""
    if fits(Room()):
        return Room()
    room = Room(frozenset(), gaps=0, steps=0)
    if not fits(room):  # it will scroll whatever is left out, so let it be easy to read
        parts = frozenset(part for part, worth in asked.items() if worth is not Worth.MINOR)
        return Room(parts, steps=FEWEST_STEPS)

    def grow(larger: Room) -> None:
        nonlocal room
        room = larger if fits(larger) else room

    def add_parts(worth: Worth) -> None:
        for part in [part for part in asked if asked[part] is worth]:
            grow(replace(room, parts=frozenset({part, *(room.parts or ())})))

    def add_most(with_count: Callable[[int], Room], counts: range) -> None:
        if fitting := bisect_left(counts, True, key=lambda count: not fits(with_count(count))):
            grow(with_count(counts[fitting - 1]))

    def add_steps(most: int) -> None:
        add_most(lambda steps: replace(room, steps=steps), range(room.steps + 1, most + 1))

    add_parts(Worth.MAIN)
    add_steps(1)
    grow(replace(room, gaps=HEIGHT))
    add_steps(FEWEST_STEPS)
    add_parts(Worth.EXTRA)
    add_parts(Worth.MINOR)
    add_most(lambda gaps: replace(room, gaps=gaps), range(room.gaps + 1, HEIGHT + 1))
    add_steps(HEIGHT)
    return room
