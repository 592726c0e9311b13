"""Plays two hands out face up, with only the calls and picks secret."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tavern_cli.core.clock import Clock
from tavern_cli.core.prose import count
from tavern_cli.core.reading.cards import JOKER_RANK, RANKS, SUITS, without
from tavern_cli.core.refusals import Unreadable, illegal
from .calls import HALF, Pick, balance, guarantee
from .hidden_draw import HiddenDraw, balance_draws
from .odds import Deck
from .rules import DICE, Hand, Kind, Order, by_role, cards_of, check_table

Values = tuple[int, ...]
_NONE, _ALL = Fraction(0), Fraction(1)


class Plan(NamedTuple):
    """Best play once one value is shown. After a joker, how often to call higher is by its draw."""

    value: Fraction
    higher: Fraction | Mapping[int, Fraction]
    play: Mapping[int, Fraction]


class Solution(NamedTuple):
    """The plan for each value shown: for points, or `for_the_game`."""

    plans: Mapping[int, Plan]
    for_the_game: bool
    has_draws: bool
    challenges: int

    @property
    def is_certain(self) -> bool:
        """Whether the Monarch gets all that there is to get."""
        return self.value == (1 if self.for_the_game else self.challenges)

    @property
    def value(self) -> Fraction:
        return max(plan.value for plan in self.plans.values())

    @property
    def best(self) -> list[int]:
        return [shown for shown, plan in self.plans.items() if plan.value == self.value]


def solve_hands(
    kind: Kind, hands: tuple[Hand, Hand], deck: Deck, lead: int | None, order: Order, clock: Clock
) -> Solution:
    """The Monarch's hand is first. Dice are rolled afresh, so only one challenge is solved."""
    monarch, contender = hands
    check_table(kind, by_role(monarch, contender), {}, deck.jokers, deck.seen)
    mine, theirs = [piece.value for piece in monarch], [piece.value for piece in contender]
    if len(mine) != len(theirs):
        raise Unreadable(f"The hands must be of one size, not {len(mine)} and {len(theirs)}.")
    stock: Values = ()
    if draws := (mine + theirs).count(JOKER_RANK):
        gone = Counter(card.rank for card in cards_of([*monarch, *contender, *deck.seen]))
        stock = tuple(rank for rank in RANKS for _ in range(len(SUITS) - gone[rank]))
        if len(stock) < draws:
            raise illegal("deck", f"Too few cards are left for {count(draws, 'joker')} to draw.")
    plans = solve(mine, theirs, order, lead, clock, stock, one_challenge=kind is DICE)
    return Solution(plans, lead is not None, draws > 0, 1 if kind is DICE else len(mine))


def solve(
    monarch: Sequence[int],
    contender: Sequence[int],
    order: Order,
    lead: int | None,
    clock: Clock,
    stock: Values = (),
    *,
    one_challenge: bool = False,
) -> dict[int, Plan]:
    """The plan for each value shown: for points, or with the Monarch's `lead` for the game.

    `stock` has the cards that jokers draw from.
    """
    game = _Endgame(order, clock, one_challenge)
    state = _State(tuple(sorted(monarch)), tuple(sorted(contender)), lead, stock)
    return {shown: game.plan(state, shown) for shown in sorted(set(monarch))}


class _State(NamedTuple):
    mine: Values
    theirs: Values
    lead: int | None
    stock: Values


