"""Ascent, event by event: who is Monarch, who may be challenged, and what is left to play."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from tavern_cli.core.clock import Clock
from tavern_cli.core.money.ledger import Accounts
from tavern_cli.core.prose import count, listed, who_wins
from tavern_cli.core.reading.cards import JOKERS, deck_violations, in_secret
from tavern_cli.core.refusals import Illegal, Source, Unreadable, forbid, illegal
from tavern_cli.core.rules.disputes import Outcome
from tavern_cli.core.rules.grounds import Ground, Grounds, ruling, those_that_hold
from tavern_cli.games.ascent import notation, rules
from tavern_cli.games.ascent.odds import Advice, Deck, advise, before_rolling
from tavern_cli.games.ascent.race import race
from tavern_cli.games.ascent.rulebook import (
    CHALLENGE,
    FREE,
    KINGS_BOOK,
    QUEENS_BOOK,
    STAKE,
    TARGET,
    WITH_JOKERS,
)
from tavern_cli.games.ascent.rules import (
    CARDS,
    CONTENDER,
    DICE,
    MONARCH,
    Hand,
    Kind,
    Order,
    Piece,
    Relation,
)
from tavern_cli.records.format.events import Event, Verb, Verbs
from tavern_cli.records.format.headers import Headers
from tavern_cli.records.state import GameState, Turn, out_of_turn, turn

_EMPTY_HANDS = ruling("empty hands")


@dataclass(frozen=True)
class Settlement:
    """`grounds` are what the points rest on."""

    scores: Mapping[str, int]
    winners: tuple[str, ...]
    accounts: Accounts
    grounds: Grounds


def _verbs(kind: Kind, takes_up: str) -> Verbs:
    def pick(text: str) -> Piece:
        return rules.require_draw(notation.read_pick(kind, text))

    form = "VALUE" if kind is DICE else "CARD"
    return Verbs(
        {
            takes_up: Verb(partial(notation.read_hand, kind), kind.plural.upper(), secret=True),
            "shows": Verb(pick, form, also=("reveals",)),
            "plays": Verb(pick, form, also=("picks",), secret=True),
            "calls": Verb(notation.read_call, "higher|lower", also=("guesses",)),
        }
    )


class AscentState(GameState[Settlement]):
    kind: Kind

    def __init__(self, headers: Headers, order: Order) -> None:
        super().__init__(headers, order)
        self.free = headers.get(replace(CHALLENGE, default=headers.get(FREE)))
        self.stake, self.target = headers.get(STAKE), headers.get(TARGET)
        forbid(rules.player_violations(self.kind, len(self.players)))
        self.order = order
        self.scores = dict.fromkeys(self.players, 0)
        self.challenges = dict.fromkeys(self.players, 0)
        self.hands: dict[str, Hand] = {}
        self.monarch = self.players[0]
        self.shown: Piece | None = None
        self.played: tuple[str, Piece] | None = None
        self.call: Relation | None = None
        self.grounds: set[Ground] = set()

    def in_play(self) -> Mapping[str, int]:
        """The score of everyone who can still play, clockwise."""
        return self.scores

    def contenders(self) -> list[str]:
        return rules.may_challenge(self.monarch, self.in_play(), self.free)

    def apply(self, event: Event) -> None:
        name, verb = event.name, event.verb
        if verb in ("rolls", "holds"):
            if name in self.hands or self._has_picked(name):
                raise illegal("phase", f"{name}'s hand is already in play.")
            return self.take_up(name, event.detail)
        if verb != "plays" and name != self.monarch:
            source = Source.SHEET if name in self.in_play() else Source.RULING
            raise out_of_turn(name, f"the Monarch, {self.monarch}", source)
        if verb != "shows" and self.shown is None:
            raise illegal("phase", f"The Monarch, {self.monarch}, has not shown anything yet.")
        if {"shows": self.shown, "plays": self.played, "calls": self.call}[verb]:
            raise illegal("phase", f"This challenge already has its '{verb}'.")
        if verb == "calls":
            self.call = event.detail
        elif verb == "shows":
            self.give_up(name, event.detail)
            self.shown = event.detail
        elif name in (allowed := self.contenders()):
            self.give_up(name, event.detail)
            self.played = name, event.detail
        else:
            why = f"{self.monarch} may challenge {listed(allowed, 'or')}, but not {name}."
            is_passed_over = name in rules.may_challenge(self.monarch, self.scores, self.free)
            raise illegal("challenge", why, Source.RULING if is_passed_over else Source.SHEET)
        if self.shown and self.played and self.call:
            self.score(
                rules.judge(self.shown, self.played[1], self.call, self.order), self.played[0]
            )
        return None

    def _has_picked(self, name: str) -> bool:
        return bool(self.shown) and name in (self.monarch, self.played and self.played[0])

    def take_up(self, name: str, hand: Hand) -> None:
        forbid(rules.size_violations(self.kind, name, len(hand)))
        self.hands[name] = hand

    def give_up(self, name: str, piece: Piece) -> None:
        if name in self.hands:
            forbid(rules.held_violations(name, self.hands[name], piece))

    def score(self, challenge: rules.Challenge, contender: str) -> None:
        scorer = self.monarch if challenge.winner == MONARCH else contender
        self.scores[scorer] += 1
        self.grounds.update(challenge.grounds(self.kind))
        for name in (self.monarch, contender):
            self.challenges[name] += 1
        self.tell(
            f"{self.monarch} shows {challenge.shown} and calls {challenge.call}; "
            f"{contender} plays {challenge.played}: a point to {scorer}."
        )
        self.monarch, self.shown, self.played, self.call = contender, None, None, None

    def turns(self) -> list[Turn]:
        if self.shown is None:
            return [turn(self.monarch, "shows", f"show a {self.kind.noun}, as the Monarch")]
        calls = [] if self.call else [turn(self.monarch, "calls", "call higher or lower")]
        doing = f"play a {self.kind.noun} against the {self.shown.seen_as}"
        return calls + [turn(name, "plays", doing) for name in self.contenders() if not self.played]

    def describe(self, event: Event) -> str:
        if event.verb == "shows":
            return f"{event.name} shows {event.detail.seen_as}."
        doing = {"plays": f"has picked a {self.kind.noun}", "calls": f"calls {event.detail}"}
        return f"{event.name} {doing.get(event.verb, 'has a hand')}."

    def also_possible(self) -> list[tuple[str, str]]:
        takes_up = next(iter(self.verbs))
        return [(name, takes_up) for name in self.players if name not in self.hands]

    @property
    def may_be_abandoned(self) -> bool:
        return True

    def standings(self) -> Settlement:
        """After the finished challenges. The loser of each has paid the stake to its winner."""
        best, stake = max(self.scores.values()), self.stake or 0
        winners = tuple(name for name, score in self.scores.items() if best and score == best)
        paid = {name: stake * (self.challenges[name] - won) for name, won in self.scores.items()}
        gets = {name: stake * won for name, won in self.scores.items()}
        ending = {
            ruling("ties"): len(winners) > 1,
            ruling("stopping"): self.kind is DICE and self.target is None,
        }
        grounds = self.grounds.union(those_that_hold(ending))
        return Settlement(dict(self.scores), winners, Accounts(paid, gets), grounds)

    def settlement(self) -> Settlement | None:
        return self.standings() if self.over else None

    def accounts(self, settlement: Settlement) -> Accounts:
        return settlement.accounts

    def outcome(self, settlement: Settlement) -> Outcome:
        winners, net = settlement.winners, settlement.accounts.net
        nets = listed(f"{name} {coins:+,}" for name, coins in net.items())
        told = who_wins(winners) + ("" if self.stake is None else f" (coins: {nets})")
        return Outcome((winners, net), told)

    def odds(self, viewer: str | None, clock: Clock) -> Advice | dict[str, Fraction] | None:
        """What to show or to play, for one whose hand is written down and who has yet to act."""
        if viewer not in self.hands:
            return None
        if viewer == self.monarch and self.shown is None:
            contenders = self.contenders()
            hands, shown = {MONARCH: self.hands[viewer]}, None
        elif self.shown and not self.played and viewer in self.contenders():
            contenders = [viewer]
            hands, shown = {CONTENDER: self.hands[viewer]}, replace(self.shown, drawn=())
        else:
            return None
        if deck := self.deck_against(contenders):
            with suppress(Illegal, Unreadable):  # the odds need cards unseen, and jokers undrawn
                return advise(self.kind, hands, shown, deck, self.order, clock)
        return None

    def deck_against(self, contenders: Sequence[str]) -> Deck | None:
        return Deck()


class KingsState(AscentState):
    book = KINGS_BOOK
    kind = DICE
    headers = (TARGET, STAKE, CHALLENGE)
    verbs = _verbs(DICE, "rolls")

    @property
    def played_out(self) -> bool:
        return self.target is not None and self.target in self.scores.values()

    def score(self, challenge: rules.Challenge, contender: str) -> None:
        super().score(challenge, contender)
        self.hands.clear()  # both roll afresh

    def settlement(self) -> Settlement | None:
        stopped = self.target is None and self.shown is None and any(self.scores.values())
        return self.standings() if stopped else super().settlement()

    def odds(self, viewer: str | None, clock: Clock) -> Advice | dict[str, Fraction] | None:
        return super().odds(viewer, clock) or self._race(clock)

    def _race(self, clock: Clock) -> dict[str, Fraction] | None:
        """Each seat's chance, if the game is a plain race that stands between challenges."""
        if self.target is None or self.shown or self.hands or (self.free and len(self.players) > 2):
            return None
        seat = self.players.index(self.monarch)
        names = self.players[seat:] + self.players[:seat]
        scores = [self.scores[name] for name in names]
        chances = race(scores, self.target, before_rolling(self.order), clock)
        return {name: chances[names.index(name)] for name in self.players}


