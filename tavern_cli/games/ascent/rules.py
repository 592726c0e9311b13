"""Hands, challenges, who scores in one, and who may be challenged."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeVar

from tavern_cli.core.money.pots import award
from tavern_cli.core.prose import count, who
from tavern_cli.core.reading.cards import JOKER_RANK, KING, RANK_NAMES, Card, deck_violations
from tavern_cli.core.refusals import Source, Unreadable, Violation, forbid
from tavern_cli.core.rules.disputes import Gist
from tavern_cli.core.rules.rulebook import Ground, RuleValues, house_rule, ruling, those_that_hold

T = TypeVar("T")


class Relation(StrEnum):
    """How a pick stands to what is shown. The Monarch calls one of the first two."""

    HIGHER = "higher"
    LOWER = "lower"
    MATCH = "match"


class Role(StrEnum):
    """One of the two parts in a challenge."""

    MONARCH = "monarch"
    CONTENDER = "contender"


HIGHER, LOWER, MATCH = Relation
MONARCH, CONTENDER = Role


@dataclass(frozen=True)
class Kind:
    """What the hands are made of. Values run from 1 to `top`."""

    noun: str
    plural: str
    top: int
    hand_size: int

    def label(self, value: int) -> str:
        return RANK_NAMES[value] if self is CARDS else str(value)


DICE = Kind("die", "dice", 12, 3)
CARDS = Kind("card", "cards", KING, 7)
MOST_CARD_PLAYERS = 7


@dataclass(frozen=True)
class Order:
    """What is higher than what, which is all that a house rule can change in these games.

    If it `wraps`, the top value is lower than a shown 1, and 1 is higher than a shown top.
    """

    top: int
    wraps: bool

    @classmethod
    def of_dice(cls, rules: RuleValues) -> "Order":
        return cls(DICE.top, wraps=rules["wrap"] == "on")

    @classmethod
    def of_cards(cls, rules: RuleValues) -> "Order":
        return cls(CARDS.top, wraps=True)

    def relation(self, shown: int, played: int) -> Relation:
        if shown == played:
            return MATCH
        turned = self.wraps and {shown, played} == {1, self.top}
        return HIGHER if (played > shown) != turned else LOWER


@dataclass(frozen=True)
class Piece:
    """A card, or a die (a card without a suit). A joker may come with what it drew."""

    name: str
    card: Card
    drawn: tuple[Card, ...] = ()

    def __str__(self) -> str:
        return self.name

    @property
    def value(self) -> int:
        """JOKER_RANK for a joker whose draw is not known."""
        return (self.card, *self.drawn)[-1].rank

    @property
    def seen_as(self) -> str:
        """Its name, without what a joker drew."""
        return self.name.partition(":")[0]

    @property
    def undrawn(self) -> "Piece":
        return Piece(self.seen_as, self.card)

    def could_be(self, other: "Piece") -> bool:
        mine, theirs = self.card, other.card
        return mine.rank == theirs.rank and (mine == theirs or not (mine.suit and theirs.suit))


Hand = Sequence[Piece]


class Challenge(NamedTuple):
    """One finished challenge: what was shown, played and called."""

    shown: Piece
    played: Piece
    call: Relation
    relation: Relation

    @property
    def winner(self) -> Role:
        return MONARCH if self.relation in (self.call, MATCH) else CONTENDER

    def grounds(self, kind: Kind) -> list[Ground]:
        ends_meet = {self.shown.value, self.played.value} == {1, kind.top}
        # The sheet compares by a Contender's draw, but says nothing of a second, nor of the ends.
        drawn = self.played.drawn
        wraps = kind is DICE and ends_meet
        is_ruled = self.shown.drawn or len(drawn) > 1 or (drawn and ends_meet)
        return those_that_hold({house_rule("wrapping"): wraps, ruling("jokers"): is_ruled})


def judge(shown: Piece, played: Piece, call: Relation, order: Order) -> Challenge:
    return Challenge(shown, played, call, order.relation(shown.value, played.value))


def by_role(monarch: T | None, contender: T | None) -> dict[Role, T]:
    """What is known of each of the two."""
    known = {MONARCH: monarch, CONTENDER: contender}
    return {role: held for role, held in known.items() if held is not None}


def require_draw(piece: Piece) -> Piece:
    if piece.value == JOKER_RANK:
        raise Unreadable("A joker that is played needs the card that it drew, as in Jk:7.")
    return piece


def find(hand: Hand, piece: Piece) -> Piece | None:
    """The held piece that a pick means. Either of them may lack its suit."""
    fitting = [held for held in hand if held.could_be(piece)]
    return min(fitting, key=lambda held: held.card != piece.card, default=None)


def as_played(held: Piece, pick: Piece) -> Piece:
    """All that is known of a piece once it is picked: a suit, or a joker's draw, from either."""
    return Piece(pick.name, pick.card if pick.card.suit else held.card, pick.drawn or held.drawn)


