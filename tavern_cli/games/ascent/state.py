"""Ascent, event by event: who is Monarch, who may be challenged, and what is left to play."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from tavern_cli.core.clock import Clock
from tavern_cli.core.money.ledger import Accounts
from tavern_cli.core.prose import count, listed, spaced, who_wins
from tavern_cli.core.reading.cards import (
    JOKER_RANK,
    JOKERS,
    RANKS,
    SUITS,
    deck_violations,
    in_secret,
)
from tavern_cli.core.refusals import Illegal, Source, Unreadable, forbid, illegal
from tavern_cli.core.rules.disputes import Gist
from tavern_cli.core.rules.grounds import Ground, Grounds, ruling, those_that_hold
from tavern_cli.games.ascent import hints, notation, rules
from tavern_cli.games.ascent.odds import Advice, Deck, WholeGame, advise, before_rolling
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
from tavern_cli.night.format.events import Verb, Verbs
from tavern_cli.night.format.headers import Headers
from tavern_cli.night.format.spellings import without_idle_words
from tavern_cli.night.hints import NOTHING, Basis, Hint, do
from tavern_cli.night.state import Declared, GameState, Turn, cannot_say, out_of_turn, turn

if TYPE_CHECKING:
    from tavern_cli.games.ascent.player.moves import Seat

_DRAWS = re.compile(r"(?i),? (?:and )?(?:draws?|drew) (?:an? |the )?(?=\S)")
_EMPTY_HANDS = ruling("empty hands")


@dataclass(frozen=True)
class Settlement:
    """The scores and coins after the finished challenges, with the rules that they rest on."""

    scores: Mapping[str, int]
    winners: tuple[str, ...]
    accounts: Accounts
    grounds: Grounds


Prospects = Advice | dict[str, Fraction]
"""What one person should show or play, or else each seat's chance in a race."""


