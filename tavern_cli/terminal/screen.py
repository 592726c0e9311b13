"""Prints a page with rich, on whatever terminal or pipe there is."""

from typing import TextIO

from rich import table as rich_table
from rich.console import Console
from rich.text import Text

from tavern_cli.core.prose import printable
from tavern_cli.terminal.page import Drawing, Page, Paragraph, Span, Table

WIDEST = 80


class Screen:
    def __init__(self, file: TextIO) -> None:
        self.console = Console(file=file, highlight=False, markup=False, emoji=False)
        self.console.width = max(20, min(self.console.width, WIDEST))

    def blank_page(self) -> Page:
        return Page(self.console.width, self.console.encoding.startswith("utf"))

    def show(self, page: Page) -> None:
        while page.blocks and page.blocks[-1] is None:
            page.blocks.pop()
        with self.console.capture() as captured:
            for block in page.blocks:
                if isinstance(block, Paragraph):
                    self._paragraph(block)
                elif isinstance(block, Table):
                    self._table(block)
                elif isinstance(block, Drawing):
                    for line in block.lines:
                        self.console.print(Text().join(map(self._text, line)), soft_wrap=True)
                else:
                    self.console.print()
        lines = captured.get().split("\n")
        self.console.file.write("\n".join(line.rstrip(" ") for line in lines))
        self.console.file.flush()

    def _paragraph(self, paragraph: Paragraph) -> None:
        text = self._text((paragraph.text, paragraph.style))
        margin = f"{paragraph.bullet} " if paragraph.bullet else ""
        for line in text.wrap(self.console, self.console.width - len(margin)):
            line.rstrip()
            self.console.print(Text(margin) + line, soft_wrap=True)
            margin = " " * len(margin)

    def _table(self, table: Table) -> None:
        grid = rich_table.Table(box=None, pad_edge=False, show_header=any(table.header))
        for title, align in zip(table.header, table.align, strict=True):
            grid.add_column(
                self._text(title), justify="right" if align == ">" else "left", overflow="fold"
            )
        for row in table.rows:
            grid.add_row(*map(self._text, row))
        self.console.print(grid)

    def _text(self, span: Span) -> Text:
        text, style = (span, "") if isinstance(span, str) else span
        # Escape now what the terminal cannot show, so that columns still line up.
        encoding = self.console.encoding
        return Text(printable(text).encode(encoding, "backslashreplace").decode(encoding), style)
