"""A game of either Ascent: who is Monarch, who may be challenged, and what is left to play."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import NamedTuple, assert_never

from tavern_cli.core.actions import Addressed, Did, DidUnseen, Frozen, left_to_chance, out_of_turn
from tavern_cli.core.game import Game, Outcome, Seat, Seats, Turn, View, cannot_say
from tavern_cli.core.money.ledger import Accounts
from tavern_cli.core.prose import count, listed, who_wins, whom, whose
from tavern_cli.core.reading import cards
from tavern_cli.core.reading.cards import JOKER, JOKER_RANK, RANKS, SUITS, Card
from tavern_cli.core.refusals import Source, forbid, illegal
from tavern_cli.core.rules.disputes import Gist
from tavern_cli.core.rules.rulebook import Ground, Grounds, ruling, those_that_hold
from . import rules
from .rules import CARDS, DICE, HIGHER, LOWER, MONARCH, Kind, Order, Piece, Relation

_EMPTY_HANDS = ruling("empty hands")


class Hold(Frozen):
    """Taking up a hand. Without one, it is a roll that is left to chance."""

    hand: tuple[Piece, ...] = ()


class Pick(Frozen):
    """Putting down a die or a card. A joker that has not drawn leaves that to chance."""

    piece: Piece


class Show(Pick):
    """The Monarch's pick, face up."""


class Play(Pick):
    """The Contender's pick, face down."""


class Call(Frozen):
    """The Monarch's call."""

    relation: Relation


class Challenge(Addressed):
    """The Monarch's choice of a Contender."""


Action = Hold | Show | Play | Call | Challenge


class Scored(Frozen):
    """The fact of a finished challenge, which turns everything over."""

    monarch: Seat
    contender: Seat
    challenge: rules.Challenge
    scorer: Seat


Fact = Did[Action] | DidUnseen | Scored


class Terms(NamedTuple):
    """What a table agrees before it starts. `target` is the score to reach, in King's."""

    is_free: bool = False
    stake: int | None = None
    target: int | None = None
    jokers: int = 0


class AscentView(View):
    """The scores, this challenge, and this seat's `hand` if it is known.

    Only the Monarch sees what a `shown` joker drew, and only the Contender the `pick`. `seen` has
    the cards of finished challenges, each shown and then played, and `seen_from` whose they were.
    `left` is how many each had when this challenge began.
    """

    kind: Kind
    order: Order
    terms: Terms
    scores: Mapping[Seat, int]
    left: Mapping[Seat, int]
    seen: tuple[Piece, ...]
    seen_from: tuple[Seat, ...]
    have_hands: frozenset[Seat]
    monarch: Seat
    contenders: tuple[Seat, ...]
    shown: Piece | None
    has_played: bool
    call: Relation | None
    pick: Piece | None
    hand: tuple[Piece, ...] | None


