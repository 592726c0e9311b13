"""Draws the README's picture of a terminal from what tavern prints: python -m tools.picture"""

import io
import os
import subprocess
import sys
from pathlib import Path

from rich.console import Console
from rich.text import Text

PICTURE = Path(__file__).parents[1] / "docs" / "terminal.svg"
COMMAND = "hex solve --size 5 e1 d3 d5 c2 e3 d1 --all"
_COLUMNS = 64

# Rich's own frame would have each reader's browser fetch a font.
_FRAME = """\
<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg" xml:space="preserve">
<style>
.{unique_id}-matrix {{ font: {char_height}px "DejaVu Sans Mono", Menlo, Consolas, monospace; }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">
{backgrounds}
<g class="{unique_id}-matrix">{matrix}</g>
</g>
</svg>
"""


def drawn() -> str:
    """The command and its answer, in colour, as SVG."""
    terminal = {"FORCE_COLOR": "1", "NO_COLOR": "", "TERM": "xterm", "COLUMNS": str(_COLUMNS)}
    answer = subprocess.check_output(
        [sys.executable, "-m", "tavern_cli", *COMMAND.split()],
        env=os.environ | terminal | {"PYTHONIOENCODING": "utf-8"},
        encoding="utf-8",
    )
    console = Console(record=True, width=_COLUMNS, file=io.StringIO(), legacy_windows=False)
    console.print(Text(f"$ tavern {COMMAND}", style="bold"))
    console.print(Text.from_ansi(answer.rstrip()))
    return console.export_svg(title="", code_format=_FRAME, unique_id="tavern")


if __name__ == "__main__":
    PICTURE.write_text(drawn(), encoding="utf-8")
