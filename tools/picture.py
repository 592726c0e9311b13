"""Draws the README's picture of a terminal from what tavern prints: python -m tools.picture"""

import io
from pathlib import Path

from rich.console import Console

from tavern_cli.cli.commands.play.company import Wishes
from tavern_cli.cli.commands.play.sitting import Sitting
from tavern_cli.cli.commands.table.referee import referee_for_program
from tavern_cli.cli.output.screen import redraw
from tavern_cli.night.table import Dealing

PICTURE = Path(__file__).parents[1] / "docs" / "terminal.svg"
_SEED, _TYPED = 4, ["peek 3", "swap moon 3", "peek 1", "swap body 1", "peek 4"]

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
    """The screen of a game of Sigils, in colour, as SVG."""
    referee = referee_for_program("", None, 60, {}, Dealing((), _SEED))
    sitting = Sitting(referee, Wishes(None, "fair", None, {}))
    sitting.open("sigils")
    for line in _TYPED:
        sitting.take(line)
    console = Console(record=True, width=80, height=24, file=io.StringIO(), legacy_windows=False)
    redraw(console, sitting.screen(None))
    console.print("> swap sun 4", highlight=False)
    return console.export_svg(title="", code_format=_FRAME, unique_id="tavern")


if __name__ == "__main__":
    PICTURE.write_text(drawn(), encoding="utf-8")