class _Endgame:
    def __init__(self, order: Order, clock: Clock, one_challenge: bool) -> None:
        self._order, self._clock, self._one_challenge = order, clock, one_challenge
        self._values: dict[_State, Fraction] = {}
        self._stakes: dict[_State, tuple[Fraction, Fraction]] = {}

    def plan(self, state: _State, shown: int) -> Plan:
        if shown == JOKER_RANK:
            value, higher, play = self._show_joker(state)
            return Plan(value, higher, dict(zip(dict.fromkeys(state.theirs), play, strict=True)))
        offered = self._picks(state, shown, shown, state.stock)
        calls = balance([(_ALL, list(offered.values()))])
        return Plan(calls.value, calls.higher, calls.replies(offered))

    def _value(self, state: _State) -> Fraction:
        mine, _, lead, stock = state
        if lead is not None and abs(lead) > len(mine):  # it cannot be caught
            return _ALL if lead > 0 else _NONE
        if not mine:
            return _NONE if lead is None else HALF
        if (best := self._values.get(state)) is None:
            self._clock.check()
            best = _NONE
            for shown in dict.fromkeys(mine):
                if shown == JOKER_RANK:
                    best = max(best, self._show_joker(state).value)
                else:
                    best = max(best, guarantee(self._picks(state, shown, shown, stock).values()))
                if lead is not None and best == _ALL:
                    break
            self._values[state] = best
        return best

    def _show_joker(self, state: _State) -> HiddenDraw:
        deck = Counter(state.stock)
        picks = {
            drawn: tuple(
                self._picks(state, JOKER_RANK, drawn, without(state.stock, drawn)).values()
            )
            for drawn in deck
        }
        return balance_draws(deck, picks)

    def _picks(self, state: _State, shown: int, standing: int, stock: Values) -> dict[int, Pick]:
        """What the Monarch gets against each pick, having shown what stands for that value."""
        mine, relation, picks = without(state.mine, shown), self._order.relation, {}
        for played in dict.fromkeys(state.theirs):
            theirs = without(state.theirs, played)
            if played != JOKER_RANK:
                stakes = self._at_stake(mine, theirs, state.lead, stock)
                picks[played] = Pick.of(relation(standing, played), *stakes)
                continue
            # Unless another joker is still to draw, only how the card stands matters.
            alike: dict[object, list[int]] = defaultdict(list)
            for drawn in stock:
                matters = drawn if JOKER_RANK in mine + theirs else relation(standing, drawn)
                alike[matters].append(drawn)
            lower = higher = _NONE
            for drawn, *others in alike.values():
                stakes = self._at_stake(mine, theirs, state.lead, without(stock, drawn))
                pick, cards = Pick.of(relation(standing, drawn), *stakes), 1 + len(others)
                lower, higher = lower + cards * pick.if_lower, higher + cards * pick.if_higher
            picks[played] = Pick(lower / len(stock), higher / len(stock))
        return picks

    def _at_stake(
        self, mine: Values, theirs: Values, lead: int | None, stock: Values
    ) -> tuple[Fraction, Fraction]:
        """What the Monarch has on winning and on losing a challenge that leaves these hands."""
        if self._one_challenge:
            mine = theirs = ()
        key = _State(mine, theirs, lead, stock if JOKER_RANK in mine + theirs else ())
        if (stakes := self._stakes.get(key)) is None:
            # The Contender is the next Monarch.
            hands = (theirs, mine) if key.stock else _in_order(theirs, mine, self._order.top)
            if lead is None:
                lost = len(mine) - self._value(_State(*hands, None, key.stock))
                stakes = lost + 1, lost
            else:
                won, lost = (1 - self._value(_State(*hands, -lead - s, key.stock)) for s in (1, -1))
                stakes = won, lost
            self._stakes[key] = stakes
        return stakes


def _in_order(mine: Values, theirs: Values, top: int) -> tuple[Values, Values]:
    """The simplest hands in the same order. Neighbours within one hand become equal."""
    ends_meet = (1 in mine and top in theirs) or (top in mine and 1 in theirs)
    ends = (1, top) if ends_meet else ()
    names: dict[int, int] = {}
    name, previous = 0, None
    for value in sorted({*mine, *theirs}):
        holders = value in mine, value in theirs
        stands_alone = all(holders) or value in ends
        if stands_alone or holders != previous:
            name += 1
        names[value], previous = name, None if stands_alone else holders
    if ends_meet:
        names[top] = top
    elif name == top:  # the new names must not wrap by accident
        return mine, theirs
    return tuple(names[v] for v in mine), tuple(names[v] for v in theirs)