class AscentState(GameState[Order, Settlement, Prospects]):
    """A game of either Ascent in progress: the scores, the hands known, and this challenge."""

    kind: Kind

    def __init__(self, headers: Headers, order: Order) -> None:
        super().__init__(headers, order)
        self.free = headers.get(replace(CHALLENGE, default=headers.get(FREE)))
        self.stake, self.target = headers.get(STAKE), headers.get(TARGET)
        forbid(rules.player_violations(self.kind, len(self.players)))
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

    @classmethod
    def verbs_for(cls, kind: Kind, takes_up: str) -> Verbs:
        """The verbs of one of the two games. `takes_up` is the one that writes down a hand."""

        def read_pick(text: str) -> Piece:
            return rules.require_draw(notation.read_pick(kind, _DRAWS.sub(":", text)))

        read_hand, form = partial(notation.read_hand, kind), "VALUE" if kind is DICE else "CARD"
        return Verbs(
            {
                takes_up: Verb(read_hand, cls._hold, kind.plural.upper(), secret=True),
                "shows": Verb(read_pick, cls._show, form, also=("reveals",)),
                "plays": Verb(read_pick, cls._play, form, also=("picks",), secret=True),
                "calls": Verb(notation.read_call, cls._call, "higher|lower", also=("guesses",)),
            }
        )

    def check_may_act(self, name: str, verb: str) -> None:
        if verb in ("shows", "calls") and name != self.monarch:
            source = Source.SHEET if name in self.in_play() else Source.RULING
            raise out_of_turn(name, f"the Monarch, {self.monarch}", source)
        if verb in ("plays", "calls") and self.shown is None:
            raise illegal("phase", f"The Monarch, {self.monarch}, has not shown anything yet.")
        if {"shows": self.shown, "plays": self.played, "calls": self.call}.get(verb):
            raise illegal("phase", f"This challenge already has its '{verb}'.")

    def _hold(self, name: str, hand: Hand) -> None:
        if name in self.hands or self._has_picked(name):
            raise illegal("phase", f"{name}'s hand is already in play.")
        self.take_up(name, hand)
        self.tell(f"{name} has a hand.", minor=True)

    def _show(self, name: str, piece: Piece) -> None:
        self.give_up(name, piece)
        self.shown = piece
        self.tell(f"{name} shows {piece.seen_as}.", minor=True)

    def _play(self, name: str, piece: Piece) -> None:
        if name not in (allowed := self.contenders()):
            why = f"{self.monarch} may challenge {listed(allowed, 'or')}, but not {name}."
            is_passed_over = name in rules.may_challenge(self.monarch, self.scores, self.free)
            raise illegal("challenge", why, Source.RULING if is_passed_over else Source.SHEET)
        self.give_up(name, piece)
        self.played = name, piece
        self._score_or_tell(f"{name} has picked a {self.kind.noun}.")

    def _call(self, name: str, call: Relation) -> None:
        self.call = call
        self._score_or_tell(f"{name} calls {call}.")

    def _score_or_tell(self, half: str) -> None:
        """Score the challenge if it has both its pick and its call, which come in any order."""
        if self.shown and self.played and self.call:
            contender, piece = self.played
            self.score(rules.judge(self.shown, piece, self.call, self.variant), contender)
        else:
            self.tell(half, minor=True)

    def _has_picked(self, name: str) -> bool:
        return bool(self.shown) and name in (self.monarch, self.played and self.played[0])

    def take_up(self, name: str, hand: Hand) -> None:
        """Note a hand, or refuse one that cannot be."""
        forbid(rules.size_violations(self.kind, name, len(hand)))
        self.hands[name] = hand

    def give_up(self, name: str, piece: Piece) -> None:
        """Take a piece from a hand, or refuse one that cannot be there."""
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

    def also_possible(self) -> list[tuple[str, str]]:
        takes_up = next(iter(self.verbs))
        without = [name for name in self.players if name not in self.hands]
        return [(name, takes_up) for name in without if not self._has_picked(name)]

    @property
    def may_be_abandoned(self) -> bool:
        return True

    def standings(self) -> Settlement:
        """The settlement of the finished challenges, each loser paying the stake to its winner."""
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

    def won_by(self, winners: tuple[str, ...]) -> Declared:
        standings = self.standings()
        if self.stake and winners != standings.winners:
            raise cannot_say(f"The challenges written down do not put {listed(winners)} ahead.")
        return Declared(
            winners, standings.accounts, self.carried, fields={"scores": standings.scores}
        )

    def winners(self, settlement: Settlement) -> tuple[str, ...]:
        return settlement.winners

    def accounts(self, settlement: Settlement) -> Accounts:
        return settlement.accounts

    def outcome(self, settlement: Settlement) -> Gist:
        winners, net = settlement.winners, settlement.accounts.net
        nets = listed(f"{name} {coins:+,}" for name, coins in net.items())
        told = who_wins(winners) + ("" if self.stake is None else f" (coins: {nets})")
        return Gist((winners, net), told)

    def odds(self, viewer: str | None, clock: Clock) -> Prospects | None:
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
                return advise(self.kind, hands, shown, deck, self.variant, clock)
        return None

    def deck_against(self, contenders: Sequence[str]) -> Deck | None:
        """What the Contender's hand is drawn from; None if that depends on who it will be."""
        return Deck()

    def bot_hint(self, name: str, bots: Collection[str], clock: Clock) -> Hint:
        """A bot calls last. It takes a challenge that no person may, if it is first on the left."""
        if name == self.monarch:
            return NOTHING if self.shown and not self.played else self.hint(name, clock)
        seat, allowed = self.players.index(self.monarch), self.contenders()
        first = next(n for n in self.players[seat:] + self.players[:seat] if n in allowed)
        is_left_to_it = self.shown and name == first and all(n in bots for n in allowed)
        return self.hint(name, clock) if is_left_to_it else NOTHING

    def private(self, name: str) -> str:
        hand = sorted(self.hands.get(name, ()), key=lambda piece: piece.card.rank)
        said = [f"Your hand is {spaced(hand)}."] if hand else []
        if name == self.monarch and self.shown and self.shown.drawn:
            said.append(f"Your joker drew the {self.shown.drawn[-1]}.")
        return " ".join(said)

    def in_view(self) -> str:
        scores = ", ".join(f"{name} {score}" for name, score in self.scores.items())
        return f"Scores: {scores}{f'; the first to {self.target} wins' if self.target else ''}."

    def _is_due(self, name: str, verb: str) -> bool:
        return any(turn.name == name and verb in turn.verbs for turn in self.turns())