class AscentGame(Game[Order, Action, AscentView, Grounds]):
    """The scores, the hands known, and this challenge. Its settlement is what that rests on."""

    rules_steer_play = True
    kind: Kind

    def __init__(self, seats: Seats, order: Order, terms: Terms) -> None:
        super().__init__(seats, order)
        forbid(rules.player_violations(self.kind, len(self.players)))
        self.terms = terms
        self.scores = dict.fromkeys(self.players, 0)
        self.last_scorer = ""
        self.grounds: set[Ground] = set()
        self._challenges = dict.fromkeys(self.players, 0)
        self._spenders: list[Seat] = []  # in Queen's
        self._hands: dict[Seat, tuple[Piece, ...]] = {}
        self._gone: list[Piece] = []  # in Queen's
        self._monarch, self._contender = self.players[0], ""
        self._shown: Piece | None = None
        self._played: Piece | None = None
        self._call: Relation | None = None

    def _left(self, seat: Seat) -> int:
        return self.kind.hand_size - self._challenges[seat] * (self.kind is CARDS)

    def _in_play(self) -> dict[Seat, int]:
        return {seat: score for seat, score in self.scores.items() if self._left(seat)}

    def _contenders(self) -> list[Seat]:
        if self._contender or len(in_play := self._in_play()) < 2:
            return [self._contender] if self._contender else []
        return rules.may_challenge(self._monarch, in_play, self.terms.is_free)

    def _has_picked(self, seat: Seat) -> bool:
        pick = self._shown if seat == self._monarch else seat == self._contender and self._played
        return bool(pick)

    def _from(self, seat: Seat) -> tuple[Seat, ...]:
        place = self.players.index(seat)
        return self.players[place:] + self.players[:place]

    def _play(self, seat: Seat, action: Action) -> Sequence[Fact]:
        self._check_turn(seat, action)
        match action:
            case Hold(hand):
                if seat in self._hands or self._has_picked(seat):
                    raise illegal("phase", f"{whose(seat)} hand is already in play.")
                self._take_up(seat, hand)
                return [DidUnseen(seat, Hold)]
            case Challenge(rival):
                self._check_contender(rival)
                self._contender = rival
                return [Did(seat, action)]
            case Show(piece):
                self._give_up(seat, rules.require_draw(piece))
                self._shown = piece
                return [Did(seat, Show(piece.undrawn))]
            case Play(piece):
                self._check_contender(seat)
                self._give_up(seat, rules.require_draw(piece))
                self._contender, self._played = seat, piece
                return self._scored() or [DidUnseen(seat, Play)]
            case Call(relation):
                self._call = relation
                return self._scored() or [Did(seat, action)]
            case _:
                assert_never(action)

    def _check_turn(self, seat: Seat, action: Action) -> None:
        if isinstance(action, Show | Call | Challenge) and seat != self._monarch:
            source = Source.SHEET if self._left(seat) else Source.RULING
            raise out_of_turn(seat, f"the Monarch, {whom(self._monarch)}", source)
        if isinstance(action, Play | Call) and self._shown is None:
            raise illegal("phase", f"The Monarch, {self._monarch}, has not shown anything yet.")
        made = {Show: self._shown, Play: self._played, Call: self._call, Challenge: self._contender}
        if made.get(type(action)):
            part = "Contender" if isinstance(action, Challenge) else type(action).__name__.lower()
            raise illegal("phase", f"This challenge already has its {part}.")

    def _check_contender(self, seat: Seat) -> None:
        if seat not in (allowed := self._contenders()):
            why = f"{self._monarch} may challenge {listed(allowed, 'or')}, but not {whom(seat)}."
            if_all_had_cards = rules.may_challenge(self._monarch, self.scores, self.terms.is_free)
            is_passed_over = seat in if_all_had_cards
            raise illegal("challenge", why, Source.RULING if is_passed_over else Source.SHEET)

    def _take_up(self, seat: Seat, hand: tuple[Piece, ...]) -> None:
        forbid(rules.size_violations(self.kind, seat, len(hand)))
        self._hands[seat] = hand

    def _give_up(self, seat: Seat, piece: Piece) -> None:
        if seat in self._hands:
            forbid(rules.held_violations(seat, self._hands[seat], piece))

    def _scored(self) -> list[Fact]:
        """Score the challenge if it has both its pick and its call, which come in any order."""
        if not (self._shown and self._played and self._call):
            return []
        monarch, contender = self._monarch, self._contender
        challenge = rules.judge(self._shown, self._played, self._call, self.variant)
        self.last_scorer = monarch if challenge.winner == MONARCH else contender
        self.scores[self.last_scorer] += 1
        self.grounds.update(challenge.grounds(self.kind))
        for seat in (monarch, contender):
            self._challenges[seat] += 1
        if self.kind is DICE:
            self._hands.clear()  # both roll afresh
        else:
            self._spenders += monarch, contender
        if 0 < len(self._in_play()) < len(self.players):
            self.grounds.add(_EMPTY_HANDS)
        self._monarch = next(filter(self._left, self._from(contender)), contender)
        self._contender, self._shown, self._played, self._call = "", None, None, None
        return [Scored(monarch, contender, challenge, self.last_scorer)]

    def turns(self) -> list[Turn]:
        turns = [Turn(self._monarch, (Call if self._shown else Show,))] * (not self._call)
        if self._shown and not self._played:
            turns += [Turn(seat, (Play,)) for seat in self._contenders()]
        if len(self._contenders()) > 1:
            turns.append(Turn(self._monarch, (Challenge,), is_awaited=False))
        without = (seat for seat in self.players if seat not in self._hands)
        return turns + [Turn(s, (Hold,), False) for s in without if not self._has_picked(s)]

    def to_act(self) -> list[Seat]:
        """The Monarch calls last. Of several who may play, the first on the left is first."""
        if self._shown and not self._played:
            return [seat for seat in self._from(self._monarch) if seat in self._contenders()]
        return [self._monarch] if self.ended_by() is None else []

    def legal_actions(self, seat: Seat) -> list[Action]:
        contenders, is_monarch = self._contenders(), seat == self._monarch
        actions: list[Action] = [*map(Challenge, contenders)] * (is_monarch and len(contenders) > 1)
        if self.ended_by() is not None or not (is_monarch or seat in contenders):
            return []
        if self._has_picked(seat):
            return [Call(HIGHER), Call(LOWER)] if is_monarch and self._played else actions
        if seat not in self._hands and self.seats.deals:
            return [*actions, Hold()] if self.kind is DICE else actions
        if is_monarch or self._shown:
            actions += map(Show if is_monarch else Play, self._could_pick(seat))
        return actions

    def _could_pick(self, seat: Seat) -> list[Piece]:
        """The hand, or else whatever this seat has not seen the last of."""
        known = Counter(card.rank for card in rules.cards_of(self.view(seat).seen))
        held = (*self._hands.get(seat, ()), self._shown)
        known.update(piece.value for piece in held if piece and not piece.drawn)
        every = range(1, self.kind.top + 1)
        values = [value for value in every if self.kind is DICE or known[value] < len(SUITS)]
        hand = self._hands.get(seat) or [Piece(self.kind.label(v), Card(v)) for v in values]
        pieces = sorted({piece.undrawn for piece in hand}, key=lambda piece: piece.card)
        return [p if self.seats.deals or p.card != JOKER else _drawing(values[0]) for p in pieces]

    def check_seat(self, seat: Seat, action: Action) -> None:
        if isinstance(action, Hold | Challenge) and not self.seats.deals:
            return
        super().check_seat(seat, action)
        if self.seats.deals and isinstance(action, Hold) and action.hand:
            raise left_to_chance("the dice")
        if self.seats.deals and isinstance(action, Pick) and action.piece.drawn:
            raise left_to_chance("what a joker draws")

    def view(self, seat: Seat | None) -> AscentView:
        shown = self._shown
        return AscentView(
            seat,
            self._due(seat),
            self.kind,
            self.variant,
            self.terms,
            dict(self.scores),
            {name: self._left(name) for name in self.players},
            tuple(self._gone[: len(self._spenders)]),
            tuple(self._spenders),
            frozenset(self._hands),
            self._monarch,
            tuple(self._contenders()),
            shown=shown if seat == self._monarch else shown and shown.undrawn,
            has_played=self._played is not None,
            call=self._call,
            pick=self._played if seat == self._contender else None,
            hand=self._hands.get(seat or ""),
        )

    def if_abandoned(self) -> Outcome[Grounds]:
        """The finished challenges stand, each loser paying the stake to its winner."""
        best, stake = max(self.scores.values()), self.terms.stake or 0
        winners = tuple(seat for seat, score in self.scores.items() if best and score == best)
        paid = {seat: stake * (self._challenges[seat] - won) for seat, won in self.scores.items()}
        gets = {seat: stake * won for seat, won in self.scores.items()}
        is_open = self.kind is DICE and self.terms.target is None
        ending = those_that_hold({ruling("ties"): len(winners) > 1, ruling("stopping"): is_open})
        grounds = self.grounds.union(ending)
        return Outcome(winners, Accounts(paid, gets), self.carried, grounds, is_provisional=is_open)

    def staked(self) -> Mapping[Seat, int]:
        return {seat: -won for seat, won in self.if_abandoned().accounts.net.items()}

    def outcome(self) -> Outcome[Grounds] | None:
        standing = self.if_abandoned()
        may_stop = standing.is_provisional and standing.winners and self._shown is None
        return standing if may_stop or self.ended_by() is not None else None

    def if_won_by(self, winners: tuple[Seat, ...]) -> Outcome[Grounds]:
        standing = self.if_abandoned()
        if self.terms.stake and winners != standing.winners:
            raise cannot_say(f"The challenges written down do not put {listed(winners)} ahead.")
        return Outcome(winners, standing.accounts, self.carried)

    def gist(self, outcome: Outcome[Grounds]) -> Gist:
        net = outcome.accounts.net
        nets = listed(f"{seat} {coins:+,}" for seat, coins in net.items())
        told = who_wins(outcome.winners) + ("" if self.terms.stake is None else f" (coins: {nets})")
        return Gist((outcome.winners, net), told)


