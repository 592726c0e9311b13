"""What the Monarch can guarantee in one challenge, against a hand that is not known."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb, prod
from typing import NamedTuple

from tavern_cli.core.clock import Clock
from tavern_cli.core.money.ratios import Ratio
from tavern_cli.core.reading.cards import JOKER_RANK, RANKS, SUITS, Card
from tavern_cli.core.refusals import Unreadable, forbid, illegal, usage
from . import rules
from .calls import Balance, Hands, Pick, balance
from .rules import Hand, Kind, Order, Piece, Relation, Role

_TOO_CLOSE = 1e-8  # the joker's odds are no finer than this


class Unseen(NamedTuple):
    """The cards that the Contender's hand of `holding` comes from, counted by value."""

    cards: Mapping[int, int]
    holding: int

    @property
    def drawable(self) -> int:
        return sum(self.cards[rank] for rank in RANKS)


@dataclass(frozen=True)
class Option:
    """What comes of showing one value. For a joker, the call depends on the draw."""

    chance: Ratio
    call_higher: Ratio | Mapping[int, float]
    play: Mapping[int, Ratio] = field(default_factory=dict)


@dataclass(frozen=True)
class WholeGame:
    """How often the whole-game player of Queen's would put down each value.

    With the Monarch's hand, `call_higher` is as in an `Option`, for each value.
    """

    picks: Mapping[int, float]
    call_higher: Mapping[int, float | Mapping[int, float]] = field(default_factory=dict)


class Advice(NamedTuple):
    """Each value that the Monarch could show. With the Contender's hand, only the one shown."""

    options: Mapping[int, Option]
    holding: int
    contender: Ratio | None = None
    """The chance of the Contender's own hand, if it is given, against the Monarch's best calls."""
    whole_game: WholeGame | None = None

    @property
    def share(self) -> Ratio:
        """The chance of the side that asks."""
        return self.options[self.best[0]].chance if self.contender is None else self.contender

    @property
    def best(self) -> list[int]:
        chances = {value: option.chance for value, option in self.options.items()}
        rough = any(isinstance(chance, float) for chance in chances.values())
        top, slack = max(chances.values()), _TOO_CLOSE if rough else 0
        return [value for value, chance in chances.items() if top - chance <= slack]


class Deck(NamedTuple):
    """What is known of the cards outside the hands. `holding` is the Contender's hand size."""

    jokers: int = 0
    seen: Hand = ()
    holding: int | None = None


def advise(
    kind: Kind, hands: dict[Role, Hand], shown: Piece | None, deck: Deck, order: Order, clock: Clock
) -> Advice:
    """What to show and call from the Monarch's hand, or what to play from the Contender's."""
    picks = rules.by_role(shown, None)
    if shown is None and list(hands) != [rules.MONARCH]:
        raise usage("Give the Monarch's hand, or --shows with the --contender's hand.")
    if any(piece.drawn for held in (*hands.values(), picks.values()) for piece in held):
        raise Unreadable("The odds are from before a joker draws; write it as Jk.")
    rules.check_table(kind, hands, picks, deck.jokers, deck.seen)
    own, theirs = hands.get(rules.MONARCH, [*picks.values()]), hands.get(rules.CONTENDER, ())
    showable = sorted({piece.value for piece in picks.values() or own})
    unseen = _unseen_by(own, hands, deck, JOKER_RANK in showable) if kind is rules.CARDS else None
    values = [piece.value for piece in theirs]
    options = {value: option(value, order, unseen, clock, values) for value in showable}
    first = showable[0]
    own_chance = _own_chance(values, first, options[first], order, unseen) if theirs else None
    return Advice(options, unseen.holding if unseen else rules.DICE.hand_size, own_chance)


def _own_chance(
    hand: Sequence[int], shown: int, best: Option, order: Order, unseen: Unseen | None
) -> Ratio:
    """The chance of this hand's best value. Any joker draws from what is in neither hand."""
    calls = best.call_higher if isinstance(best.call_higher, Mapping) else {shown: best.call_higher}
    deck = Counter({rank: unseen.cards[rank] for rank in RANKS} if unseen else {}) - Counter(hand)

    def worths(value: int, cards: Counter[int]) -> list[tuple[int, Fraction]]:
        drawn = cards if value == JOKER_RANK else Counter([value])
        return [(rank, Fraction(n, drawn.total())) for rank, n in drawn.items()]

    def wins(worth: int, own: int) -> Ratio:
        miscalled = {rules.HIGHER: 1 - calls[worth], rules.LOWER: calls[worth]}
        return miscalled.get(order.relation(worth, own), 0)

    def chance(pick: int) -> Ratio:
        return sum(
            p * q * wins(worth, own)
            for worth, p in worths(shown, deck)
            for own, q in worths(pick, deck - Counter([worth] * (shown == JOKER_RANK)))
        )

    return max(map(chance, hand))