class KingsState(AscentState):
    """King's Ascent, in which both roll afresh for each challenge."""

    book = KINGS_BOOK
    kind = DICE
    headers = (TARGET, STAKE, CHALLENGE)
    verbs = AscentState.verbs_for(DICE, "rolls")
    usual_headers = ("to: 3",)
    how_to_type = "Type show 7, play 7, call higher or call lower."

    def bot_hint(self, name: str, bots: Collection[str], clock: Clock) -> Hint:
        """With no score to reach, bots alone stop after one round."""
        has_gone_round = sum(self.scores.values()) >= len(self.players) and self.shown is None
        is_done = self.target is None and has_gone_round and len(bots) == len(self.players)
        return NOTHING if is_done else super().bot_hint(name, bots, clock)

    def throw_due(self, name: str) -> str:
        takes_part = name == self.monarch or (name in self.contenders() and not self.played)
        return "rolls" if takes_part and not (name in self.hands or self._has_picked(name)) else ""

    def is_left_to_chance(self, verb: str, rest: str) -> bool:
        return verb == "rolls" and not rest

    def by_chance(self, name: str, verb: str, rest: str, rng: Random) -> str:
        return spaced(rng.choices(range(1, DICE.top + 1), k=DICE.hand_size))

    @property
    def played_out(self) -> bool:
        return self.target is not None and self.target in self.scores.values()

    @property
    def is_provisional(self) -> bool:
        return self.target is None

    def score(self, challenge: rules.Challenge, contender: str) -> None:
        super().score(challenge, contender)
        self.hands.clear()  # both roll afresh

    def hint(self, name: str, clock: Clock) -> Hint:
        if self.shown and self._is_due(name, "calls"):
            return hints.call(self.shown, self.variant)
        if name not in self.hands:
            verb = self.throw_due(name)
            return do(verb, Basis.EXACT, "each challenge takes new dice") if verb else NOTHING
        if self.shown and self._is_due(name, "plays"):
            return hints.play(self.hands[name], self.shown, self.variant)
        return (
            hints.show(self.hands[name], self.variant) if self._is_due(name, "shows") else NOTHING
        )

    def settlement(self) -> Settlement | None:
        stopped = self.target is None and self.shown is None and any(self.scores.values())
        return self.standings() if stopped else super().settlement()

    def odds(self, viewer: str | None, clock: Clock) -> Prospects | None:
        return super().odds(viewer, clock) or self._race(clock)

    def _race(self, clock: Clock) -> dict[str, Fraction] | None:
        """Each seat's chance, if the game is a plain race that stands between challenges."""
        if self.target is None or self.shown or self.hands or (self.free and len(self.players) > 2):
            return None
        seat = self.players.index(self.monarch)
        names = self.players[seat:] + self.players[:seat]
        scores = [self.scores[name] for name in names]
        chances = race(scores, self.target, before_rolling(self.variant), clock)
        return {name: chances[names.index(name)] for name in self.players}


