"""`Notation`: a game's verbs, which turn words into its actions and back."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Generic, NamedTuple, TypeVar

from tavern_cli.core.actions import Ante
from tavern_cli.core.prose import plain_verb, quoted, spaced
from tavern_cli.core.reading.numbers import read_coins
from tavern_cli.core.reading.words import straighten
from tavern_cli.core.refusals import Unreadable

A = TypeVar("A")
_LONGEST_PHRASE = 6
_IRREGULAR = """bets=bet deals=dealt draws=drew flips=flipped gives=gave goes=went holds=held is=was
    keeps=kept lays=laid leads=led leaves=left lends=lent pays=paid repays=repaid says=said sets=set
    swaps=swapped wins=won writes=wrote"""
_PAST = dict(pair.split("=") for pair in _IRREGULAR.split())
_IDLE = re.compile(r"(?i)\b(?:the|at|tiles?|places?)\b|(?<![a-z])coins?\b")
_ARTICLE = re.compile(r"\ban?\s+(?=\S)")
_ALL_IN = re.compile(r"(?i)\ball ?in\b(?= *(?:[0-9]|$))")


@dataclass(frozen=True)
class Verb(Generic[A]):
    """One kind of action, as it is written.

    `usage` is the word, and then the `form` of what follows it. `value` reads that as the action's
    one field, and each field is written back. Where that will not do, there are `read` and `write`.
    `also` has other spellings: `keeps all=nothing` implies the rest of the line, and `=` lets the
    verb be left out. `as_told` has more, which no help lists.

    If the verb is `secret`, a refusal does not quote the line. One that `takes_coins` may have a
    unit. With `as_typed`, the reader gets the rest with its quotes and dashes, as a key needs.
    """

    usage: str
    kind: Callable[..., A]
    value: Callable[[str], object] | None = None
    read: Callable[[str], object] | None = None
    write: Callable[[A], object] | None = None
    also: tuple[str, ...] = ()
    as_told: tuple[str, ...] = ()
    secret: bool = False
    takes_coins: bool = False
    as_typed: bool = False

    @cached_property
    def word(self) -> str:
        return self.usage.partition(" ")[0]

    @property
    def form(self) -> str:
        return self.usage.partition(" ")[2]

    @property
    def is_free(self) -> bool:
        """Whether one example stands for all, among the legal actions."""
        return self.form in ("TEXT", "LINE", "KEY") or self.word in ("bets", "raises")

    @property
    def other_spellings(self) -> list[str]:
        return [spelling.partition("=")[0] for spelling in self.also if spelling != "="]

    def action(self, rest: str) -> object:
        """Words that add nothing are left out only if the rest cannot be read with them."""
        refusals = []
        for text in [rest] if self.as_typed else dict.fromkeys(_without_idle_words(rest)):
            try:
                if self.read:
                    return self.read(text)
                if self.value:
                    return self.kind(self.value(text))
                if text:
                    raise Unreadable(f"Nothing should follow the verb, but {quoted(text)} does.")
                return self.kind()
            except Unreadable as error:
                refusals.append(error)
        raise refusals[0]


class Aside(NamedTuple):
    """What tavern's account adds to an action, which must be true if it is typed back.

    The `pattern` ends a line, and captures a figure or a name. `truth` gives that for the game and
    the seat, once the action has been played.
    """

    pattern: str
    truth: Callable[[Any, str], object]


class Notation:
    """A game's verbs. The grammar, the help and the prompt's completions all come from here."""

    def __init__(self, *verbs: Verb[Any], asides: Sequence[Aside] = ()) -> None:
        self.verbs = {verb.word: verb for verb in verbs}
        self.asides = asides
        self.has_secrets = any(verb.secret for verb in verbs)
        self._by_kind = {verb.kind: verb for verb in verbs}

    @cached_property
    def phrases(self) -> dict[str, tuple[Verb[Any], str]]:
        """Each way to write a verb, with whatever else it says."""
        phrases = {word: (verb, "") for word, verb in self.verbs.items()}
        for verb in self.verbs.values():
            for spelling in (verb.word, *verb.also, *verb.as_told):
                phrase, _, implied = spelling.partition("=")
                phrases = dict.fromkeys(tenses(phrase), (verb, implied)) | phrases
        return phrases

    def verb_of(self, kind: type) -> Verb[Any]:
        return self._by_kind[kind]

    def split(self, words: str) -> tuple[Verb[Any], str] | None:
        """The verb that these words start with, and what follows it."""
        parts = _ALL_IN.sub("all-in", straighten(words)).split()
        for end in range(min(len(parts), _LONGEST_PHRASE), 0, -1):
            if meant := self.phrases.get(" ".join(parts[:end]).lower().rstrip(":.")):
                verb, implied = meant
                if verb.as_typed:
                    parts = [word for word in words.split() if straighten(word)]
                return verb, " ".join([implied, *parts[end:]]).strip()
        return None

    def write(self, action: object) -> str:
        verb = self._by_kind[type(action)]
        return f"{verb.word} {(verb.write or _fields_of)(action)}".rstrip()


def _fields_of(action: object) -> str:
    held = (value for value in vars(action).values() if value is not None)
    return spaced(spaced(value) if type(value) is tuple else value for value in held)


def optional(read: Callable[[str], object]) -> Callable[[str], object]:
    return lambda text: read(text) if text else None


ANTES = Verb("antes N", Ante, optional(partial(read_coins, what="An ante")), takes_coins=True)


def tenses(phrase: str) -> list[str]:
    """A verb as it is listed, as it is for you, and in the past.

    >>> tenses("goes all-in"), tenses("passes")
    (['goes all-in', 'go all-in', 'went all-in'], ['passes', 'pass', 'passed'])
    """
    verb, space, rest = phrase.partition(" ")
    if (stem := plain_verb(verb)) == verb:
        return [phrase]
    past = _PAST.get(verb) or f"{stem.removesuffix('e')}ed"
    return [phrase, stem + space + rest, past + space + rest]


def _without_idle_words(text: str) -> Iterator[str]:
    """The text, and then without the words that add nothing. `a` goes last, as it may be an ace."""
    yield text
    yield (plainer := " ".join(_IDLE.sub(" ", text).split()))
    yield _ARTICLE.sub("", plainer)