class QueensState(AscentState):
    book = QUEENS_BOOK
    kind = CARDS
    headers = (WITH_JOKERS, STAKE, CHALLENGE)
    verbs = _verbs(CARDS, "holds")

    def __init__(self, headers: Headers, order: Order) -> None:
        super().__init__(headers, order)
        self.jokers = JOKERS if headers.get(WITH_JOKERS) else 0
        self.gone: list[Piece] = []

    def left(self, name: str) -> int:
        """The cards that a player had when this challenge began."""
        return CARDS.hand_size - self.challenges[name]

    def in_play(self) -> Mapping[str, int]:
        return {name: score for name, score in self.scores.items() if self.left(name)}

    @property
    def played_out(self) -> bool:
        return len(self.in_play()) < 2

    @property
    def end_grounds(self) -> Grounds:
        return [_EMPTY_HANDS] if self.in_play() else []

    def take_up(self, name: str, hand: Hand) -> None:
        if len(hand) != self.left(name):
            why = f"{name} should hold {count(self.left(name), 'card')}, not {len(hand)}."
            raise illegal("hand-size", why)
        self._account_for(self.hands | {name: hand}, self.gone)

    def give_up(self, name: str, piece: Piece) -> None:
        super().give_up(name, piece)
        hands = dict(self.hands)
        if held := rules.find(hands.get(name, ()), piece):
            place = hands[name].index(held)
            hands[name] = (*hands[name][:place], *hands[name][place + 1 :])
            piece = rules.as_played(held, piece)
        self._account_for(hands, [*self.gone, piece])

    def deck_against(self, contenders: Sequence[str]) -> Deck | None:
        """All have seen the cards of the finished challenges."""
        sizes = {self.left(name) for name in contenders}
        seen = self.gone[: sum(self.challenges.values())]
        return Deck(self.jokers, seen, sizes.pop()) if len(sizes) == 1 else None

    def _account_for(self, hands: dict[str, Hand], gone: list[Piece]) -> None:
        pieces = [*gone, *(piece for hand in hands.values() for piece in hand)]
        forbid(in_secret(deck_violations(rules.cards_of(pieces), self.jokers)))
        self.hands, self.gone = hands, gone

    def score(self, challenge: rules.Challenge, contender: str) -> None:
        super().score(challenge, contender)
        seat = self.players.index(contender)
        clockwise = self.players[seat:] + self.players[:seat]
        self.monarch = next((name for name in clockwise if self.left(name)), contender)
        if 0 < len(self.in_play()) < len(self.players):
            self.grounds.add(_EMPTY_HANDS)