class QueensState(AscentState):
    """Queen's Ascent, in which all cards come from one deck and are played once."""

    book = QUEENS_BOOK
    kind = CARDS
    headers = (WITH_JOKERS, STAKE, CHALLENGE)
    verbs = AscentState.verbs_for(CARDS, "holds")
    how_to_type = "Type show 7, play K, call higher or call lower."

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

    def hint(self, name: str, clock: Clock) -> Hint:
        if name not in self.hands and self.left(name):
            why = f"A hint needs the hand: write '{name} holds' and the cards."
            raise Unreadable(why, "usage")
        if not any(self._is_due(name, verb) for verb in ("shows", "plays", "calls")):
            return NOTHING
        why = "it plays for the whole game, and not for this challenge alone"
        return Hint(self._whole_game(name), Basis.ESTIMATE, why, is_secret=True)

    def deal(self, names: Collection[str], rng: Random) -> list[str]:
        deck = [*self._deck().elements()]
        rng.shuffle(deck)
        lines = []
        for name in self.players:
            if (
                name in names
                and name not in self.hands
                and self.left(name)
                and not self._has_picked(name)
            ):
                hand = sorted(deck.pop() for _ in range(min(self.left(name), len(deck))))
                lines.append(f"{name} holds {spaced(map(CARDS.label, hand))}")
        return lines

    def bot_hint(self, name: str, bots: Collection[str], clock: Clock) -> Hint:
        return super().bot_hint(name, bots, clock) if name in self.hands else NOTHING

    def is_left_to_chance(self, verb: str, rest: str) -> bool:
        for text in without_idle_words(rest) if verb in ("shows", "plays") else ():
            with suppress(Unreadable):
                return notation.read_pick(CARDS, text).value == JOKER_RANK
        return False

    def by_chance(self, name: str, verb: str, rest: str, rng: Random) -> str:
        """A joker that is drawn would be drawn again, so none is. Seven hands leave enough."""
        cards = [rank for rank in self._deck().elements() if rank != JOKER_RANK]
        return f"Jk:{CARDS.label(rng.choice(cards))}"

    def _deck(self) -> Counter[int]:
        """The ranks that the record has not placed anywhere."""
        known = rules.cards_of([*self.gone, *(p for hand in self.hands.values() for p in hand)])
        whole = Counter(dict.fromkeys(RANKS, len(SUITS)) | {JOKER_RANK: self.jokers})
        return whole - Counter(card.rank for card in known)

    def _seat(self, name: str) -> "Seat":
        """What one who must act knows. With a stake, it plays as if the scores were level."""
        from tavern_cli.games.ascent.player.moves import Rival, Seat  # this brings in numpy

        seen, shown, rival = self.gone[: sum(self.challenges.values())], self.shown, self.monarch
        if name == self.monarch:
            rival = self.played[0] if self.played else self.contenders()[0]
        elif shown:
            shown = replace(shown, drawn=())
        rivals = [
            Rival(0 if self.stake else self.scores[name] - self.scores[other], self.left(other))
            for other in sorted(self.players, key=lambda other: other != rival)
            if other != name
        ]
        return Seat(self.hands[name], [*seen, *filter(None, [shown])], self.jokers, rivals)

    def _whole_game(self, name: str) -> dict[str, float]:
        seat, shown = self._seat(name), self.shown
        if shown and name == self.monarch:
            higher = seat.calls_higher(shown)
            calls = [("calls lower", round(1 - higher, 2)), ("calls higher", higher)]
            return {line: p for line, p in sorted(calls, key=lambda call: -call[1]) if p}
        verb, picks = (
            ("plays", seat.plays(replace(shown, drawn=()))) if shown else ("shows", seat.shows())
        )
        return {f"{verb} {self.kind.label(value)}": often for value, often in picks.items()}

    def odds(self, viewer: str | None, clock: Clock) -> Prospects | None:
        advice = super().odds(viewer, clock)
        if viewer and isinstance(advice, Advice):
            seat, shown = self._seat(viewer), self.shown and replace(self.shown, drawn=())
            whole_game = WholeGame(seat.plays(shown)) if shown else seat.as_monarch()
            return replace(advice, whole_game=whole_game)
        return advice

    def deck_against(self, contenders: Sequence[str]) -> Deck | None:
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
