"""A game of Threes: rounds of rolling, with betting between them."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import assert_never

from tavern_cli.core.actions import Ante, Did, Frozen, left_to_chance
from tavern_cli.core.game import Carried, Game, Outcome, Seat, Seats, Turn, View, cannot_say
from tavern_cli.core.money.ledger import Accounts, Coins
from tavern_cli.core.money.pots import Stake, divide
from tavern_cli.core.prose import agreeing, coins, listed, who
from tavern_cli.core.refusals import Source, Unreadable, forbid, illegal
from tavern_cli.core.rules.disputes import Gist
from tavern_cli.core.rules.rulebook import Grounds
from . import rules, settle
from .betting import Betting
from .rules import FACES, Dice, Scoring, Variant
from .settle import Settlement, Showdown


class Roll(Frozen):
    """A roll, which without `dice` is left to chance, and perhaps what is kept of it."""

    dice: Dice = ()
    keep: Dice | None = None


class Keep(Frozen):
    """A face to keep: given once, or with its dice listed."""

    dice: Dice


class Check(Frozen):
    """No bet."""


class Bet(Frozen):
    """The first bet after a round."""

    coins: int


class Call(Frozen):
    """A call, whose `coins` must be what is owed."""

    coins: int | None = None


class Raise(Frozen):
    """A raise to so many coins, or by so many `on_top` of the standing bet."""

    coins: int
    on_top: bool = False


class AllIn(Frozen):
    """A last bet of so many coins more, or else of all that is left in the purse."""

    coins: int | None = None


class Fold(Frozen):
    """Giving up the game."""


Wager = Check | Bet | Call | Raise | AllIn | Fold
Action = Ante | Roll | Keep | Wager


class Paid(Frozen):
    """The fact of a wager, with its coins filled in, and what the seat has paid in all."""

    seat: Seat
    wager: Wager
    in_all: int


class SetAside(Frozen):
    """The fact of a keep, with its `roll` if that came in the same action."""

    seat: Seat
    roll: Dice
    dice: Dice
    total: int
    is_last: bool


class RoundEnded(Frozen):
    """The fact that all have kept, with what each who is still in has set aside."""

    number: int
    kept: Mapping[Seat, Dice]


Fact = Did[Ante] | Did[Check] | Did[Roll] | Paid | SetAside | RoundEnded


class ThreesView(View):
    """All of the game, for nothing in it is hidden.

    `to_keep` have yet to keep in this round, and `rolled` has the rolls of those who have one.
    """

    scoring: Scoring
    kept: Mapping[Seat, Dice]
    rolled: Mapping[Seat, Dice]
    to_keep: tuple[Seat, ...]
    betting: Betting
    carry: int

    @property
    def hands(self) -> dict[Seat, Dice]:
        return {seat: self.kept[seat] for seat in self.betting.still_in}

    @property
    def pot(self) -> int:
        return self.carry + sum(self.betting.paid.values())

    def left(self, seat: Seat) -> int:
        return self.scoring.dice - len(self.kept[seat])


class ThreesGame(Game[Variant, Action, ThreesView, Settlement]):
    """Each player's dice, and the betting. In a night, `carry` must be what the night has."""

    def __init__(
        self, seats: Seats, variant: Variant, ante: int, dice: int, carry: int | None, purses: Coins
    ) -> None:
        super().__init__(seats, variant)
        forbid(rules.player_violations(len(self.players)))
        self.carry = sum(seats.carried.coins.values()) if seats.carried else carry or 0
        if carry not in (None, self.carry):
            why = f"The night has carried {coins(self.carry)} into this game, not {carry:,}."
            raise illegal("carry", why, Source.RULING)
        self.ante, self.dice = ante, dice
        self.betting = Betting(self.players, ante, purses)
        self.kept: dict[Seat, Dice] = dict.fromkeys(self.players, ())
        self.rolled: dict[Seat, Dice] = {}
        self.to_keep: list[Seat] = []  # empty between rounds
        self.rounds = 0

    def _left(self, seat: Seat) -> int:
        return self.dice - len(self.kept[seat])

    def _rollers(self) -> list[Seat]:
        return self.to_keep or [seat for seat in self.betting.still_in if self._left(seat)]

    @property
    def _is_betting(self) -> bool:
        return self.rounds > 0 and not self.to_keep

    @property
    def _is_settled(self) -> bool:
        return self.ended_by() is not None or not (self._rollers() or self.betting.owing())

    def ended_by(self) -> Grounds | None:
        return [settle.FOLDING] if len(self.betting.still_in) == 1 else None

    def _play(self, seat: Seat, action: Action) -> Sequence[Fact]:
        if seat not in self.betting.still_in:
            why = f"{who(seat, 'has')} folded, and {agreeing(seat, 'is')} out of the game."
            raise illegal("turn", why, Source.RULING)
        match action:
            case Ante():
                action.check(seat, self.ante)
                return [Did(seat, Ante(self.ante))]
            case Roll():
                return self._roll(seat, action)
            case Keep(dice):
                if seat not in self.rolled:
                    code = "turn" if self.to_keep and seat not in self.to_keep else "phase"
                    raise illegal(code, f"{who(seat, 'has')} no roll to keep dice from.")
                return self._set_aside(seat, rules.set_aside(self.rolled[seat], dice))
            case _:
                self._check_may_bet(seat)
                made = self._wager(seat, action)
                return [Did(seat, made) if isinstance(made, Check) else self._paid(seat, made)]

    def _check_may_bet(self, seat: Seat) -> None:
        if not self._is_betting:
            waiting = listed(self.to_keep or self.players)
            raise illegal("phase", f"Betting comes after a round, which {waiting} must finish.")
        if seat in self.betting.all_in:
            why = f"{who(seat, 'is')} all-in, and {agreeing(seat, 'has')} no more say"
            raise illegal("turn", f"{why} in the betting.", Source.RULING)

    def _wager(self, seat: Seat, wager: Wager) -> Wager:
        """Make it, and give it back with its coins."""
        betting = self.betting
        match wager:
            case Check():
                betting.check(seat)
            case Call(written):
                paid = betting.call(seat, written)
                return Call(paid) if paid else self._wager(seat, Check())
            case Bet(amount):
                betting.open(seat, amount)
            case Raise(amount, on_top):
                betting.raise_to(seat, amount + betting.standing * on_top)
                return Raise(betting.standing)
            case AllIn(written):
                if (more := betting.left_in_purse(seat) if written is None else written) is None:
                    raise Unreadable("Without a purse, say for how much, as in 'all-in 5'.")
                betting.go_all_in(seat, more)
                return AllIn(more)
            case Fold():
                betting.fold(seat)
            case _:
                assert_never(wager)
        return wager

    def _paid(self, seat: Seat, wager: Wager) -> Paid:
        return Paid(seat, wager, self.betting.paid[seat])

    def _roll(self, seat: Seat, roll: Roll) -> list[Fact]:
        if owing := self.betting.owing():
            why = f"The bet of {coins(self.betting.standing)} is not matched by {listed(owing)}."
            raise illegal("unmatched-bet", why, Source.RULING)
        if not (due := self._rollers()):
            raise illegal("after-end", f"{who(seat, 'rolls')}, but nobody has dice left.")
        if seat not in due or seat in self.rolled:
            why = "already rolled in this round" if self._left(seat) else "no dice left"
            raise illegal("turn", f"{who(seat, 'has')} {why}.")
        rules.check_roll(roll.dice, self._left(seat), self.dice)
        aside = None if roll.keep is None else rules.set_aside(roll.dice, roll.keep)
        self.betting.close()
        self.to_keep, self.rolled[seat] = due, roll.dice
        return self._set_aside(seat, aside, roll.dice) if aside else [Did(seat, roll)]

    def _set_aside(self, seat: Seat, aside: Dice, roll: Dice = ()) -> list[Fact]:
        self.kept[seat] += aside
        kept = SetAside(seat, roll, aside, rules.total(self.kept[seat]), not self._left(seat))
        return [kept, *self._end_turn(seat)]

    def _end_turn(self, seat: Seat) -> list[Fact]:
        self.rolled.pop(seat, None)
        self.to_keep.remove(seat)
        if self.to_keep:
            return []
        self.rounds += 1
        return [RoundEnded(self.rounds, {name: self.kept[name] for name in self.betting.still_in})]

    def _leave(self, seat: Seat) -> list[Fact]:
        if seat in self.betting.all_in and self._left(seat):
            why = f"{seat} is all-in, and cannot leave with dice still to roll."
            raise illegal("phase", why, Source.RULING)
        if seat in self.betting.all_in or seat not in self.betting.still_in:
            return []
        self.betting.fold(seat)
        return [self._paid(seat, Fold()), *(self._end_turn(seat) if seat in self.to_keep else ())]

    def turns(self) -> list[Turn]:
        betting = self.betting
        if owing := betting.owing():
            return [Turn(seat, (Call, Raise, AllIn, Fold)) for seat in owing]
        turns = [Turn(seat, (Keep if seat in self.rolled else Roll,)) for seat in self._rollers()]
        if self._is_betting:
            kinds = Check, Raise if betting.standing else Bet, AllIn, Fold
            turns += [Turn(seat, kinds) for seat in betting.still_in if seat not in betting.all_in]
        elif not self.to_keep:
            turns += [Turn(seat, (Ante,), is_awaited=False) for seat in self.players]
        return turns

    def to_act(self) -> list[Seat]:
        """Each speaks once after a round, and again only if raised. Then the next round starts."""
        if self._is_settled:
            return []
        silent = self.betting.yet_to_speak() if self._is_betting else set()
        speaking = [seat for seat in self.betting.still_in if seat in silent]
        return self.betting.owing() or speaking or [*self._rollers()]

    def legal_actions(self, seat: Seat) -> list[Action]:
        betting = self.betting
        if seat not in self.to_act():
            return []
        if seat in self.rolled:
            return [Keep((face,)) for face in sorted(set(self.rolled[seat]))]
        if not (betting.owing() or (self._is_betting and betting.yet_to_speak())):
            return [Roll() if self.seats.deals else Roll((1,) * self._left(seat))]
        owed, left = betting.owed(seat), betting.left_in_purse(seat)
        usual = max(1, sum(betting.paid.values()) // 2)  # half the pot
        spare = usual if left is None else min(usual, left - owed)
        wagers: list[Action] = [] if spare < 0 else [Call() if owed else Check()]
        if spare > 0 and self._rollers():
            wagers.append(Raise(betting.standing + spare) if betting.standing else Bet(spare))
        if left is not None and (spare <= 0 or self._rollers()):
            wagers.append(AllIn(left))
        return [*wagers, Fold()]

    def check_seat(self, seat: Seat, action: Action) -> None:
        left = self.betting.left_in_purse(seat)
        if isinstance(action, AllIn) and (left is None or action.coins not in (None, left)):
            why = "needs a purse" if left is None else f"is for all that is left, {coins(left)}"
            raise illegal("bet", f"Going all-in {why}.", Source.RULING)
        is_a_check = isinstance(action, Call) and not self.betting.owed(seat)
        super().check_seat(seat, Check() if is_a_check else action)
        if isinstance(action, Roll) and action.dice and self.seats.deals:
            raise left_to_chance("the dice")

    def complete(self, seat: Seat, action: Action, rng: Random) -> Action:
        return Roll(tuple(rng.choices(FACES, k=self._left(seat)))) if action == Roll() else action

    def view(self, seat: Seat | None) -> ThreesView:
        scoring = Scoring(self.dice, self.variant.zero_loses)
        dice = dict(self.kept), dict(self.rolled), tuple(self.to_keep)
        return ThreesView(seat, self._due(seat), scoring, *dice, self.betting.copy(), self.carry)

    def outcome(self) -> Outcome[Settlement] | None:
        if not self._is_settled:
            return None
        paid, still_in = dict(self.betting.paid), self.betting.still_in
        hands = {seat: kept if seat in still_in else None for seat, kept in self.kept.items()}
        showdown = Showdown(hands, paid, self.carry, self.dice, self.ante)
        settled = settle.settle(showdown, self.variant)
        accounts = Accounts(paid, settled.division.payouts)
        return Outcome(settled.winners, accounts, Carried(settled.division.carry_by_seat), settled)

    def if_abandoned(self) -> Outcome[Settlement] | None:
        paid = dict(self.betting.paid)
        return None if self._is_settled else Outcome((), Accounts(paid, paid), self.carried)

    def if_won_by(self, winners: tuple[Seat, ...]) -> Outcome[Settlement]:
        betting = self.betting
        if folded := [seat for seat in winners if seat not in betting.still_in]:
            raise cannot_say(f"{listed(folded)} cannot win after folding.")
        if betting.owing():
            raise cannot_say(f"The bet of {coins(betting.standing)} is not yet matched.")
        if betting.all_in:
            raise cannot_say("With somebody all-in, there may be more than one pot.")
        ranks = {seat: int(seat not in winners) for seat in betting.still_in}
        stakes = [Stake(seat, paid, ranks.get(seat)) for seat, paid in betting.paid.items()]
        pots = divide(stakes, dead_coins=self.carry, carry_odd=self.variant.carry_odd)
        accounts = Accounts(dict(betting.paid), pots.payouts)
        return Outcome(winners, accounts, Carried(pots.carry_by_seat))

    def gist(self, outcome: Outcome[Settlement]) -> Gist:
        return settle.gist(outcome.settlement) if outcome.settlement else super().gist(outcome)
