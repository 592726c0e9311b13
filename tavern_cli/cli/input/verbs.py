"""`App`: a Typer app whose verbs can ask for a finished value, such as the house rules in force.

A parameter that is `Annotated` with `Supplied(function)` gets what that function returns, and the
function's own parameters become the verb's. One of type `Request` gets the request.
"""

import inspect
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast

import typer
from typer.core import TyperArgument, TyperCommand

from tavern_cli.core.reading.numbers import counting
from tavern_cli.core.rules.rulebook import Rulebook
from .command_line import SortedWords, options_of
from .session import Request

Function = TypeVar("Function", bound=Callable[..., Any])
Words = list[str] | None
Completions = Callable[[], list[str]] | None


def option(
    shown: str, about: str, read: Callable[[str], Any] | None = None, tab: Completions = None
) -> Any:
    """`shown` is as in the help, such as `--pot COINS`. `tab` gives what Tab offers."""
    flag, _, metavar = shown.partition(" ")
    return typer.Option(flag, metavar=metavar or None, help=about, parser=read, autocompletion=tab)


def number(flag: str, least: int, most: int, about: str) -> Any:
    return option(f"{flag} N", about, counting(flag, least, most))


def argument(
    metavar: str, about: str, read: Callable[[str], Any] | None = None, tab: Completions = None
) -> Any:
    return typer.Argument(metavar=metavar, help=about, parser=read, autocompletion=tab)


class Supplied(NamedTuple):
    """Marks a parameter whose value is made from other options, by this function."""

    by: Callable[..., Any]


class Verb:
    """A command's function, with the `parameters` that somebody types, which are all Typer sees."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self.parameters = {each.name: each for each in _typed_parameters(function)}
        optional = (each for each in self.parameters.values() if each.default is not each.empty)
        self._defaults = {each.name: each.default for each in optional}

    def run(self, request: Request, typed: Mapping[str, object]) -> object:
        return _called(self._function, dict([(Request, request), *typed.items()]))

    def read(self, command: TyperCommand, words: SortedWords) -> dict[str, object] | None:
        """The values of a line that is well formed. Any other is for Typer, which says why.

        This only spares Typer's time, which is half of a batch's, and a third of a start-up.
        """
        values, arguments = dict(self._defaults), words.arguments
        for flag, equals, text in (word.partition("=") for word in words.options):
            param = options_of(command).get(flag)
            if param is None or param.is_flag == bool(equals):
                return None
            value = flag in param.opts if param.is_flag else self._read(param.name, text)
            values[param.name] = [*(values[param.name] or ()), value] if param.multiple else value
        for each in command.params:
            if isinstance(each, TyperArgument) and arguments and each.nargs == 1:
                values[each.name], arguments = self._read(each.name, arguments[0]), arguments[1:]
            elif isinstance(each, TyperArgument) and arguments:
                values[each.name], arguments = arguments, []
        return None if arguments or len(values) < len(self.parameters) else values

    def _read(self, name: str, text: str) -> object:
        return (self.parameters[name].annotation.__metadata__[0].parser or str)(text)


class App(typer.Typer):
    """One command, or with `about` a group of them. An example is without the word `tavern`."""

    def __init__(self, about: str = "", example: str = "") -> None:
        super().__init__(help=about or None, epilog=f"tavern {example}", add_completion=False)

    def verb(
        self, example: str, piped: str = "", name: str = "", cls: type[TyperCommand] | None = None
    ) -> Callable[[Function], Function]:
        """`piped` is a shell command that feeds the example."""

        def register(function: Function) -> Function:
            def call(ctx: typer.Context, **values: object) -> object:
                return verb.run(ctx.obj, values)

            context = inspect.signature(call).parameters["ctx"]
            verb = Verb(function)
            signature = inspect.Signature([context, *verb.parameters.values()])
            vars(call).update(__signature__=signature, verb=verb)
            call.__annotations__ = {}
            epilog = f"{piped} | tavern {example}" if piped else f"tavern {example}"
            about = inspect.getdoc(function)
            self.command(name or function.__name__, help=about, epilog=epilog, cls=cls)(call)
            return function

        return register


def game_app(book: Rulebook[Any], about: str, example: str) -> App:
    learn = f"To learn {book.title}, run `tavern rules {book.name}` or `tavern play {book.name}`."
    return App(f"{about}\n\n{learn}", example)


@cache
def _sources(function: Callable[..., Any]) -> dict[str, object]:
    """Where each parameter's value comes from: a `Supplied`, the `Request`, or its own name."""
    sources: dict[str, object] = {}
    for name, each in inspect.signature(function).parameters.items():
        mark = getattr(each.annotation, "__metadata__", [each.annotation])[0]
        sources[name] = mark if mark is Request or isinstance(mark, Supplied) else name
    return sources


def _typed_parameters(function: Callable[..., Any]) -> Iterator[inspect.Parameter]:
    """Arguments keep their order, and a verb's own options come before the shared ones."""
    for name, each in inspect.signature(function).parameters.items():
        if _sources(function)[name] == name:
            yield each.replace(kind=each.KEYWORD_ONLY)
    for source in _sources(function).values():
        yield from _typed_parameters(source.by) if isinstance(source, Supplied) else ()


def _called(function: Callable[..., Any], known: dict[object, object]) -> object:
    """`known` has the request, what was typed, and what each function has supplied so far."""
    values = {}
    for name, source in _sources(function).items():
        if source not in known:
            known[source] = _called(cast(Supplied, source).by, known)
        values[name] = known[source]
    return function(**values)