def _unseen_by(own: Hand, hands: Mapping[Role, Hand], deck: Deck, joker_held: bool) -> Unseen:
    held, theirs = hands.get(rules.MONARCH, ()), hands.get(rules.CONTENDER, ())
    if theirs and deck.holding not in (None, len(theirs)):
        raise Unreadable(f"--holding says {deck.holding}, but the Contender holds {len(theirs)}.")
    usual = len(theirs or held) or rules.CARDS.hand_size
    holding = usual if deck.holding is None else deck.holding
    forbid(rules.size_violations(rules.CARDS, "The Contender", holding))
    return unseen_cards(rules.cards_of([*own, *deck.seen]), deck.jokers, holding, joker_held)


def unseen_cards(known: Iterable[Card], jokers: int, holding: int, joker_held: bool) -> Unseen:
    cards = Counter(dict.fromkeys(RANKS, len(SUITS)) | {JOKER_RANK: jokers})
    cards.subtract(card.rank for card in known)
    unseen = Unseen(cards, holding)
    draws = joker_held + (cards[JOKER_RANK] > 0)
    if unseen.drawable < holding + draws - (draws > joker_held):
        why = f"Only {unseen.drawable} cards are left, too few for the Contender and any draws."
        raise illegal("deck", why)
    return unseen


def option(
    shown: int, order: Order, unseen: Unseen | None, clock: Clock, contender: Sequence[int] = ()
) -> Option:
    """`unseen` is None for dice. With the Contender's hand, it also says what to pick."""
    if unseen is not None and shown == JOKER_RANK:
        from .joker import solve_joker  # brings in scipy

        return Option(*solve_joker(order, unseen.cards, unseen.holding, contender, clock))
    solution = balance(_card_hands(shown, order, unseen)) if unseen else _dice_balance(shown, order)
    picks = {v: Pick.of(order.relation(shown, v)) for v in sorted(contender) if v != JOKER_RANK}
    if unseen is not None and JOKER_RANK in contender:
        held = Counter(order.relation(shown, v) for v in contender if v != JOKER_RANK)
        picks[JOKER_RANK] = _joker_pick(_by_relation(shown, order, unseen.cards), held)
    return Option(solution.value, solution.higher, solution.replies(picks) if picks else {})


@cache
def before_rolling(order: Order) -> Fraction:
    """The Monarch's chance in King's Ascent, showing the best of three dice yet to be rolled."""
    chances = sorted(_dice_balance(value, order).value for value in range(1, order.top + 1))
    dice = rules.DICE.hand_size
    rolls = (chance * ((i + 1) ** dice - i**dice) for i, chance in enumerate(chances))
    return sum(rolls, Fraction(0)) / int(order.top**dice)


def _by_relation(shown: int, order: Order, values: Mapping[int, int]) -> Counter[Relation]:
    relations: Counter[Relation] = Counter()
    for value in range(1, order.top + 1):
        relations[order.relation(shown, value)] += values[value]
    return relations


@cache
def _dice_balance(shown: int, order: Order) -> Balance:
    faces = _by_relation(shown, order, dict.fromkeys(range(1, order.top + 1), 1))
    rolls: Counter[frozenset[Relation]] = Counter()
    for roll in product(+faces, repeat=rules.DICE.hand_size):
        rolls[frozenset(roll)] += prod(faces[relation] for relation in roll)
    return balance([(Fraction(n, rolls.total()), [*map(Pick.of, r)]) for r, n in rolls.items()])


def _card_hands(shown: int, order: Order, unseen: Unseen) -> Hands:
    """Only the numbers of higher, lower and equal cards matter, and of jokers."""
    deck, jokers = _by_relation(shown, order, unseen.cards), unseen.cards[JOKER_RANK]
    hands: Counter[frozenset[Pick]] = Counter()
    for counts in product(range(unseen.holding + 1), repeat=len(Relation)):
        held = Counter(dict(zip(Relation, counts, strict=True)))
        jokers_held = unseen.holding - held.total()
        if jokers_held < 0:
            continue
        if ways := comb(jokers, jokers_held) * prod(comb(deck[r], held[r]) for r in Relation):
            picks = [Pick.of(relation) for relation in +held]
            picks += [_joker_pick(deck, held)] if jokers_held else []
            hands[frozenset(picks)] += ways
    return [(Fraction(ways, hands.total()), list(picks)) for picks, ways in hands.items()]


def _joker_pick(deck: Counter[Relation], held: Counter[Relation]) -> Pick:
    """The Contender's joker draws from what is in neither hand."""
    left = deck - held
    return Pick(*(1 - Fraction(left[wrong], left.total()) for wrong in (rules.HIGHER, rules.LOWER)))