class KingsGame(AscentGame):
    """King's Ascent, in which both roll afresh for each challenge."""

    kind = DICE

    def ended_by(self) -> Grounds | None:
        return () if self.terms.target in self.scores.values() else None

    def complete(self, seat: Seat, action: Action, rng: Random) -> Action:
        if action != Hold():
            return action
        values = rng.choices(range(1, DICE.top + 1), k=DICE.hand_size)
        return Hold(tuple(Piece(str(value), Card(value)) for value in values))


class QueensGame(AscentGame):
    """Queen's Ascent, in which all cards come from one deck and are played once."""

    kind = CARDS

    def ended_by(self) -> Grounds | None:
        return [_EMPTY_HANDS] * len(in_play) if len(in_play := self._in_play()) < 2 else None

    def _take_up(self, seat: Seat, hand: tuple[Piece, ...]) -> None:
        if len(hand) != self._left(seat):
            why = f"{seat} should hold {count(self._left(seat), 'card')}, not {len(hand)}."
            raise illegal("hand-size", why)
        self._account_for(self._hands | {seat: hand}, self._gone)

    def _give_up(self, seat: Seat, piece: Piece) -> None:
        super()._give_up(seat, piece)
        hands = dict(self._hands)
        if held := rules.find(hands.get(seat, ()), piece):
            hands[seat], piece = cards.without(hands[seat], held), rules.as_played(held, piece)
        self._account_for(hands, [*self._gone, piece])

    def _account_for(self, hands: dict[Seat, tuple[Piece, ...]], gone: list[Piece]) -> None:
        pieces = [*gone, *(piece for hand in hands.values() for piece in hand)]
        forbid(cards.in_secret(cards.deck_violations(rules.cards_of(pieces), self.terms.jokers)))
        self._hands, self._gone = hands, gone

    def _deck(self) -> list[int]:
        """The ranks that the record has not placed anywhere."""
        known = rules.cards_of([*self._gone, *(p for hand in self._hands.values() for p in hand)])
        whole = Counter(dict.fromkeys(RANKS, len(SUITS)) | {JOKER_RANK: self.terms.jokers})
        return [*(whole - Counter(card.rank for card in known)).elements()]

    def deal(self, seats: Collection[Seat], rng: Random) -> list[tuple[Seat, Action]]:
        deck, dealt = self._deck(), list[tuple[Seat, Action]]()
        rng.shuffle(deck)
        for seat in filter(self._left, self.players):
            if seat in seats and seat not in self._hands and not self._has_picked(seat):
                ranks = sorted(deck.pop() for _ in range(min(self._left(seat), len(deck))))
                dealt.append((seat, Hold(tuple(Piece(CARDS.label(r), Card(r)) for r in ranks))))
        return dealt

    def complete(self, seat: Seat, action: Action, rng: Random) -> Action:
        """A joker that is drawn would be drawn again, so none is. Seven hands leave enough."""
        if isinstance(action, Show | Play) and action.piece.value == JOKER_RANK:
            return type(action)(_drawing(rng.choice([r for r in self._deck() if r != JOKER_RANK])))
        return action


def _drawing(rank: int) -> Piece:
    return Piece(f"{JOKER}:{Card(rank)}", JOKER, (Card(rank),))
