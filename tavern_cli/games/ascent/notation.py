"""Dice, cards, calls and scores, as people write them."""

from collections.abc import Sequence

from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.cards import JOKER, Card, card_words, read_card
from tavern_cli.core.reading.numbers import whole_number
from tavern_cli.core.reading.seats import WHOLE_NUMBER, check_player_count, read_seats
from tavern_cli.core.reading.words import look_up, tight, unquoted, words
from tavern_cli.core.refusals import Unreadable, usage
from .rules import DICE, HIGHER, LOWER, Hand, Kind, Piece, Relation

LONGEST_RACE = 100
_HIGHEST_SCORE = 10**9


def read_hand(kind: Kind, *texts: str) -> Hand:
    text = tight(" ".join(map(unquoted, texts)), ":")
    return tuple(_read_piece(kind, word) for word in (words if kind is DICE else card_words)(text))


def read_pick(kind: Kind, text: str) -> Piece:
    pieces = read_hand(kind, text)
    if len(pieces) != 1:
        raise Unreadable(f"Name one {kind.noun}, not {quoted(text)}.")
    return pieces[0]


def _read_piece(kind: Kind, word: str) -> Piece:
    if kind is DICE:
        value = whole_number(word, "A twelve-sided die", 1, DICE.top)
        return Piece(str(value), Card(value))
    cards = [read_card(part, needs_suit=False) for part in word.split(":")]
    if any(card != JOKER for card in cards[:-1]):
        raise Unreadable(f"In {quoted(word)} only a joker can draw a card, as in Jk:7.")
    return Piece(":".join(map(str, cards)), cards[0], tuple(cards[1:]))


def read_call(text: str) -> Relation:
    return look_up(text, {"higher": HIGHER, "lower": LOWER, "high": HIGHER, "low": LOWER}, "a call")


def read_score(text: str) -> int:
    return whole_number(text.rstrip(","), "A score", 0, _HIGHEST_SCORE)


def read_scores(text: str) -> list[int]:
    scores = [read_score(word) for word in words(text)]
    check_player_count(len(scores))
    return scores


def read_seat_scores(seats: Sequence[str]) -> dict[str, int]:
    return {name: read_score(text) for name, text in read_seats(seats, WHOLE_NUMBER).items()}


def read_lead(text: str) -> int:
    """How far the Monarch is ahead."""
    scores = read_scores(text)
    if len(scores) != 2:
        raise usage("--scores takes two scores, the Monarch's first, as in 4,4.")
    return scores[0] - scores[1]


def read_target(text: str) -> int:
    return whole_number(text, "The score to reach", 1, LONGEST_RACE)


def read_challenge(text: str) -> bool:
    """Whether challenges are free."""
    return look_up(text, {"free": True, "left": False}, "a way to challenge")
