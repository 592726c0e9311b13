"""Turns plain functions into commands that share their options, help and refusals."""

import inspect
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Any, TypeVar

import typer
from typer.core import TyperCommand, TyperGroup

from tavern_cli.core.prose import listed
from tavern_cli.core.refusals import Refusal, Unreadable
from tavern_cli.core.rulebook import Rulebook
from tavern_cli.core.text import one_of
from tavern_cli.terminal.answers import Answer, Stream, refused
from tavern_cli.terminal.request import Request

Function = TypeVar("Function", bound=Callable[..., Answer | Stream])
DEFAULT_SECONDS = 60.0
_SEAT_OPTIONS = ("--player", "--hand")
_SEAT_MARK = "\0"


def option(name: str, metavar: str, about: str) -> Any:
    return typer.Option(name, metavar=metavar, help=about, show_default=False)


def flag(name: str, about: str) -> Any:
    return typer.Option(name, help=about, show_default=False)


def argument(metavar: str, about: str) -> Any:
    return typer.Argument(metavar=metavar, help=about, show_default=False)


def example_text(example: str, piped: str = "") -> str:
    return f"\b\nExample:\n  {piped and piped + ' | '}tavern {example}".rstrip()


class Menu(TyperGroup):
    """A group of commands, which keeps its help from guests and suggests the nearest name."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not args:
            if not ctx.obj.as_json:
                typer.echo(ctx.get_help())
            choices = listed(self.commands, "or")
            raise Unreadable(f"`{ctx.command_path}` needs one of {choices}.", "usage")
        for arg in args:
            if not arg.startswith("-"):
                break
            if arg.lower() in ctx.help_option_names or not arg.startswith("--"):
                _check_help_allowed(ctx)
        return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str, Any, list[str]]:
        name = one_of(args[0], self.commands, f"a command of `{ctx.command_path}`")
        return name, self.commands[name], args[1:]


class Verb(TyperCommand):
    """A command whose values arrive as typed.

    Our own readers parse them, with better messages. Leaving out Typer's conversion also
    leaves out pydantic, which is half of a Typer program's start-up.
    """

    context_class = Request
    function: Callable[..., Answer | Stream]
    owner: "Verbs"
    seconds: float

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        takes_seats = any(param.name == "seats" for param in self.params)
        typed = _seats_in_order(args) if takes_seats else list(args)
        given, extra, order = self.make_parser(ctx).parse_args(typed)
        if given.get("help"):
            _check_help_allowed(ctx)
            typer.echo(ctx.get_help())
            raise typer.Exit
        if extra:
            raise Unreadable(f"`{ctx.command_path}` does not expect {extra[0]!r}.", "usage")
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

    def invoke(self, ctx: Any) -> Answer | Stream:
        request: Request = ctx
        own = dict(request.params)
        request.rule_texts, request.house_path = own.pop("rule", ()), own.pop("house", None)
        request.set_time_limit(own.pop("time_limit"), self.seconds)
        del own["json"]
        own.pop("seat", None)
        try:
            if self.owner.book:
                request.take_up(self.owner.book, self.owner.games)
            result = self.function(request, **own)
        except Refusal as refusal:
            result = refused(refusal)
        finally:
            request.clock.stop()
        if isinstance(result, Stream):
            return replace(result, answers=map(request.signed, result.answers))
        return replace(request.signed(result), notes=tuple(request.clock.notes))


@dataclass(frozen=True)
class _Declared:
    function: Callable[..., Answer | Stream]
    name: str
    example: str
    piped: str
    seconds: float | None
    omit: str


class Verbs:
    """The verbs under one name. A single verb of that same name is the command itself."""

    def __init__(
        self,
        name: str,
        about: str = "",
        *,
        book: Rulebook | None = None,
        games: Collection[str] = (),
        takes_rules: bool = False,
    ) -> None:
        self.name, self.about, self.book, self.games = name, about, book, games
        self._takes_rules = takes_rules or book is not None
        self._declared: list[_Declared] = []

    def verb(
        self,
        example: str,
        *,
        name: str = "",
        piped: str = "",
        seconds: float | None = None,
        omit: str = "",
    ) -> Callable[[Function], Function]:
        """Declare a verb. One that can run long gives its default time limit in `seconds`.

        `piped` feeds the example, and `omit` names a parameter that only another game needs.
        """

        def declare(function: Function) -> Function:
            named = name or function.__name__
            self._declared.append(_Declared(function, named, example, piped, seconds, omit))
            return function

        return declare

    def command(self) -> Any:
        verbs = {declared.name: self._build(declared) for declared in self._declared}
        if self.name in verbs:
            return verbs[self.name]
        return Menu(
            name=self.name,
            commands=dict(verbs),
            help=self.about,
            epilog=example_text(f"{self.name} {self._declared[0].example}"),
            rich_markup_mode=None,
        )

    def _build(self, declared: _Declared) -> Verb:
        example = f"{self.name} {declared.example}"
        verb = _as_verb(declared.function, declared.name, example_text(example, declared.piped))
        verb.params = [param for param in verb.params if param.name != declared.omit]
        verb.function, verb.owner = declared.function, self
        verb.seconds = declared.seconds or DEFAULT_SECONDS
        shared = _shared_options(self._rule_help(), declared.seconds)
        if "seats" in inspect.signature(declared.function).parameters:
            verb.params.append(shared["seat"])
        if self._takes_rules:
            verb.params += [shared["rule"], shared["house"]]
        verb.params += [shared["time_limit"], shared["json"]]
        return verb

    def _rule_help(self) -> str:
        if self.book is None or not self.book.house_rules:
            return "Set a house rule."
        choices = "; ".join(f"{r.name}={'|'.join(r.values)}" for r in self.book.house_rules)
        return f"Set a house rule (the default is first): {choices}."


def _as_verb(function: Callable[..., object], name: str, epilog: str = "") -> Verb:
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(name, cls=Verb, epilog=epilog)(function)
    verb = typer.main.get_command(app)
    assert isinstance(verb, Verb)
    return verb


@cache
def _shared_options(rule_help: str, seconds: float | None) -> dict[str, Any]:
    default = "none" if seconds == float("inf") else f"{seconds or 0:g}"
    limit = option("--time-limit", "SECONDS", f"Give up after this long (default {default}).")
    limit.hidden = seconds is None  # every verb takes it, so a script can always pass it
    one_seat = typer.Option(*_SEAT_OPTIONS, metavar="NAME=...", help="Another way to give a seat.")

    def shared(
        seat: Annotated[list[str], one_seat],
        rule: Annotated[list[str], option("--rule", "NAME=VALUE", rule_help)],
        house: Annotated[str, option("--house", "FILE", "Read house rules from a TOML file.")],
        time_limit: Annotated[str, limit],
        json: Annotated[bool, flag("--json", "Answer with one line of JSON.")] = False,
    ) -> None: ...

    options = {param.name: param for param in _as_verb(shared, "shared").params}
    for param in options.values():
        param.required = False
    return options


def _seats_in_order(args: Sequence[str]) -> list[str]:
    """Turn `--player X` into a plain seat, so that both ways of writing one keep their order."""
    plain, remaining = [], iter(args)
    for arg in remaining:
        name, equals, value = arg.partition("=")
        if arg == "--":
            plain += [arg, *remaining]
        elif name.lower() not in _SEAT_OPTIONS:
            plain.append(arg)
        elif (seat := value if equals else next(remaining, None)) is None:
            raise Unreadable(f"{name} needs a seat, written NAME=...", "usage")
        else:
            plain.append(_SEAT_MARK + seat)
    return plain


def _check_help_allowed(ctx: Any) -> None:
    if ctx.obj.guest:
        raise Unreadable("Help cannot be asked for from a batch or a program.", "refused")
