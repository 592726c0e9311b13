"""Parses a command line, on Typer's parser, and calls the verb that it names."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import Any, NoReturn

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from tavern_cli.core.prose import listed, quoted
from tavern_cli.core.reading.words import one_of
from tavern_cli.core.referee.refusals import Refusal, Unreadable
from tavern_cli.core.referee.rulebook import Rulebook
from tavern_cli.terminal.answers import Answer, Stream, refused
from tavern_cli.terminal.request import Request

SEAT_OPTIONS = ("--player", "--hand")
_SEAT_MARK = "\0"


class Menu(TyperGroup):
    """A group of commands, which keeps its help from guests and suggests the nearest name."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.args = args
        return args

    def invoke(self, ctx: Any) -> Any:
        if not ctx.args:
            if not ctx.obj.as_json:
                typer.echo(ctx.get_help())
            choices = listed(self.commands, "or")
            raise Unreadable(f"`{ctx.command_path}` needs one of {choices}.", "usage")
        first, *rest = ctx.args
        if first.lower() in (*ctx.help_option_names, "help"):
            _show_help(ctx)
        if first.startswith("--"):
            raise Unreadable(f"Name a command before {quoted(first)}.", "usage")
        name = one_of(first, self.commands, f"a command of `{ctx.command_path}`")
        command = self.load(name, ctx)
        with command.make_context(name, rest, parent=ctx) as inner:
            return command.invoke(inner)

    def load(self, name: str, ctx: Any) -> Any:
        return self.commands[name]


class Verb(TyperCommand):
    """A command whose values arrive as typed.

    Our own readers parse them, with better messages. Leaving out Typer's conversion also
    leaves out pydantic, which is half of a Typer program's start-up.
    """

    context_class = Request
    function: Callable[..., Answer | Stream]
    book: Rulebook | None
    games: Collection[str]
    seconds: float
    _parser: Any = None

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        takes_seats = any(param.name == "seats" for param in self.params)
        typed = _seats_in_order(args) if takes_seats else list(args)
        self._parser = self._parser or self.make_parser(ctx)  # made once, for `batch`
        given, extra, order = self._parser.parse_args(typed)
        if given.get("help"):
            _show_help(ctx)
        if extra:
            raise Unreadable(f"`{ctx.command_path}` does not expect {quoted(extra[0])}.", "usage")
        for param, times in Counter(order).items():
            if times > 1 and not param.multiple and not getattr(param, "is_flag", False):
                raise Unreadable(f"{param.opts[0]} is given twice, but takes one value.", "usage")
        for param in self.params:
            assert param.name is not None
            value = given.get(param.name)
            if value in (None, ()) and param.required:
                what = param.metavar if param.param_type_name == "argument" else param.opts[0]
                raise Unreadable(f"`{ctx.command_path}` needs {what}.", "usage")
            if param.multiple or param.nargs == -1:
                value = [item.removeprefix(_SEAT_MARK) for item in value or ()]
            ctx.params[param.name] = param.default if value is None else value
        return []

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(metavar for metavar, _ in self._arguments())]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """As Typer does it, but without Python's names for the arguments' types."""
        options = [
            p.get_help_record(ctx) for p in self.get_params(ctx) if isinstance(p, TyperOption)
        ]
        for title, rows in (
            ("Arguments", self._arguments()),
            ("Options", [*filter(None, options)]),
        ):
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)

    def _arguments(self) -> list[tuple[str, str]]:
        return [
            (p.metavar or "", p.help or "") for p in self.params if isinstance(p, TyperArgument)
        ]

    def invoke(self, ctx: Any) -> Answer | Stream:
        request: Request = ctx
        own = dict(request.params)
        request.rule_texts, request.house_path = own.pop("rule", ()), own.pop("house", None)
        request.set_time_limit(own.pop("time_limit"), self.seconds)
        del own["json"]
        own.pop("seat", None)
        try:
            if self.book:
                request.take_up(self.book, self.games)
            result = self.function(request, **own)
        except Refusal as refusal:
            result = refused(refusal)
        finally:
            request.clock.stop()
        if isinstance(result, Stream):
            return replace(result, answers=map(request.signed, result.answers))
        return replace(request.signed(result), notes=tuple(request.clock.notes))


def _seats_in_order(args: Sequence[str]) -> list[str]:
    """Turn `--player X` into a plain seat, so that both ways of writing one keep their order."""
    plain, remaining = [], iter(args)
    for arg in remaining:
        name, equals, value = arg.partition("=")
        if arg == "--":
            plain += [arg, *remaining]
        elif name.lower() not in SEAT_OPTIONS:
            plain.append(arg)
        elif (seat := value if equals else next(remaining, None)) is None:
            raise Unreadable(f"{name} needs a seat, written NAME=...", "usage")
        else:
            plain.append(_SEAT_MARK + seat)
    return plain


def _show_help(ctx: Any) -> NoReturn:
    if ctx.obj.guest:
        raise Unreadable("Help cannot be asked for from a batch or a program.", "refused")
    typer.echo(ctx.get_help())
    raise typer.Exit
