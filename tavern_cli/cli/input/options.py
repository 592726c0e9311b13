"""The options that many commands share, and the example in a command's help."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Annotated, Any, TypeVar

import typer

from tavern_cli.core.money.pots import Bet
from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.numbers import read_call_coins, read_coins, read_seconds
from tavern_cli.core.refusals import Unreadable
from tavern_cli.core.rules.rulebook import Rulebook

T = TypeVar("T")
DEFAULT_SECONDS = 60.0

HouseOption = Annotated[
    str | None,
    typer.Option(
        "--house", metavar="FILE", help="Read your table's house rules from this TOML file."
    ),
]
TimeLimit = Annotated[
    float,
    typer.Option(parser=read_seconds, metavar="SECONDS", help="Give up after this many seconds."),
]
PotOption = Annotated[
    int, typer.Option(parser=read_coins, metavar="COINS", help="The coins at stake.")
]
BoardPot = Annotated[
    int | None,
    typer.Option(
        parser=read_coins,
        metavar="COINS",
        help="The coins in the pot (default: as the file says, or 0).",
    ),
]
BetPot = Annotated[
    int | None, typer.Option(parser=read_coins, metavar="COINS", help="The pot before your call.")
]
BetCall = Annotated[
    int | None,
    typer.Option(parser=read_call_coins, metavar="COINS", help="What it costs you to call."),
]


def bet_from(pot: int | None, call: int | None) -> Bet | None:
    if call is not None and pot is None:
        raise Unreadable("--call needs --pot, the coins that the call could win.", "usage")
    return None if pot is None else Bet(pot, call or 0)


def rule_option(book: Rulebook[Any]) -> Any:
    """`--rule`, with a game's house rules in its help."""
    choices = "; ".join(f"{rule.name}={'|'.join(rule.values)}" for rule in book.house_rules)
    explained = f": {choices}. The first is the default; `tavern rules {book.name}` explains them"
    about = f"Set a house rule{explained if choices else ', though this game has none'}."
    return typer.Option(
        "--rule", metavar="NAME=VALUE", help=about, autocompletion=lambda: book.choices
    )


def example(command: str, piped: str = "") -> str:
    """The epilog of a command's help. `piped` is a shell command that feeds the example."""
    return f"{piped} | tavern {command}" if piped else f"tavern {command}"


def game_app(book: Rulebook[Any], about: str, first_example: str) -> typer.Typer:
    return typer.Typer(
        help=(
            f"{about}\n\nTo learn {book.title}, run `tavern rules {book.name}` or "
            f"`tavern play {book.name}`."
        ),
        epilog=example(first_example),
        add_completion=False,
    )


class FlaglessWords:
    """The values that were typed without their flags, which stand in order for those options."""

    def __init__(self, words: Sequence[str] | None) -> None:
        self._words = deque(words or ())

    def given_or_next(self, given: T | None, read: Callable[[str], T]) -> T | None:
        return read(self._words.popleft()) if given is None and self._words else given

    def given_or_rest(self, given: T | None, read: Callable[[str], T]) -> T | None:
        """All the words that are left make one value."""
        if given is None and self._words:
            self._words = deque([" ".join(self._words)])
        return self.given_or_next(given, read)

    def needed(self, given: T | None, read: Callable[[str], T], flag: str) -> T:
        if (value := self.given_or_next(given, read)) is None:
            raise Unreadable(f"{flag} is missing.", "usage")
        return value

    def finish(self) -> None:
        if self._words:
            raise Unreadable(f"Nothing is left for {quoted(self._words[0])} to be.", "usage")
