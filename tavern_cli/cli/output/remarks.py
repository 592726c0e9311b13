"""Errors and notes, as they go to standard error."""

import re
import shutil
import textwrap

from tavern_cli.core.prose import printable
from .page import NARROWEST, WIDEST

_UNBROKEN = "\0"  # cannot be in printable text


def one_line(message: str) -> str:
    return f"tavern: {printable(message)}"


def wrapped(message: str, width: int | None = None) -> list[str]:
    """Broken between words, but not inside a `command`, which people copy."""
    width = width or max(NARROWEST, min(shutil.get_terminal_size().columns, WIDEST))

    def kept_whole(command: re.Match[str]) -> str:
        return command[0].replace(" ", _UNBROKEN) if len(command[0]) < width else command[0]

    text = re.sub("`[^`]*`", kept_whole, one_line(message))
    lines = textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
    return [line.replace(_UNBROKEN, " ") for line in lines]
