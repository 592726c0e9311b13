"""The house rules and set-up in force: from the command line, a record or a house file."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from tavern_cli.core import limits
from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.words import look_up, normalise, one_of, straighten, unknown
from tavern_cli.core.refusals import Unreadable, usage
from .rulebook import HouseRule, Rulebook, RuleValues, Setting

T = TypeVar("T")
V = TypeVar("V")
AnyValues = Mapping[str, str | bool]
_MOST_DOTS = 100  # in a line; tomllib is quadratic in the parts of a dotted key


@dataclass(frozen=True)
class House(Generic[V]):
    """The house rules and set-up in force for one game.

    `agreed` is from the house file and the record, and `given`, from `--rule`, outranks it.
    `presumed` replaces the defaults, for a game from a program that plays otherwise. `headers` has
    the set-up as a record would write it.
    """

    book: Rulebook[V]
    agreed: RuleValues = field(default_factory=dict)
    setup: Mapping[str, Any] = field(default_factory=dict)
    given: RuleValues = field(default_factory=dict)
    presumed: RuleValues = field(default_factory=dict)
    headers: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def rules(self) -> dict[str, str]:
        return {**self.book.defaults, **self.presumed, **self.agreed, **self.given}

    @cached_property
    def variant(self) -> V:
        return self.book.variant(self.rules)

    @cached_property
    def open_changes(self) -> list[tuple[HouseRule, str, V]]:
        """Each single change to a rule that nobody has set, with the variant that it makes."""
        return [
            (rule, value, self.book.variant(self.rules | {rule.name: value}))
            for rule in self.book.house_rules
            if not self.is_set(rule.name)
            for value in rule.values
            if value != self.rules[rule.name]
        ]

    def is_set(self, rule: str) -> bool:
        return rule in self.agreed or rule in self.given

    def with_record_rules(self, rules: RuleValues) -> "House[V]":
        return replace(self, agreed={**self.agreed, **rules}) if rules else self

    def setting(self, setting: Setting[T], given: T | None = None) -> T:
        """What was given, else what the house file says, else the default."""
        return self.setup.get(setting.name, setting.default) if given is None else given


@cache
def default_house(book: Rulebook[V]) -> House[V]:
    """Kept, so that a batch works out its variants once."""
    return House(book)


def read_rules(book: Rulebook[Any], texts: Iterable[str]) -> dict[str, str]:
    """Read house rules written as `NAME=VALUE`."""
    rules: dict[str, str] = {}
    for text in texts:
        name, equals, value = text.partition("=")
        if not equals:
            raise usage(f"A house rule is written NAME=VALUE, not {quoted(text)}.")
        name, value = _read_rule(book, name, value)
        if rules.setdefault(name, value) != value:
            raise usage(f"The rule {name} is set to both {rules[name]} and {value}.")
    return rules


def as_typed(rules: AnyValues) -> list[str]:
    return [f"{name}={_as_word(value)}" for name, value in rules.items()]


def _as_word(value: object) -> str:
    """A value from a house file or a program, as it is written on the command line."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


def _read_rule(book: Rulebook[Any], name: str, value: str) -> tuple[str, str]:
    by_name = {rule.name: rule for rule in book.house_rules}
    hint = "" if by_name else "it has none"
    rule = look_up(name, by_name, f"a house rule of {book.title}", hint)
    return rule.name, one_of(value, rule.values, f"a value of the rule {rule.name}")


def read_house_file(text: str, book: Rulebook[V], games: Collection[str]) -> House[V]:
    """One game's table from a TOML file that has a table for each game."""
    import tomllib  # only those who have a house file wait for it

    if len(text) > limits.HOUSE_FILE_LENGTH:
        raise Unreadable("It is larger than the limit of 64 KiB.", "limit")
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > _MOST_DOTS and not line.lstrip().startswith("#"):
            raise Unreadable(f"It has more than {_MOST_DOTS} dots.", "limit").on_line(number)
    try:
        tables = tomllib.loads(straighten(text))
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"It is not TOML: {error}.") from None
    entries: dict[str, Any] = {}
    for name, table in tables.items():
        if not isinstance(table, dict):
            raise Unreadable(f"{quoted(name)} must stand under a game, such as [{book.name}].")
        if one_of(name.replace("_", "-"), games, "a game") == book.name:
            for key, value in table.items():
                if entries.setdefault(normalise(key).replace("_", "-"), value) != value:
                    raise Unreadable(f"{quoted(key)} is set twice.")
    return _read_table(entries, book)


def _read_table(entries: Mapping[str, Any], book: Rulebook[V]) -> House[V]:
    settings = {setting.name: setting for setting in book.settings}
    agreed, setup, headers = {}, {}, dict[str, str]()
    for key, value in entries.items():
        if not isinstance(value, str | int) or (isinstance(value, int) and value > 10**30):
            raise Unreadable(f"The value of {quoted(key)} must be a word or a whole number.")
        text = _as_word(value)
        if key in settings:
            setup[key], as_header = settings[key].read(text), settings[key].as_header
            header = as_header(setup[key]) if as_header else f"{key}: {text}"
            name, _, value = header.partition(": ")
            headers[name] = headers.get(name, value) if as_header else value
        elif key in book.defaults:
            agreed[key] = _read_rule(book, key, text)[1]
        else:
            known = [*book.defaults, *settings]
            raise unknown(key, f"a house rule or setting of {book.title}", known)
    return House(book, agreed, setup, headers=headers)
