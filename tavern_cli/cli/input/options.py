"""The options that many verbs share."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Annotated, Any, TypeVar

from tavern_cli.core.clock import Clock
from tavern_cli.core.money.pots import Bet
from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.numbers import read_call_coins, read_coins, read_seconds
from tavern_cli.core.refusals import usage
from tavern_cli.core.rules.house import House
from tavern_cli.core.rules.rulebook import Rulebook
from .session import Request
from .verbs import Supplied, Words, option

T = TypeVar("T")


def pot_option(about: str) -> Any:
    return option("--pot COINS", about, read_coins)


def seconds(about: str = "Give up after this many seconds.") -> Any:
    return option("--time-limit SECONDS", about, read_seconds)


_HOUSE = "Read your table's house rules from this TOML file."
HouseFile = Annotated[str | None, option("--house FILE", _HOUSE)]
PotBefore = Annotated[int | None, pot_option("The pot before your call.")]
Call = Annotated[int | None, option("--call COINS", "What it costs you to call.", read_call_coins)]
AtStake = Annotated[int, pot_option("The coins at stake.")]
BoardPot = Annotated[int | None, pot_option("The pot (default: as the file says, or 0).")]


def house_of(book: Rulebook[Any]) -> Supplied:
    """The house rules in force, from `--rule` and the house file. The answer will name them."""
    choices = "; ".join(f"{rule.name}={'|'.join(rule.values)}" for rule in book.house_rules)
    explained = f": {choices}. The first is the default; `tavern rules {book.name}` explains them"
    about = f"Set a house rule{explained if choices else ', though this game has none'}."
    rule = option("--rule NAME=VALUE", about, tab=lambda: book.choices)

    def house(
        request: Request, rules: Annotated[Words, rule] = None, house_file: HouseFile = None
    ) -> House[Any]:
        return request.load_house(book, rules, house_file)

    return Supplied(house)


def time_limit(usual: float, about: str = "") -> Supplied:
    """The request's clock, limited as `--time-limit` says."""
    about = about or f"Give up after this many seconds (default {usual:g})."

    def clock(request: Request, limit: Annotated[float | None, seconds(about)] = None) -> Clock:
        request.clock.limit_to(limit or usual)
        request.clock.is_chosen |= limit is not None
        return request.clock

    return Supplied(clock)


def _bet(pot: PotBefore = None, call: Call = None) -> Bet | None:
    if call is not None and pot is None:
        raise usage("--call needs --pot, the coins that the call could win.")
    return None if pot is None else Bet(pot, call or 0)


Timed = Annotated[Clock, time_limit(60)]
Priced = Annotated[Bet | None, Supplied(_bet)]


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
            raise usage(f"{flag} is missing.")
        return value

    def finish(self) -> None:
        if self._words:
            raise usage(f"Nothing is left for {quoted(self._words[0])} to be.")
