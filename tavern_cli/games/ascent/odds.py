"""What the Monarch can guarantee in one challenge, against a hand that is not known."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb, prod

from tavern_cli.core.clock import Clock
from tavern_cli.core.money.ratios import Ratio
from tavern_cli.core.reading.cards import JOKER_RANK, RANKS, SUITS, Card
from tavern_cli.core.referee.refusals import illegal
from tavern_cli.games.ascent.calls import Balance, Hands, Pick, balance
from tavern_cli.games.ascent.rules import DICE, HIGHER, LOWER, MATCH, Order

_RELATIONS = (HIGHER, LOWER, MATCH)
_TOO_CLOSE = 1e-8  # the joker's odds are no finer than this


@dataclass(frozen=True)
class Unseen:
    """The cards that the Contender's hand of `holding` comes from, counted by value."""

    cards: Mapping[int, int]
    holding: int

    @property
    def drawable(self) -> int:
        return sum(self.cards[rank] for rank in RANKS)


@dataclass(frozen=True)
class Option:
    """Showing one value. For a joker, the call depends on the draw, and `play` is unused."""

    chance: Ratio
    call_higher: Ratio | Mapping[int, float]
    play: Mapping[int, Ratio] = field(default_factory=dict)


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
        from tavern_cli.games.ascent.joker import solve_joker  # brings in scipy

        solved = solve_joker(order, unseen.cards, unseen.holding, contender, clock)
        return Option(*solved)
    if unseen is None:
        solution = _dice_balance(shown, order)
    else:
        solution = balance(_card_hands(shown, order, unseen))
    picks = {v: Pick.of(order.relation(shown, v)) for v in sorted(contender) if v != JOKER_RANK}
    if unseen is not None and JOKER_RANK in contender:
        held = Counter(order.relation(shown, v) for v in contender if v != JOKER_RANK)
        picks[JOKER_RANK] = _joker_pick(_by_relation(shown, order, unseen.cards), held)
    return Option(solution.value, solution.higher, solution.replies(picks) if picks else {})


def best_values(options: Mapping[int, Option]) -> list[int]:
    top = max(option.chance for option in options.values())
    rough = any(isinstance(option.chance, float) for option in options.values())
    return [value for value, o in options.items() if top - o.chance <= _TOO_CLOSE * rough]


def before_rolling(order: Order) -> Fraction:
    """The Monarch's chance in King's Ascent, showing the best of three dice yet to be rolled."""
    chances = sorted(_dice_balance(value, order).value for value in range(1, order.top + 1))
    dice = DICE.hand_size
    rolls = (chance * ((i + 1) ** dice - i**dice) for i, chance in enumerate(chances))
    return sum(rolls, Fraction(0)) / int(order.top**dice)


def _by_relation(shown: int, order: Order, values: Mapping[int, int]) -> Counter[str]:
    relations: Counter[str] = Counter()
    for value in range(1, order.top + 1):
        relations[order.relation(shown, value)] += values[value]
    return relations


@cache
def _dice_balance(shown: int, order: Order) -> Balance:
    faces = _by_relation(shown, order, dict.fromkeys(range(1, order.top + 1), 1))
    rolls: Counter[frozenset[str]] = Counter()
    for roll in product(+faces, repeat=DICE.hand_size):
        rolls[frozenset(roll)] += prod(faces[relation] for relation in roll)
    return balance([(Fraction(n, rolls.total()), [*map(Pick.of, r)]) for r, n in rolls.items()])


def _card_hands(shown: int, order: Order, unseen: Unseen) -> Hands:
    """Only the numbers of higher, lower and equal cards matter, and of jokers."""
    deck, jokers = _by_relation(shown, order, unseen.cards), unseen.cards[JOKER_RANK]
    hands: Counter[frozenset[Pick]] = Counter()
    for counts in product(range(unseen.holding + 1), repeat=len(_RELATIONS)):
        held = Counter(dict(zip(_RELATIONS, counts, strict=True)))
        jokers_held = unseen.holding - held.total()
        if jokers_held < 0:
            continue
        if ways := comb(jokers, jokers_held) * prod(comb(deck[r], held[r]) for r in _RELATIONS):
            picks = [Pick.of(relation) for relation in +held]
            picks += [_joker_pick(deck, held)] if jokers_held else []
            hands[frozenset(picks)] += ways
    return [(Fraction(ways, hands.total()), list(picks)) for picks, ways in hands.items()]


def _joker_pick(deck: Counter[str], held: Counter[str]) -> Pick:
    """The Contender's joker draws from what is in neither hand."""
    left = deck - held
    return Pick(*(1 - Fraction(left[wrong], left.total()) for wrong in (HIGHER, LOWER)))
