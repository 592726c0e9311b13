"""A command's help, laid out like any other answer, so that it wraps to any terminal.

Typer's own page names Python's types, and cuts words short in a narrow window.
"""

import math
import os
import textwrap
from functools import partial
from typing import cast

from typer.core import TyperArgument, TyperGroup, TyperOption

from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.page import Page
from .nights import WithRecordHelp
from .tree import Command

_ANYWHERE = (
    "With any command, --full leaves nothing out, --brief prints one line, --json answers for a "
    "script, and -q gives only the exit code."
)


def help_page(command: Command, path: str) -> Answer:
    """`path` is what was typed to reach the command, such as "tavern threes odds"."""
    if isinstance(command, TyperGroup):
        takes = ["COMMAND", "..."]
    else:
        takes = [_usage(param) for param in command.params if isinstance(param, TyperArgument)]
        takes += ["[OPTIONS]"] * any(isinstance(param, TyperOption) for param in command.params)
    return Answer(" ".join(["Usage:", path, *takes]), explain=partial(_explain, command))


def _explain(command: Command, page: Page) -> None:
    for paragraph in (command.help or "").split("\n\n"):
        page.say(" ".join(paragraph.split()))
        page.gap()
    sections: dict[str, list[tuple[str, str]]] = {}
    for name, below in command.commands.items() if isinstance(command, TyperGroup) else ():
        panel = cast(Command, below).rich_help_panel
        about = " ".join((below.help or "").partition("\n\n")[0].split())
        title = panel if isinstance(panel, str) else "Commands"
        sections.setdefault(title, []).append((name, about))
    for param in command.params:
        if isinstance(param, TyperArgument):
            sections.setdefault("Arguments", []).append((param.metavar or "", _about(param)))
        elif isinstance(param, TyperOption) and not param.hidden:
            flags = ", ".join(param.opts + param.secondary_opts)
            term = flags if param.is_flag else f"{flags} {param.metavar}"
            sections.setdefault("Options", []).append((term, _about(param)))
    for title, terms in sections.items():
        page.heading(title)
        page.terms(terms)
    if isinstance(command, WithRecordHelp):
        command.explain_records(page)
    page.gap()
    page.say(_ANYWHERE)
    page.heading("Example:")
    page.verbatim(_continued(command.epilog or "", page.width))


def _usage(argument: TyperArgument) -> str:
    shown = argument.metavar if argument.required else f"[{argument.metavar}]"
    return f"{shown}{'...' * (argument.nargs != 1)}"


def _about(param: TyperArgument | TyperOption) -> str:
    about = param.help or ""
    if param.required and isinstance(param, TyperOption):
        return f"{about.removesuffix('.')} (required)."
    default = cast(float, param.default)
    if type(default) in (int, float) and default < math.inf:
        return f"{about.removesuffix('.')} (default {default:g})."
    return about


def _continued(example: str, width: int) -> list[str]:
    """In lines that can be pasted. The shells of Windows do not agree on how to break one."""
    if os.name == "nt" or len(example) + 2 <= width:
        return [f"  {example}"]
    wrapper = textwrap.TextWrapper(width - 2, "  ", "    ")
    wrapper.break_long_words = wrapper.break_on_hyphens = False
    lines = wrapper.wrap(example)
    return " \\\n".join(lines).split("\n")
