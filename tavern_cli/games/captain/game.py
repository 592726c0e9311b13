"""A game of Captain: the deal, the discards, the election, the gifts and the swaps."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import reduce
from itertools import combinations, product, starmap
from random import Random
from typing import assert_never

from tavern_cli.core.actions import Addressed, Did, DidUnseen, Frozen, left_to_chance, out_of_turn
from tavern_cli.core.game import Game, Outcome, Seat, Seats, Turn, View, cannot_say
from tavern_cli.core.money.ledger import Accounts
from tavern_cli.core.money.pots import check_coins
from tavern_cli.core.prose import count, listed, who, whom
from tavern_cli.core.reading.cards import DECK, JOKER, Card, deck_violations, in_secret, without
from tavern_cli.core.refusals import Illegal, Source, Unreadable, forbid, illegal
from tavern_cli.core.rules.disputes import Gist
from tavern_cli.core.rules.rulebook import Ground, Grounds, ruling
from . import rules, settle
from .rules import DEALT, MOST_DISCARDS, Cards, Swap, Variant
from .settle import CAPTAIN, CREW, Settlement
from .talk import talk_violations


class Stage(StrEnum):
    """The parts of a game, in order."""

    DEAL = "deal"
    DISCARDS = "discards"
    ELECTION = "election"
    GIFTS = "gifts"
    SWAPS = "swaps"


class WithCards(Frozen):
    """An action that names some cards."""

    cards: Cards


class Hold(WithCards):
    """Being dealt a hand."""


class Discard(WithCards):
    """Putting down up to two cards, face up."""


class Show(WithCards):
    """A final hand, in a record that skips to the showdown."""


class Draw(Frozen):
    """Replacing discards. Without `cards`, they are left to chance."""

    cards: Cards | None = None


class Pass(Frozen):
    """Keeping all at the discards, or declining a swap."""


class Say(Frozen):
    """Table talk."""

    speech: str


class Vote(Addressed):
    """A vote for a captain."""


class Lead(Frozen):
    """Being captain, by the table's word or by its votes."""


class Give(Addressed):
    """A gift to the captain, who need not be named."""

    cards: Cards


Action = Hold | Discard | Show | Draw | Pass | Say | Vote | Lead | Give | Swap


class AllDiscarded(Frozen):
    """The fact that the silence is over."""

    discards: Cards


Fact = Did[Action] | DidUnseen | AllDiscarded
_STAGE_OF: Mapping[type, Stage] = {
    Hold: Stage.DEAL,
    Discard: Stage.DISCARDS,
    Vote: Stage.ELECTION,
    Lead: Stage.ELECTION,
    Give: Stage.GIFTS,
    Swap: Stage.SWAPS,
}


class CaptainView(View):
    """This seat's hand, and what lies in the open. `final` has both hands, once they are final.

    `kept` is how many cards each of the crew had at the election, and `talk` the last that each
    said in it. With `is_swap_free`, the captain may swap any one card.
    """

    variant: Variant
    stage: Stage
    dealer: Seat
    stake: int
    kept: Mapping[Seat, int]
    to_draw: Mapping[Seat, int]
    discards: Cards
    talk: Mapping[Seat, str]
    votes: Mapping[Seat, Seat]
    captain: Seat
    is_swap_free: bool
    may_swap: bool
    hand: Cards
    final: Mapping[Seat, Cards]


