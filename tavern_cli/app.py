"""The root command: loads a game when it is named, and turns results into exit codes."""

import contextlib
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from tavern_cli.commands import COMMANDS
from tavern_cli.commands.games import load_game
from tavern_cli.core.reading.files import check_line
from tavern_cli.core.reading.words import shell_words
from tavern_cli.core.referee.refusals import OutOfReach, Refusal, Unreadable
from tavern_cli.core.version import VERSION
from tavern_cli.games import GAMES
from tavern_cli.terminal import output
from tavern_cli.terminal.answers import Answer, Stream, refused
from tavern_cli.terminal.parsing import Menu
from tavern_cli.terminal.session import Session
from tavern_cli.terminal.verbs import example_text

NOT_FOR_GUESTS = ("batch", "cache")


@cache
def load_command(name: str) -> Any:
    """The real command behind one of the root's empty ones."""
    verbs = load_game(name) if name in GAMES else import_module(f"tavern_cli.commands.{name}").app
    return verbs.command()


class Root(Menu):
    def load(self, name: str, ctx: Any) -> Any:
        if ctx.obj.guest and name in NOT_FOR_GUESTS:
            raise Unreadable(f"`{name}` cannot be run from a batch or a program.", "refused")
        return load_command(name)

    def invoke(self, ctx: Any) -> Any:
        if ctx.args[:1] == ["--version"]:
            return Answer(f"tavern {VERSION}", {"version": VERSION})
        return super().invoke(ctx)


@cache
def root() -> Any:
    app = typer.Typer(
        cls=Root,
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"token_normalize_func": str.lower, "help_option_names": ["--help", "-h"]},
        epilog=example_text("threes settle Ann=33123 Bob=11133 --pot 11"),
    )

    @app.callback()
    def tavern(
        version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
    ) -> None:
        """A referee and exact odds calculator for seven tavern games.

        Add --json anywhere on the line for an answer that a script can read.
        """

    group = typer.main.get_group(app)
    for name, about in ({n: game.about for n, game in GAMES.items()} | COMMANDS).items():
        group.add_command(TyperGroup(name=name, help=about))
    return group


def answer(args: Sequence[str], session: Session) -> Answer | Stream | int:
    """Run one command. A bare exit code means that it has printed its help."""
    try:
        for arg in args:
            check_line(arg, "An argument")
        with root().make_context("tavern", _without_json(args), obj=session) as ctx:
            result: Answer | Stream = root().invoke(ctx)
            return result
    except typer.Exit as done:
        return done.exit_code
    except Exception as error:
        return refused(_as_refusal(error))


def answer_guest(command: str | Sequence[str], session: Session) -> Answer:
    """Run a command for `batch` or a program, which get exactly one answer."""
    session.answer_guest = answer_guest
    try:
        result = answer(shell_words(command) if isinstance(command, str) else command, session)
        assert not isinstance(result, int), "guests are refused help"
        return result.gathered() if isinstance(result, Stream) else result
    except Exception as error:
        return refused(_as_refusal(error))


def run(args: Sequence[str]) -> int:
    """Run a command for the shell: print what it answers, and return the exit code."""
    as_json = len(_without_json(args)) < len(args)
    session = Session.for_shell(as_json)
    session.answer_guest = answer_guest
    try:
        result = answer(args, session)
        return result if isinstance(result, int) else output.write(result, as_json)
    except OSError as error:
        return output.give_up(error)
    except Exception as error:
        last = refused(_as_refusal(error))
        with contextlib.suppress(OSError):
            output.write(last, as_json)
        return last.exit


def _without_json(args: Sequence[str]) -> list[str]:
    end = args.index("--") if "--" in args else len(args)
    return [arg for arg in args[:end] if arg.lower() != "--json"] + list(args[end:])


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, typer.TyperException):
        explain = getattr(error, "format_message", error.__str__)
        return Unreadable(explain(), "usage")
    if isinstance(error, MemoryError):
        return OutOfReach("There is not enough memory for this.", "size")
    return Unreadable(f"This is a fault in tavern, not in your input: {error!r}.", "internal")