def held_violations(owner: str, hand: Hand, piece: Piece) -> Iterator[Violation]:
    if find(hand, piece) is None:
        yield Violation("not-held", f"{who(owner, 'holds')} no {piece.seen_as}.")


def size_violations(kind: Kind, owner: str, size: int) -> Iterator[Violation]:
    least = kind.hand_size if kind is DICE else 1
    if not least <= size <= kind.hand_size:
        allowed = f"{least} to {kind.hand_size}" if least < kind.hand_size else least
        why = f"{owner} holds {count(size, kind.noun, kind.plural)}, but a hand has {allowed}."
        yield Violation("hand-size", why)


def cards_of(pieces: Iterable[Piece]) -> list[Card]:
    return [card for piece in pieces for card in (piece.card, *piece.drawn)]


def check_table(
    kind: Kind, hands: dict[Role, Hand], picks: dict[Role, Piece], jokers: int, seen: Hand = ()
) -> None:
    """Refuse hands, and picks from them, that cannot be. Either may be missing for a role."""
    violations: list[Violation] = []
    pieces = list(seen)
    for role in Role:
        hand, pick = hands.get(role), picks.get(role)
        pieces += hand or ()
        if pick and hand is None:
            pieces.append(pick)
        elif pick and hand is not None:
            violations += held_violations(f"The {role.title()}", hand, pick)
            if held := find(hand, pick):
                pieces[pieces.index(held)] = as_played(held, pick)
    for role, hand in hands.items():
        violations += size_violations(kind, f"The {role.title()}", len(hand))
    forbid([*violations, *(deck_violations(cards_of(pieces), jokers) if kind is CARDS else ())])


def player_violations(kind: Kind, players: int) -> Iterator[Violation]:
    if players < 2:
        yield Violation("players", f"A challenge needs two players, and there are {players}.")
    if kind is CARDS and players > MOST_CARD_PLAYERS:
        why = f"One deck serves {MOST_CARD_PLAYERS} players at most, not {players}."
        yield Violation("players", why, Source.RULING)


def challenge_grounds(monarch: str, scores: Mapping[str, int], free: bool) -> list[Ground]:
    own = scores[monarch]
    points = [*scores.values()]
    is_shared = points.count(own) > 1 and own == min(points) < max(points)
    return [ruling("a shared lowest score")] if free and is_shared else []


def may_challenge(monarch: str, scores: Mapping[str, int], free: bool) -> list[str]:
    """`scores` has everyone who can still play, clockwise."""
    seats = list(scores)
    if not free:
        return [seats[(seats.index(monarch) + 1) % len(seats)]]
    lowest = scores[monarch] == min(scores.values())
    return [n for n in seats if n != monarch and (lowest or scores[n] <= scores[monarch])]


class Settlement(NamedTuple):
    """One challenge, and each role's coins."""

    challenge: Challenge
    payouts: Mapping[str, int]


def settle(
    kind: Kind, shown: Piece, played: Piece, call: Relation, pot: int, jokers: int, order: Order
) -> Settlement:
    check_table(kind, {}, by_role(require_draw(shown), require_draw(played)), jokers)
    challenge = judge(shown, played, call, order)
    return Settlement(challenge, award(pot, tuple(Role), challenge.winner))


def gist(settlement: Settlement) -> Gist:
    winner = settlement.challenge.winner
    return Gist(winner, f"the {winner.title()} scores")