class CaptainGame(Game[Variant, Action, CaptainView, Settlement]):
    """The hands, the discards, and who is still to act.

    Swaps are optional, so a game that was dealt ends only with its record. One that skips to the
    showdown ends once both hands are shown.
    """

    def __init__(self, seats: Seats, variant: Variant, stake: int, redraws: bool) -> None:
        super().__init__(seats, variant)
        forbid(rules.player_violations(len(self.players)))
        self.dealer, self.stake, self._redraws = seats.dealer, stake, redraws
        self._hands: dict[Seat, Cards] = {}
        self._shown: dict[Seat, Cards] = {}
        self._discards: Cards = ()
        self._to_discard = list(self.players)
        self._kept = dict.fromkeys(self.players, DEALT)
        self._to_draw: dict[Seat, int] = {}
        self._talk: dict[Seat, str] = {}
        self._votes: dict[Seat, Seat] = {}
        self._captain = ""
        self._to_give: list[Seat] = []
        self._dealer_may_swap = self._captain_may_swap = True
        self._is_swap_free = False
        self._swapped_away: list[Card] = []
        self._grounds: set[Ground] = set()

    @property
    def stage(self) -> Stage:
        if len(self._hands) <= len(self.players):
            return Stage.DEAL
        if self._to_discard:
            return Stage.DISCARDS
        if not self._captain:
            return Stage.ELECTION
        return Stage.GIFTS if self._to_give else Stage.SWAPS

    def ended_by(self) -> Grounds | None:
        return () if len(self._shown) == 2 else None

    def open_swaps(self) -> list[Seat]:
        """Who could still swap. While the dealer can, whether the captain can is a secret."""
        if self.stage is not Stage.SWAPS or not self._discards:
            return []
        has_a_swap = self._is_swap_free or JOKER in self._hands[self._captain]
        captain = [self._captain] * (self._captain_may_swap and has_a_swap)
        return [self.dealer] * self._dealer_may_swap + captain

    def _play(self, seat: Seat, action: Action) -> Sequence[Fact]:
        if isinstance(action, Pass) and self.stage is not Stage.SWAPS:
            action = Discard(())
        self._check_stage(seat, action)
        match action:
            case Hold(cards):
                self._hold(seat, cards)
            case Discard(cards):
                self._discard(seat, cards)
                ended = [] if self._to_discard else [AllDiscarded(self._discards)]
                return [Did(seat, action), *ended]
            case Draw(cards):
                self._draw(seat, cards)
            case Say(speech):
                self._say(seat, speech)
            case Vote(choice):
                return [Did(seat, action), *self._vote(seat, choice)]
            case Lead():
                self._check_may_elect(seat)
                self._elect(seat)
            case Give(taker, cards):
                self._give(seat, cards, taker)
            case Swap():
                self._swap(seat, action)
            case Pass():
                if seat != self._captain and not (seat == self.dealer and self._dealer_may_swap):
                    raise illegal("swap", f"{who(seat, 'has')} no swap to pass.")
                self._dealer_may_swap, self._captain_may_swap = False, seat == self.dealer
            case Show(cards):
                self._show(seat, cards)
            case _:
                assert_never(action)
        is_secret = isinstance(action, Hold | Draw | Give)
        return [DidUnseen(seat, type(action)) if is_secret else Did(seat, action)]

    def _check_stage(self, seat: Seat, action: Action) -> None:
        of_the_other_kind = self._hands if isinstance(action, Show) else self._shown
        if of_the_other_kind and not isinstance(action, Say):
            why = "A record has either the whole game, from 'holds', or only the two 'shows'."
            raise illegal("phase", why, Source.RULING)
        if isinstance(action, Give) and self._captain and seat not in self._to_give:
            why = "has already given a card" if seat in self.players else "is not of the crew"
            why = "is the captain" if seat == self._captain else why
            raise illegal("gift", f"{who(seat, why)}.")
        if (stage := _STAGE_OF.get(type(action), self.stage)) != self.stage:
            why = f"That belongs to the {stage}, but the game is at the {self.stage}."
            raise illegal("phase", why)

    def _check_deck(self, new: Cards) -> None:
        forbid(in_secret(deck_violations(sum(self._hands.values(), self._discards + new))))

    def _give_up(self, seat: Seat, cards: Cards) -> None:
        forbid(rules.held_violations(seat, self._hands[seat], cards))
        self._hands[seat] = reduce(without, cards, self._hands[seat])

    def _hold(self, seat: Seat, cards: Cards) -> None:
        if seat in self._hands:
            raise illegal("phase", f"{who(seat, 'has')} already been dealt a hand.")
        self._check_deck(cards)
        if seat == self.dealer:
            forbid(rules.dealer_violations(cards, len(self.players)))
        elif len(cards) != DEALT:
            raise illegal("hand-cards", f"{who(seat, 'is')} dealt {DEALT} cards, not {len(cards)}.")
        self._hands[seat] = cards

    def _show(self, seat: Seat, cards: Cards) -> None:
        if any((shower == self.dealer) == (seat == self.dealer) for shower in self._shown):
            raise illegal("phase", "That side has already shown its hand.", Source.RULING)
        forbid(deck_violations(sum(self._shown.values(), cards)))
        self._shown[seat] = cards
        self._captain = self._captain if seat == self.dealer else seat

    def _discard(self, seat: Seat, cards: Cards) -> None:
        if seat != self._to_discard[0]:
            raise out_of_turn(seat, whom(self._to_discard[0]))
        if len(cards) > MOST_DISCARDS:
            raise illegal("discard-count", f"{seat} may discard two cards, not {len(cards)}.")
        self._give_up(seat, cards)
        self._discards += cards
        if self._redraws and cards:
            self._to_draw[seat] = len(cards)
            self._grounds.add(ruling("redrawing"))
        else:
            self._kept[seat] -= len(cards)
        self._to_discard.pop(0)

    def _draw(self, seat: Seat, cards: Cards | None) -> None:
        if cards is None:
            raise Unreadable("Name the cards, or write 'nothing'.")
        if not self._redraws:
            why = "Discards are not replaced, unless the record says 'redraw: yes'."
            raise illegal("hand-cards", why, Source.RULING)
        if seat in self._to_discard or self._captain or seat not in self._hands:
            why = f"{seat} may draw only between discarding and the election."
            raise illegal("phase", why, Source.RULING)
        if len(cards) != (owed := self._to_draw.get(seat, 0)):
            why = f"{who(seat, 'has')} {count(owed, 'card')} to draw, not {len(cards)}."
            raise illegal("hand-cards", why, Source.RULING)
        self._check_deck(cards)
        self._hands[seat] += cards
        self._to_draw.pop(seat, None)

    def _say(self, seat: Seat, speech: str) -> None:
        if seat == self.dealer or not self._hands or self.stage is Stage.SWAPS:
            return
        if self.stage is Stage.DISCARDS:
            raise illegal("silence", f"{who(seat, 'speaks')} before the last player has discarded.")
        for broken in talk_violations(speech):
            is_ruled = self.stage is not Stage.ELECTION
            raise Illegal(replace(broken, source=Source.RULING) if is_ruled else broken)
        if self.stage is Stage.ELECTION:
            self._talk[seat] = speech

    def _check_may_elect(self, *seats: Seat) -> None:
        if self.dealer in seats:
            why = f"{self.dealer} is the dealer, and the captain is one of the crew."
            raise illegal("turn", why)
        if self._to_draw:
            why = f"The election must wait for {listed(self._to_draw)} to redraw."
            raise illegal("phase", why, Source.RULING)

    def _vote(self, seat: Seat, choice: Seat) -> list[Fact]:
        self._check_may_elect(seat, choice)
        if seat in self._votes:
            raise illegal("turn", f"{who(seat, 'has')} already voted.", Source.RULING)
        self._votes[seat] = choice
        votes = Counter(self._votes.values())
        leader = max(self.players, key=votes.__getitem__)
        if 2 * votes[leader] <= len(self.players) > len(self._votes):
            return []
        self._elect(leader)
        return [Did(leader, Lead())]

    def _elect(self, seat: Seat) -> None:
        self._captain, self._to_give = seat, [player for player in self.players if player != seat]

    def _give(self, seat: Seat, cards: Cards, taker: Seat) -> None:
        if taker not in ("", self._captain):
            why = f"{seat} must give to the captain, {self._captain}, not to {taker}."
            raise illegal("gift", why)
        if len(cards) != 1:
            raise illegal("gift", f"{seat} must give one card, not {len(cards)}.")
        self._give_up(seat, cards)
        self._hands[self._captain] += cards
        self._to_give.remove(seat)

    def _swap(self, seat: Seat, swap: Swap) -> None:
        """What rests on the hand is checked last, so that no other refusal tells of it."""
        is_captain = seat == self._captain
        if not is_captain and seat != self.dealer:
            raise illegal("swap", f"Only the dealer and the captain may swap, not {whom(seat)}.")
        if not is_captain and not self._dealer_may_swap:
            raise illegal("swap", "The dealer may swap only once, and before the captain.")
        if is_captain and not self._captain_may_swap:
            raise illegal("swap", f"{who(seat, 'has')} passed.")
        if is_captain and swap.gives != JOKER and not self._is_swap_free:
            why = f"{seat} may swap only a joker, or one card if the dealer's swap moved a joker."
            raise illegal("swap", why)
        if swap.takes not in self._discards:
            raise illegal("swap", f"{swap.takes} is not among the discards.")
        forbid(rules.held_violations(seat, self._hands[seat], [swap.gives]))
        self._hands[seat], self._discards = swap.apply(self._hands[seat], self._discards)
        if swap.takes in self._swapped_away:
            self._grounds.add(ruling("swapped cards"))
        if swap.gives == JOKER and JOKER in self._swapped_away:
            self._grounds.add(ruling("joker swaps"))
        self._swapped_away.append(swap.gives)
        self._dealer_may_swap = False
        stays_free = self._is_swap_free and swap.gives == JOKER
        self._is_swap_free = stays_free if is_captain else swap.moves_joker

    def turns(self) -> list[Turn]:
        draws = [Turn(seat, (Draw,)) for seat in self._to_draw]
        if self._shown:
            due = self.players if self.dealer in self._shown else [self.dealer]
            return [Turn(seat, (Show,)) for seat in due if len(self._shown) < 2]
        match self.stage:
            case Stage.DEAL:
                return [Turn(s, (Hold,)) for s in self.seats.everyone if s not in self._hands]
            case Stage.DISCARDS:
                first = self._to_discard[0]
                return [Turn(first, (Discard,)), *draws, Turn(first, (Pass,), is_awaited=False)]
            case Stage.ELECTION:
                votes = [Turn(s, (Vote,), False) for s in self.players if s not in self._votes]
                return draws or [Turn(seat, (Say, Lead)) for seat in self.players] + votes
            case Stage.GIFTS:
                return [Turn(seat, (Give,)) for seat in self._to_give]
            case Stage.SWAPS:
                seats = self.open_swaps()
                swaps = [Turn(seat, (Swap,), is_awaited=seat == seats[0]) for seat in seats]
                return swaps + [Turn(seat, (Pass,), is_awaited=False) for seat in seats]

    def to_act(self) -> list[Seat]:
        return [seat for seat in super().to_act() if self._captain or seat not in self._votes]

    def legal_actions(self, seat: Seat) -> list[Action]:
        due, hand = self._due(seat), self._hands.get(seat, ())
        actions: list[Action] = []
        if Draw in due and self.seats.deals:
            actions.append(Draw())
        if Discard in due:
            for number in range(MOST_DISCARDS + 1):
                actions += map(Discard, combinations(hand, number))
        if Say in due:
            actions.append(Say("I would be glad to lead"))
            actions += map(Vote, () if seat in self._votes else self.players)
        if Give in due:
            actions += (Give("", (card,)) for card in hand)
        if Swap in due:
            spare = hand if seat == self.dealer or self._is_swap_free else (JOKER,)
            actions += [Pass(), *starmap(Swap, product(spare, self._discards))]
        return [*dict.fromkeys(actions)]

    def check_seat(self, seat: Seat, action: Action) -> None:
        is_chance = isinstance(action, Hold | Show | Draw) and action.cards is not None
        if is_chance and self.seats.deals:
            raise left_to_chance("the cards")
        if not (is_chance or isinstance(action, Say)):
            is_a_discard = isinstance(action, Pass) and self.stage is not Stage.SWAPS
            super().check_seat(seat, Discard(()) if is_a_discard else action)

    def _deck(self, rng: Random) -> list[Card]:
        deck = [*(Counter(DECK) - Counter(sum(self._hands.values(), self._discards))).elements()]
        rng.shuffle(deck)
        return deck

    def deal(self, seats: Collection[Seat], rng: Random) -> list[tuple[Seat, Action]]:
        """Bots alone are dealt only once each person's real cards are out of the deck."""
        undealt = [seat for seat in self.seats.everyone if seat not in self._hands]
        if self._shown or not all(seat in seats for seat in undealt):
            return []
        deck = self._deck(rng)
        sizes = {seat: len(self.players) + 1 if seat == self.dealer else DEALT for seat in undealt}
        return [(seat, Hold(tuple(deck.pop() for _ in range(n)))) for seat, n in sizes.items()]

    def complete(self, seat: Seat, action: Action, rng: Random) -> Action:
        is_open = action == Draw()
        return Draw(tuple(self._deck(rng)[: self._to_draw.get(seat, 0)])) if is_open else action

    def view(self, seat: Seat | None) -> CaptainView:
        is_final = self.stage is Stage.SWAPS and not self.open_swaps()
        final = {side: self._hands[side] for side in (self._captain, self.dealer) if is_final}
        return CaptainView(
            seat,
            self._due(seat),
            self.variant,
            self.stage,
            self.dealer,
            self.stake,
            dict(self._kept),
            dict(self._to_draw),
            self._discards,
            dict(self._talk),
            dict(self._votes),
            self._captain,
            self._is_swap_free,
            may_swap=seat in self.open_swaps(),
            hand=self._hands.get(seat or "", ()),
            final=dict(self._shown) or final,
        )

    @property
    def _pot(self) -> int:
        return check_coins(2 * self.stake * len(self.players))

    def _paying(self, winners: tuple[Seat, ...], to_the_crew: int) -> Outcome[Settlement]:
        """The dealer matches each stake of the crew, and a push hands all of them back."""
        paid = dict.fromkeys(self.players, self.stake) | {self.dealer: self._pot // 2}
        gets = dict.fromkeys(self.players, to_the_crew // len(self.players))
        accounts = Accounts(paid, gets | {self.dealer: self._pot - to_the_crew})
        return Outcome(winners, accounts, self.carried)

    def outcome(self) -> Outcome[Settlement] | None:
        if self.stage is not Stage.SWAPS and self.ended_by() is None:
            return None
        hands, is_open = self._shown or self._hands, bool(self.open_swaps())
        settled = settle.settle(hands[self._captain], hands[self.dealer], self.variant, self._pot)
        settled = settled._replace(grounds=[*settled.grounds, *self._grounds])
        winners = {CAPTAIN: self.players, settle.DEALER: (self.dealer,)}.get(settled.winner, ())
        paying = self._paying(winners, settled.payouts[CREW])
        return replace(paying, settlement=settled, is_provisional=is_open, is_hidden=is_open)

    def if_abandoned(self) -> Outcome[Settlement]:
        """Once the gifts are made, that changes no coins."""
        return self.outcome() or self._paying((), self._pot // 2)

    def if_won_by(self, winners: tuple[Seat, ...]) -> Outcome[Settlement]:
        if {*winners} not in ({*self.players}, {self.dealer}):
            raise cannot_say(f"Only 'the crew wins' or '{self.dealer} wins' says who is paid.")
        return self._paying(winners, 0 if self.dealer in winners else self._pot)

    def gist(self, outcome: Outcome[Settlement]) -> Gist:
        return settle.gist(outcome.settlement) if outcome.settlement else super().gist(outcome)
