"""`tavern completions`: a shell's script, made from the tree of commands."""

import re
from collections.abc import Iterator
from typing import Annotated, cast

import typer
from typer.core import TyperArgument, TyperGroup, TyperOption

from tavern_cli.cli.input import shells
from tavern_cli.cli.input.verbs import App, argument
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.forms import ABOUT, FLAGS
from tavern_cli.core.reading.words import one_of
from .tree import Command, whole_tree

app = App()
_SCRIPTS = {f.__name__: f for f in (shells.bash, shells.zsh, shells.fish, shells.powershell)}
_ANYWHERE = (
    shells.Option("--help", "Show help.", None),
    *(shells.Option(flag, ABOUT[form], None) for flag, form in FLAGS.items() if flag != "-q"),
)


@app.verb("completions bash")
def completions(shell: Annotated[str, argument("|".join(_SCRIPTS), "Your shell.")]) -> Answer:
    """Print a script that lets Tab complete tavern's words."""
    name = one_of(shell, _SCRIPTS, "a shell that tavern has a script for")
    script = _SCRIPTS[name](list(_describe("tavern", whole_tree())))
    return Answer(f"The completion script for {name}.", {"script": script}, verbatim=script)


def _describe(path: str, command: Command) -> Iterator[shells.Command]:
    words: list[str] = []
    options = list(_ANYWHERE)
    for param in command.params:
        if isinstance(param, TyperArgument):
            words += _values(param, command)
        elif isinstance(param, TyperOption) and not param.hidden:
            values = None if param.is_flag else _values(param, command)
            about = re.split(r" \(|: ", param.help or "")[0].rstrip(".") + "."
            flags = [flag for flag in param.opts + param.secondary_opts if flag.startswith("--")]
            options += [shells.Option(flag, about, values) for flag in flags]
    if not isinstance(command, TyperGroup):
        yield shells.Command(path, tuple(words), tuple(options))
        return
    yield shells.Command(path, (*command.commands, "help"), tuple(options), is_menu=True)
    for name, below in command.commands.items():
        yield from _describe(f"{path} {name}", cast(Command, below))


def _values(param: TyperArgument | TyperOption, command: Command) -> tuple[str, ...]:
    """What its help shows that it takes, or else what its `autocompletion` gives."""
    metavar = param.metavar or ""
    if "FILE" in metavar:
        return shells.FILES
    if re.fullmatch("[a-z|-]+", metavar):
        return tuple(metavar.split("|"))
    return tuple(item.value for item in param.shell_complete(typer.Context(command), ""))
