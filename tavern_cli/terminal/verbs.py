"""Turns plain functions into commands that share their options, help and refusals."""

import inspect
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, TypeVar

import typer

from tavern_cli.core.referee.rulebook import Rulebook
from tavern_cli.terminal.answers import Answer, Stream
from tavern_cli.terminal.parsing import SEAT_OPTIONS, Menu, Verb
from tavern_cli.terminal.request import Request

Function = TypeVar("Function", bound=Callable[..., Answer | Stream])
DEFAULT_SECONDS = 60.0


def option(name: str, metavar: str, about: str) -> Any:
    return typer.Option(name, metavar=metavar, help=about, show_default=False)


def flag(name: str, about: str) -> Any:
    return typer.Option(name, help=about, show_default=False)


def argument(metavar: str, about: str) -> Any:
    return typer.Argument(metavar=metavar, help=about, show_default=False)


def example_text(example: str, piped: str = "") -> str:
    return f"\b\nExample:\n  {piped and piped + ' | '}tavern {example}".rstrip()


@dataclass(frozen=True)
class _Declared:
    function: Callable[..., Answer | Stream]
    name: str
    example: str
    piped: str
    seconds: float | None
    omit: str
    takes_rules: bool


class Verbs:
    """The verbs under one name. A single verb of that same name is the command itself."""

    def __init__(
        self,
        name: str,
        about: str = "",
        *,
        book: Rulebook | None = None,
        games: Collection[str] = (),
    ) -> None:
        self.name, self.about, self.book, self.games = name, about, book, games
        self._declared: list[_Declared] = []

    def verb(
        self,
        example: str,
        *,
        name: str = "",
        piped: str = "",
        seconds: float | None = None,
        omit: str = "",
        takes_rules: bool = False,
    ) -> Callable[[Function], Function]:
        """Declare a verb. One that can run long gives its default time limit in `seconds`.

        `piped` feeds the example, and `omit` names a parameter that only another game needs.
        """

        def declare(function: Function) -> Function:
            named = name or function.__name__
            self._declared.append(
                _Declared(function, named, example, piped, seconds, omit, takes_rules)
            )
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
        function = _spread_out(declared.function)
        verb = _as_verb(function, declared.name, example_text(example, declared.piped))
        verb.params = [param for param in verb.params if param.name != declared.omit]
        verb.function, verb.book, verb.games = function, self.book, self.games
        verb.seconds = declared.seconds or DEFAULT_SECONDS
        shared = _shared_options(self._rule_help(), declared.seconds)
        if "seats" in inspect.signature(declared.function).parameters:
            verb.params.append(shared["seat"])
        if self.book or declared.takes_rules:
            verb.params += [shared["rule"], shared["house"]]
        verb.params += [shared["time_limit"], shared["json"]]
        return verb

    def _rule_help(self) -> str:
        if self.book is None or not self.book.house_rules:
            return "Set a house rule."
        choices = "; ".join(f"{r.name}={'|'.join(r.values)}" for r in self.book.house_rules)
        return f"Set a house rule (the default is first): {choices}."


def _spread_out(function: Callable[..., Answer | Stream]) -> Callable[..., Answer | Stream]:
    """Let verbs share options: a parameter `given` is a dataclass, whose fields they become."""
    request, *own = inspect.signature(function).parameters.values()
    if not own or own[0].name != "given":
        return function
    bundle = own.pop(0).annotation
    fields = inspect.signature(bundle).parameters

    def spread(request: Request, **values: Any) -> Answer | Stream:
        return function(request, bundle(**{name: values.pop(name) for name in fields}), **values)

    parameters = [request, *fields.values(), *own]
    vars(spread)["__signature__"] = inspect.Signature(parameters)
    spread.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    spread.__doc__ = function.__doc__
    return spread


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
    one_seat = typer.Option(*SEAT_OPTIONS, metavar="NAME=...", help="Another way to give a seat.")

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
