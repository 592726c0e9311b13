"""Captain, event by event: the deal, the discards, the election, the gifts and the swaps."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from enum import StrEnum
from functools import partial
from random import Random

from tavern_cli.core.clock import Clock
from tavern_cli.core.money.ledger import Accounts
from tavern_cli.core.money.pots import check_coins
from tavern_cli.core.prose import count, listed, quoted, spaced
from tavern_cli.core.reading.cards import JOKER, Card, deck_violations, in_secret
from tavern_cli.core.reading.numbers import read_coins
from tavern_cli.core.reading.seats import Names
from tavern_cli.core.refusals import Illegal, Source, forbid, illegal
from tavern_cli.core.rules.disputes import Gist
from tavern_cli.core.rules.grounds import ruling, those_that_hold
from tavern_cli.core.rules.rulebook import Setting
from tavern_cli.games.captain import poker, rules, settle
from tavern_cli.games.captain.hand_words import describe
from tavern_cli.games.captain.notation import read_final_hand, read_gift, read_some, read_swap
from tavern_cli.games.captain.rulebook import BOOK, REDRAW
from tavern_cli.games.captain.rules import DEALT, DECK, MOST_DISCARDS, Cards, Swap, Variant, without
from tavern_cli.games.captain.settle import CAPTAIN, CREW, Settlement
from tavern_cli.games.captain.talk import talk_violations
from tavern_cli.night.format.events import Verb, Verbs, nothing_more
from tavern_cli.night.format.headers import DEALER, Headers
from tavern_cli.night.hints import NOTHING, Basis, Hint, do
from tavern_cli.night.state import (
    Declared,
    GameState,
    Refund,
    Turn,
    cannot_say,
    out_of_turn,
    turn,
)


class Stage(StrEnum):
    """The parts of a game, in order."""

    DEAL = "deal"
    DISCARDS = "discards"
    ELECTION = "election"
    GIFTS = "gifts"
    SWAPS = "swaps"


_STAGE_OF = {
    "holds": Stage.DEAL,
    "discards": Stage.DISCARDS,
    "leads": Stage.ELECTION,
    "gives": Stage.GIFTS,
    "swaps": Stage.SWAPS,
}


STAKE = Setting("stake", partial(read_coins, what="The stake"), 0)


class CaptainState(GameState[Variant, Settlement | Refund, None]):
    """A game of Captain in progress: the hands, the discards, and who is still to act.

    Swaps are optional, so only the end of the record ends a game that was dealt. One that skips to
    the showdown ends once both hands are `shown`.
    """

    book = BOOK
    rules_steer_play = False
    headers = (DEALER, REDRAW, STAKE)
    usual_players, usual_headers = rules.CREW_SIZES[0], ("stake: 1",)
    how_to_type = "Type discard 2c or pass; lead, or Mira leads; give Kh; swap Jk for 9d or pass."

    def __init__(self, headers: Headers, variant: Variant) -> None:
        super().__init__(headers, variant)
        self.redraw = headers.get(REDRAW)
        forbid(rules.player_violations(len(self.players)))
        self.dealer = headers.get(DEALER)
        self.stake = headers.get(STAKE)
        self.hands: dict[str, Cards] = {}
        self.discards: Cards = ()
        self.to_discard = list(self.players)
        self._kept = dict.fromkeys(self.players, DEALT)  # each one's cards at the election
        self.to_draw: dict[str, int] = {}
        self.captain = ""
        self.to_give: list[str] = []
        self.dealer_may_swap = True
        self.free_swap = False
        self.captain_may_swap = True
        self.shown: dict[str, Cards] = {}
        self._swapped: list[tuple[str, Swap]] = []

    @property
    def played_out(self) -> bool:
        return len(self.shown) == 2

    @property
    def is_provisional(self) -> bool:
        return self.stage is Stage.SWAPS and bool(self.turns())

    @property
    def is_hidden(self) -> bool:
        return self.is_provisional and not (self.over or self.is_past)

    @property
    def may_be_abandoned(self) -> bool:
        return True

    @property
    def stage(self) -> Stage:
        if len(self.hands) <= len(self.players):
            return Stage.DEAL
        if self.to_discard:
            return Stage.DISCARDS
        if not self.captain:
            return Stage.ELECTION
        return Stage.GIFTS if self.to_give else Stage.SWAPS

    def check_may_act(self, name: str, verb: str) -> None:
        if verb != "says" and (self.hands if verb == "shows" else self.shown):
            why = "A record has either the whole game, from 'holds', or only the two 'shows'."
            raise illegal("phase", why, Source.RULING)
        if verb == "gives" and self.captain and name not in self.to_give:
            why = "has already given a card" if name in self.players else "is not of the crew"
            raise illegal("gift", f"{name} {'is the captain' if name == self.captain else why}.")
        if _STAGE_OF.get(verb, self.stage) != self.stage:
            raise illegal("phase", f"{name} {verb}, but the game is at the {self.stage}.")

    def _hold(self, name: str, cards: Cards) -> None:
        if name in self.hands:
            raise illegal("phase", f"{name} has already been dealt a hand.")
        self._check_deck(cards)
        if name == self.dealer:
            forbid(rules.dealer_violations(cards, len(self.players)))
        elif len(cards) != DEALT:
            raise illegal("hand-cards", f"{name} is dealt {DEALT} cards, not {len(cards)}.")
        self.hands[name] = cards
        self.tell(f"{name} has been dealt a hand.", minor=True)

    def _show(self, name: str, cards: Cards) -> None:
        if any((shower == self.dealer) == (name == self.dealer) for shower in self.shown):
            raise illegal("phase", "That side has already shown its hand.", Source.RULING)
        forbid(deck_violations(sum(self.shown.values(), cards)))
        self.shown[name] = cards
        self.captain = self.captain if name == self.dealer else name
        self.tell(f"{name} shows {spaced(cards)}.")

    def _pass(self, name: str, _: None) -> None:
        """Keep all at the discards, or decline a swap."""
        if self.stage is not Stage.SWAPS:
            self.check_may_act(name, "discards")
            self._discard(name, ())
        elif name == self.captain or (name == self.dealer and self.dealer_may_swap):
            self.dealer_may_swap, self.captain_may_swap = False, name == self.dealer
            self.tell(f"{name} passes.")
        else:
            raise illegal("swap", f"{name} has no swap to pass.")

    def _check_deck(self, new: Cards) -> None:
        forbid(in_secret(deck_violations(sum(self.hands.values(), self.discards + new))))

    def _give_up(self, name: str, cards: Cards) -> None:
        forbid(rules.held_violations(name, self.hands[name], cards))
        for card in cards:
            self.hands[name] = without(self.hands[name], card)

    def _discard(self, name: str, cards: Cards) -> None:
        if name != self.to_discard[0]:
            raise out_of_turn(name, self.to_discard[0])
        if len(cards) > MOST_DISCARDS:
            raise illegal("discard-count", f"{name} may discard two cards, not {len(cards)}.")
        self._give_up(name, cards)
        self.discards += cards
        if self.redraw and cards:
            self.to_draw[name] = len(cards)
        self._kept[name] -= 0 if self.redraw else len(cards)
        self.to_discard.pop(0)
        self.tell(f"{name} discards {spaced(cards) or 'nothing'}.", minor=True)
        if not self.to_discard:
            self.tell(f"The crew discards {spaced(self.discards) or 'nothing'}.")

    def _draw(self, name: str, cards: Cards) -> None:
        if not self.redraw:
            why = "Discards are not replaced, unless the record says 'redraw: yes'."
            raise illegal("hand-cards", why, Source.RULING)
        if name in self.to_discard or self.captain:
            why = f"{name} may draw only between discarding and the election."
            raise illegal("phase", why, Source.RULING)
        if len(cards) != (owed := self.to_draw.get(name, 0)):
            why = f"{name} has {count(owed, 'card')} to draw, not {len(cards)}."
            raise illegal("hand-cards", why, Source.RULING)
        self._check_deck(cards)
        self.hands[name] += cards
        self.to_draw.pop(name, None)
        self.tell(f"{name} has drawn.", minor=True)

    def _say(self, name: str, speech: str) -> None:
        if name != self.dealer and self.hands and self.stage is not Stage.SWAPS:
            if self.stage is Stage.DISCARDS:
                raise illegal("silence", f"{name} speaks before the last player has discarded.")
            for broken in talk_violations(speech):
                is_ruled = self.stage is not Stage.ELECTION
                raise Illegal(replace(broken, source=Source.RULING) if is_ruled else broken)
        self.tell(f"{name} says {quoted(speech, 200)}, which is allowed.", minor=True)

    def _lead(self, name: str, _: None) -> None:
        if name == self.dealer:
            raise illegal("turn", f"{name} is the dealer, and the captain is one of the crew.")
        if self.to_draw:
            why = f"The election must wait for {listed(self.to_draw)} to redraw."
            raise illegal("phase", why, Source.RULING)
        self.captain = name
        self.to_give = [player for player in self.players if player != name]
        self.tell(f"{name} is elected captain.")

    def _give(self, name: str, gift: tuple[Cards, str]) -> None:
        cards, to = gift
        if to and (taker := self._named(to)) != self.captain:
            raise illegal(
                "gift", f"{name} must give to the captain, {self.captain}, not to {taker}."
            )
        if len(cards) != 1:
            raise illegal("gift", f"{name} must give one card, not {len(cards)}.")
        self._give_up(name, cards)
        self.hands[self.captain] += cards
        self.to_give.remove(name)
        self.tell(f"{name} gives {self.captain} a card.")

    def _named(self, text: str) -> str:
        """The person meant: as written, or else without a chat's `@` and a closing full stop."""
        names = Names(self.players, also=self.dealer)
        return (
            names.get(text)
            or names.get(text.rstrip("."))
            or names.find(text.lstrip("@").rstrip("."))
        )

    def _swap(self, name: str, swap: Swap) -> None:
        if name not in (self.dealer, self.captain):
            raise illegal("swap", f"Only the dealer and the captain may swap, not {name}.")
        if name == self.dealer and not self.dealer_may_swap:
            raise illegal("swap", "The dealer may swap only once, and before the captain.")
        if name == self.captain and not self.captain_may_swap:
            raise illegal("swap", f"{name} has passed.")
        forbid(rules.held_violations(name, self.hands[name], [swap.gives]))
        if name == self.captain and swap.gives != JOKER and not self.free_swap:
            why = f"{name} may swap only a joker, or one card if the dealer's swap moved a joker."
            raise illegal("swap", why)
        if swap.takes not in self.discards:
            raise illegal("swap", f"{swap.takes} is not among the discards.")
        self.hands[name], self.discards = swap.apply(self.hands[name], self.discards)
        self.dealer_may_swap = False
        self.free_swap = (
            swap.moves_joker if name == self.dealer else self.free_swap and swap.gives == JOKER
        )
        self._swapped.append((name, swap))
        self.tell(f"{name} swaps {swap}.")

    verbs = Verbs(
        holds=Verb(read_some, _hold, "CARDS", secret=True),
        discards=Verb(read_some, _discard, "CARDS|nothing", also=("keeps all=nothing",)),
        passes=Verb(nothing_more, _pass),
        shows=Verb(read_final_hand, _show, "CARDS"),
        draws=Verb(read_some, _draw, "CARDS", secret=True),
        says=Verb(str, _say, "TEXT"),
        leads=Verb(
            nothing_more,
            _lead,
            also=("is captain",),
            as_told=("is the captain", "is elected captain"),
        ),
        gives=Verb(read_gift, _give, "CARD [to NAME]", secret=True),
        swaps=Verb(read_swap, _swap, "CARD for CARD"),
    )

    def turns(self) -> list[Turn]:
        draws = [turn(n, "draws", f"draw {count(k, 'card')}") for n, k in self.to_draw.items()]
        if self.shown:
            due = self.players if self.dealer in self.shown else [self.dealer]
            return [turn(name, "shows", "show their final hand") for name in due]
        if self.stage is Stage.DEAL:
            undealt = [name for name in (*self.players, self.dealer) if name not in self.hands]
            return [turn(name, "holds", "be dealt a hand") for name in undealt]
        if self.stage is Stage.DISCARDS:
            return [
                turn(self.to_discard[0], "discards", "discard up to two cards, in silence"),
                *draws,
            ]
        if self.stage is Stage.ELECTION:
            doing = "talk without naming cards, or lead"
            return draws or [turn(name, "says leads", doing) for name in self.players]
        if self.stage is Stage.GIFTS:
            return [turn(name, "gives", f"give {self.captain} a card") for name in self.to_give]
        offer = f"for one of {spaced(self.discards)}"
        turns = [turn(self.dealer, "swaps", f"swap a card {offer}")] if self.dealer_may_swap else []
        if self.captain_may_swap and (self.free_swap or JOKER in self.hands[self.captain]):
            turns.append(turn(self.captain, "swaps", f"swap a card {offer}"))
        return turns if self.discards else []

    def also_possible(self) -> list[tuple[str, str]]:
        return [(t.name, "passes") for t in self.turns() if t.verbs[0] in ("discards", "swaps")]

    def won_by(self, winners: tuple[str, ...]) -> Declared:
        if {*winners} not in ({*self.players}, {self.dealer}):
            raise cannot_say(f"Only 'the crew wins' or '{self.dealer} wins' says who is paid.")
        side = settle.DEALER if winners == (self.dealer,) else CAPTAIN
        accounts = self._accounts(self._pot * (side is CAPTAIN))
        return Declared(winners, accounts, self.carried, fields={"winner": side})

    def winners(self, settlement: Settlement | Refund) -> tuple[str, ...]:
        sides = {CAPTAIN: self.players, settle.DEALER: (self.dealer,)}
        return () if isinstance(settlement, Refund) else sides.get(settlement.winner, ())

    @property
    def _pot(self) -> int:
        return check_coins(2 * self.stake * len(self.players))

    def hint(self, name: str, clock: Clock) -> Hint:
        from tavern_cli.games.captain import hints  # this brings in numpy

        verbs = {verb for turn in self.turns() if turn.name == name for verb in turn.verbs}
        hand, wild = self.hands.get(name, ()), self.variant.wild_jokers
        # How many cards each has is no secret.
        crew = sorted(self.players, key=lambda player: player != self.captain)
        others = [self._kept[player] for player in crew if player != name]
        if "draws" in verbs:
            return do("draws", Basis.EXACT, "the table replaces discards")
        if "discards" in verbs:
            return do("discards nothing", Basis.ESTIMATE, "a discard would give the dealer a swap")
        if "leads" in verbs:
            return hints.lead(hand, others, self.discards, wild)
        if "gives" in verbs:
            return hints.give(hand, others, self.discards, self.variant)
        if self.stage is not Stage.SWAPS or not (verbs or name == self.captain):
            return NOTHING
        if name == self.captain:  # who is asked even without a swap, so that the answer is secret
            hint = hints.captain_swap(hand, self.discards, self.free_swap, wild)
            return hint if verbs else hint._replace(options={})
        return hints.dealer_swap(hand, self.discards, wild)

    def bot_hint(self, name: str, bots: Collection[str], clock: Clock) -> Hint:
        """People elect the captain, and a captain swaps last. A bot without a swap passes."""
        due = [turn for turn in self.turns() if turn.name == name]
        if not due or (name == self.captain and self.stage is Stage.SWAPS and self.dealer_may_swap):
            return NOTHING
        if "leads" in due[0].verbs:
            wild = self.variant.wild_jokers
            best = max(self.players, key=lambda player: poker.strength(self.hands[player], wild))
            is_chosen = name == best and all(player in bots for player in self.players)
            return do("leads", Basis.ESTIMATE, "it has the best cards") if is_chosen else NOTHING
        hint = self.hint(name, clock)
        has_no_swap = self.stage is Stage.SWAPS and not hint.options
        return do("passes", hint.basis, hint.reason) if has_no_swap else hint

    def deal(self, names: Collection[str], rng: Random) -> list[str]:
        """Bots alone are dealt only once each person's real cards are out of the deck."""
        undealt, deck = [name for name in self.everyone if name not in self.hands], self._deck(rng)
        if self.shown or not all(name in names for name in undealt):
            return []
        sizes = {name: len(self.players) + 1 if name == self.dealer else DEALT for name in undealt}
        return [f"{name} holds {spaced(deck.pop() for _ in range(n))}" for name, n in sizes.items()]

    def is_left_to_chance(self, verb: str, rest: str) -> bool:
        return verb == "draws" and not rest

    def by_chance(self, name: str, verb: str, rest: str, rng: Random) -> str:
        return spaced(self._deck(rng)[: self.to_draw.get(name, 0)]) or "nothing"

    def _deck(self, rng: Random) -> list[Card]:
        deck = [*(Counter(DECK) - Counter(sum(self.hands.values(), self.discards))).elements()]
        rng.shuffle(deck)
        return deck

    def private(self, name: str) -> str:
        return f"Your hand is {spaced(self.hands[name])}." if self.hands.get(name) else ""

    def in_view(self) -> str:
        return f"The discards are {spaced(self.discards)}." if self.discards else ""

    def turned_over(self) -> list[str]:
        hands, wild = self.shown or self.hands, self.variant.wild_jokers
        sides = (self.captain, self.dealer) if self.stage is Stage.SWAPS or self.played_out else ()
        return [
            f"{n} has {spaced(hands[n])}: {describe(poker.strength(hands[n], wild))}."
            for n in sides
        ]

    def settlement(self) -> Settlement | Refund | None:
        """Once the gifts are made, abandoning the game changes no coins."""
        if self.stage is not Stage.SWAPS and not self.played_out:
            return Refund() if self.abandoned else None
        hands = self.shown or self.hands
        settled = settle.settle(hands[self.captain], hands[self.dealer], self.variant, self._pot)
        given_up = [swap.gives for _, swap in self._swapped]
        own = [swap for name, swap in self._swapped if name == self.captain]
        takes_a_swapped_card = any(
            swap.takes in given_up[:n] for n, (_, swap) in enumerate(self._swapped)
        )
        grounds = {
            ruling("swapped cards"): takes_a_swapped_card,
            ruling("joker swaps"): sum(swap.gives == JOKER for swap in own) > 1,
            ruling("redrawing"): self.redraw and self.discards,
        }
        return replace(settled, grounds=[*settled.grounds, *those_that_hold(grounds)])

    def accounts(self, settlement: Settlement | Refund) -> Accounts:
        return self._accounts(
            self._pot // 2 if isinstance(settlement, Refund) else settlement.payouts[CREW]
        )

    def _accounts(self, to_the_crew: int) -> Accounts:
        """The dealer matches each stake of the crew, and a push hands all of them back."""
        crew = len(self.players)
        paid = dict.fromkeys(self.players, self.stake) | {self.dealer: self.stake * crew}
        gets = dict.fromkeys(self.players, to_the_crew // crew)
        return Accounts(paid, gets | {self.dealer: self._pot - to_the_crew})

    def outcome(self, settlement: Settlement | Refund) -> Gist:
        if isinstance(settlement, Refund):
            return Gist(None, "all coins go back")
        return settle.gist(settlement)
