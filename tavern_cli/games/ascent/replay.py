"""Ascent, event by event: who is Monarch, who may be challenged, and what is left to play."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from tavern_cli.core.clock import Clock
from tavern_cli.core.prose import count, listed, who_wins
from tavern_cli.core.reading.cards import JOKERS, deck_violations
from tavern_cli.core.reading.events import Event, Readers
from tavern_cli.core.referee.disputes import Outcome
from tavern_cli.core.referee.headers import Headers
from tavern_cli.core.referee.refusals import forbid, illegal
from tavern_cli.core.referee.replay import Replay, Turn, out_of_turn, turn
from tavern_cli.games.ascent import notation, rules
from tavern_cli.games.ascent.odds import before_rolling
from tavern_cli.games.ascent.race import race
from tavern_cli.games.ascent.rulebook import CHALLENGE, FREE, STAKE, TARGET, WITH_JOKERS
from tavern_cli.games.ascent.rules import CARDS, DICE, MONARCH, Hand, Kind, Order, Piece, Relation


@dataclass(frozen=True)
class Settlement:
    scores: Mapping[str, int]
    winners: tuple[str, ...]
    net: Mapping[str, int] | None


def _readers(kind: Kind, takes_up: str) -> Readers:
    def pick(text: str) -> Piece:
        return rules.require_draw(notation.read_pick(kind, text))

    hand = partial(notation.read_hand, kind)
    return {takes_up: hand, "shows": pick, "plays": pick, "calls": notation.read_call}


class AscentReplay(Replay[Settlement]):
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
            raise out_of_turn(name, f"the Monarch, {self.monarch}")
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
            raise illegal("challenge", why)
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
        doing = f"play a {self.kind.noun} against the {self.shown}"
        return calls + [turn(name, "plays", doing) for name in self.contenders() if not self.played]

    def standings(self) -> Settlement:
        best = max(self.scores.values())
        winners = tuple(name for name, score in self.scores.items() if score == best)
        if self.stake is None:
            return Settlement(self.scores, winners, None)
        net = {n: self.stake * (2 * won - self.challenges[n]) for n, won in self.scores.items()}
        return Settlement(self.scores, winners, net)

    def settlement(self) -> Settlement | None:
        return self.standings() if self.over else None

    def outcome(self, settlement: Settlement) -> Outcome:
        winners, net = settlement.winners, settlement.net
        nets = listed(f"{name} {coins:+,}" for name, coins in (net or {}).items())
        return Outcome((winners, net), who_wins(winners) + (f" (coins: {nets})" if net else ""))


class KingsReplay(AscentReplay):
    kind = DICE
    headers = (TARGET, STAKE, CHALLENGE)
    readers = _readers(DICE, "rolls")

    @property
    def over(self) -> bool:
        return self.target is not None and self.target in self.scores.values()

    def score(self, challenge: rules.Challenge, contender: str) -> None:
        super().score(challenge, contender)
        self.hands.clear()  # both roll afresh

    def settlement(self) -> Settlement | None:
        stopped = self.target is None and self.shown is None and any(self.scores.values())
        return self.standings() if stopped else super().settlement()

    def odds(self, clock: Clock) -> dict[str, Fraction] | None:
        """Each seat's chance, if the game is a plain race that stands between challenges."""
        if self.target is None or self.shown or self.hands or (self.free and len(self.players) > 2):
            return None
        seat = self.players.index(self.monarch)
        names = self.players[seat:] + self.players[:seat]
        scores = [self.scores[name] for name in names]
        chances = race(scores, self.target, before_rolling(self.order), clock)
        return {name: chances[names.index(name)] for name in self.players}


class QueensReplay(AscentReplay):
    kind = CARDS
    headers = (WITH_JOKERS, STAKE, CHALLENGE)
    readers = _readers(CARDS, "holds")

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
    def over(self) -> bool:
        return len(self.in_play()) < 2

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

    def _account_for(self, hands: dict[str, Hand], gone: list[Piece]) -> None:
        pieces = [*gone, *(piece for hand in hands.values() for piece in hand)]
        forbid(deck_violations(rules.cards_of(pieces), self.jokers))
        self.hands, self.gone = hands, gone

    def score(self, challenge: rules.Challenge, contender: str) -> None:
        super().score(challenge, contender)
        seat = self.players.index(contender)
        clockwise = self.players[seat:] + self.players[:seat]
        self.monarch = next((name for name in clockwise if self.left(name)), contender)
