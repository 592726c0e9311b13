"""Playing cards, and the one deck that they must come from."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from tavern_cli.core.prose import count, quoted
from tavern_cli.core.refusals import Unreadable, Violation
from .words import normalise, tight, unknown, words

T = TypeVar("T")
ACE, KING, JOKER_RANK = 1, 13, 14
RANKS = range(ACE, KING + 1)
SUITS = "cdhs"
JOKERS = 2
RANK_NAMES = dict(enumerate(["A", *map(str, range(2, 11)), "J", "Q", "K", "Jk"], ACE))
_IN_WORDS = "ace two three four five six seven eight nine ten jack queen king joker"
RANK_WORDS = dict(enumerate(_IN_WORDS.split(), ACE))

_RANK_OF = {name.lower(): rank for rank, name in [*RANK_NAMES.items(), *RANK_WORDS.items()]}
_RANK_OF["t"] = 10
_SUIT_OF = dict(zip("cdhs♣♦♥♠♧♢♡♤", SUITS * 3, strict=True)) | {"❤": "h"}
_SUIT_SIGNS = "".join(sign for sign in _SUIT_OF if sign not in SUITS)
# Unicode has a row of sixteen for each suit, with a knight between the jack and the queen.
_PICTURES = {
    chr(0x1F0A0 + 16 * row + rank + (rank > 11)): f" {RANK_NAMES[rank]}{suit} "
    for row, suit in enumerate("shdc")
    for rank in RANKS
} | dict.fromkeys("🂿🃏🃟", " Jk ")
_PLAINLY = str.maketrans(_PICTURES | dict.fromkeys("[](){}\"'", " "))
_RANK = "(?:10|[2-9atjqk])"
_WITH_SUITS = re.compile(f"(?i)joker|jk(?![{''.join(_SUIT_OF)}])|{_RANK}[{''.join(_SUIT_OF)}]")
_BARE_RANKS = re.compile(_RANK, re.IGNORECASE)


class Card(NamedTuple):
    """A playing card. The suit is empty for a joker, and where it was not given."""

    rank: int
    suit: str = ""

    def __str__(self) -> str:
        return RANK_NAMES[self.rank] + self.suit


JOKER = Card(JOKER_RANK)
DECK = (*(Card(rank, suit) for rank in RANKS for suit in SUITS), *[JOKER] * JOKERS)


def without(cards: tuple[T, ...], card: T) -> tuple[T, ...]:
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


def plural(rank: int) -> str:
    return RANK_WORDS[rank] + ("es" if rank == 6 else "s")


def read_card(word: str, *, needs_suit: bool = True) -> Card:
    """
    >>> [str(read_card(word)) for word in ("Th", "A♠", "joker")]
    ['10h', 'As', 'Jk']
    """
    plain = normalise(word)
    if plain in _RANK_OF:
        if needs_suit and _RANK_OF[plain] != JOKER_RANK:
            raise Unreadable(f"{quoted(word)} needs its suit: c, d, h or s.", "unknown-word")
        return Card(_RANK_OF[plain])
    rank, suit = _RANK_OF.get(plain[:-1], JOKER_RANK), _SUIT_OF.get(plain[-1:])
    if rank == JOKER_RANK or suit is None:
        known = [RANK_NAMES[r] + s for r in RANKS for s in SUITS] + ["Jk", "joker"]
        lettered = re.sub(f"[{_SUIT_SIGNS}]", lambda sign: _SUIT_OF[sign[0]], word)
        raise unknown(lettered, "a card", known, "write cards as As, 10h or Jk")
    return Card(rank, suit)


def read_cards(*texts: str) -> tuple[Card, ...]:
    return tuple(read_card(word) for word in card_words(*texts))


def card_words(*texts: str) -> Iterator[str]:
    """One word for each card, though they run together, stand in brackets or are pictures.

    >>> [*card_words("[Ks10♦] 🂮 A ♠ Jk:7")]
    ['Ks', '10♦', 'Ks', 'A♠', 'Jk:7']
    """
    plain = tight(" ".join(words(*texts)).translate(_PLAINLY), ":")
    for word in re.sub(f" ([{_SUIT_SIGNS}])", r"\1", plain).split():
        # Without suits, JK may be a joker, or a jack and a king.
        ways = [_WITH_SUITS] if "jk" in word.lower() else [_WITH_SUITS, _BARE_RANKS]
        runs = (way.findall(word) for way in ways)
        yield from next((cards for cards in runs if "".join(cards) == word), [word])


def deck_violations(cards: Iterable[Card], jokers: int = JOKERS) -> Iterator[Violation]:
    """What shows that the cards are not all from one deck."""
    named = Counter(cards)
    for card, times in named.items():
        if card.suit and times > 1:
            yield Violation("deck", f"{card} appears {times} times, but a deck has one.")
    for rank, times in Counter(card.rank for card in named.elements()).items():
        most = jokers if rank == JOKER_RANK else len(SUITS)
        if times > most:
            seen = count(times, RANK_WORDS[rank], plural(rank))
            yield Violation("deck", f"That makes {seen}, but the deck has {most or 'none'}.")


def in_secret(violations: Iterable[Violation]) -> Iterator[Violation]:
    """To name the card that appears too often would tell what somebody holds."""
    return (v.in_secret("With these, the cards cannot all be from one deck.") for v in violations)
