"""Threes, event by event: rounds of rolling, with betting between them."""

from collections.abc import Collection
from functools import partial
from random import Random

from tavern_cli.core.clock import Clock
from tavern_cli.core.money.ledger import Accounts
from tavern_cli.core.money.pots import Bet, Stake, divide
from tavern_cli.core.money.ratios import percent
from tavern_cli.core.prose import coins, listed, spaced
from tavern_cli.core.reading.numbers import read_coins
from tavern_cli.core.refusals import Illegal, Source, Violation, forbid, illegal
from tavern_cli.core.rules.disputes import Gist
from tavern_cli.core.rules.grounds import Grounds
from tavern_cli.core.rules.rulebook import Setting
from tavern_cli.games.threes import hints, settle
from tavern_cli.games.threes.betting import Betting, Raise
from tavern_cli.games.threes.calls import Prices, prices
from tavern_cli.games.threes.notation import (
    read_all_in,
    read_bet,
    read_call,
    read_keep,
    read_raise,
    read_roll,
)
from tavern_cli.games.threes.rulebook import ANTE, BOOK, DICE
from tavern_cli.games.threes.rules import (
    FACES,
    Dice,
    Scoring,
    Variant,
    check_roll,
    dice_count,
    player_violations,
    set_aside,
    total,
)
from tavern_cli.games.threes.settle import Settlement, Showdown
from tavern_cli.night.format.events import Verb, Verbs, nothing_more, read_antes
from tavern_cli.night.format.headers import Carried, Headers
from tavern_cli.night.hints import NOTHING, Basis, Hint, do
from tavern_cli.night.state import Declared, GameState, Refund, Turn, cannot_say, check_ante, turn

CARRY: Setting[int | None] = Setting("carry", partial(read_coins, what="The carry"), None)


class ThreesState(GameState[Variant, Settlement | Refund, Prices]):
    """A game of Threes in progress: each player's dice, and the betting."""

    book = BOOK
    rules_steer_play = False
    headers = (ANTE, DICE, CARRY)
    how_to_type = "Type roll, keep 3, check, bet 2, call or fold."

    def __init__(self, headers: Headers, variant: Variant) -> None:
        super().__init__(headers, variant)
        self.dice, self.ante = headers.get(DICE), headers.get(ANTE)
        self.betting = Betting(self.players, self.ante)
        forbid(player_violations(len(self.players)))
        self.carry = _carried_in(headers)
        self.kept: dict[str, Dice] = dict.fromkeys(self.players, ())
        self.rolled: dict[str, Dice] = {}
        self.to_keep: list[str] = []  # empty between rounds
        self.rounds = 0

    @property
    def played_out(self) -> bool:
        return len(self.betting.still_in) == 1

    @property
    def end_grounds(self) -> Grounds:
        return [settle.FOLDING]

    @property
    def pot(self) -> int:
        return self.carry + sum(self.betting.paid.values())

    def left(self, name: str) -> int:
        return self.dice - len(self.kept[name])

    def rollers(self) -> list[str]:
        return [name for name in self.betting.still_in if self.left(name)]

    def check_may_act(self, name: str, verb: str) -> None:
        if name not in self.betting.still_in:
            raise illegal("turn", f"{name} has folded, and is out of the game.", Source.RULING)
        if verb in ("antes", "rolls", "keeps"):
            return
        if self.to_keep or not self.rounds:
            waiting = listed(self.to_keep or self.players)
            raise illegal("phase", f"Betting comes after a round, which {waiting} must finish.")
        if name in self.betting.all_in:
            why = f"{name} is all-in, and has no more say in the betting."
            raise illegal("turn", why, Source.RULING)

    def _ante(self, name: str, written: int | None) -> None:
        check_ante(name, written, self.ante)
        self.tell(f"{name} antes {coins(self.ante)}.", minor=True)

    def _check(self, name: str, _: None) -> None:
        self.betting.check(name)
        self.tell(f"{name} checks.", minor=True)

    def _call(self, name: str, written: int | None) -> None:
        if paid := self.betting.call(name, written):
            self._tell_bet(name, f"calls {paid:,}")
        else:
            self._check(name, None)

    def _bet(self, name: str, amount: int) -> None:
        self.betting.open(name, amount)
        self._tell_bet(name, f"bets {amount:,}")

    def _raise(self, name: str, said: Raise) -> None:
        self.betting.raise_to(name, said.to(self.betting.standing))
        self._tell_bet(name, f"raises to {self.betting.standing:,}")

    def _go_all_in(self, name: str, more: int) -> None:
        self.betting.go_all_in(name, more)
        self._tell_bet(name, f"goes all-in with {more:,} more")

    def _fold(self, name: str, _: None) -> None:
        self.betting.fold(name)
        self._tell_bet(name, "folds")

    def _tell_bet(self, name: str, doing: str) -> None:
        self.tell(f"{name} {doing}, and has paid {coins(self.betting.paid[name])} in all.")

    def _roll(self, name: str, said: tuple[Dice, Dice | None]) -> None:
        roll, keep = said
        if owing := self.betting.owing():
            why = f"The bet of {coins(self.betting.standing)} is not matched by {listed(owing)}."
            raise illegal("unmatched-bet", why, Source.RULING)
        due = self.to_keep or self.rollers()
        if not due:
            raise illegal("after-end", f"{name} rolls, but nobody has dice left.")
        if name not in due or name in self.rolled:
            why = "has already rolled in this round" if self.left(name) else "has no dice left"
            raise illegal("turn", f"{name} {why}.")
        check_roll(roll, self.left(name), self.dice)
        aside = None if keep is None else set_aside(roll, keep)
        self.betting.close()
        self.to_keep = due
        self.rolled[name] = roll
        if aside:
            self._set_aside(name, aside, f"rolls {spaced(roll)} and ")
        else:
            self.tell(f"{name} rolls {spaced(roll)}.", minor=True)

    def _keep(self, name: str, keep: Dice) -> None:
        if name not in self.rolled:
            done = bool(self.to_keep) and name not in self.to_keep
            raise illegal("turn" if done else "phase", f"{name} has no roll to keep dice from.")
        self._set_aside(name, set_aside(self.rolled[name], keep))

    def _set_aside(self, name: str, aside: Dice, rolling: str = "") -> None:
        del self.rolled[name]
        self.kept[name] += aside
        scored = f"{total(self.kept[name])}{' so far' if self.left(name) else ' in all'}"
        self.tell(f"{name} {rolling}sets aside {spaced(aside)}, for {scored}.", minor=True)
        self._end_turn(name)

    def _end_turn(self, name: str) -> None:
        self.to_keep.remove(name)
        if not self.to_keep:
            self.rounds += 1
            hands = "; ".join(f"{n} {spaced(self.kept[n])}" for n in self.betting.still_in)
            self.tell(f"Set aside after round {self.rounds}: {hands}.")

    verbs = Verbs(
        {
            "antes": Verb(read_antes, _ante, "N"),
            "rolls": Verb(read_roll, _roll, "DICE [keeps FACE]"),
            "keeps": Verb(read_keep, _keep, "FACE", also=("removes",), as_told=("sets aside",)),
            "checks": Verb(nothing_more, _check),
            "bets": Verb(read_bet, _bet, "N"),
            "calls": Verb(read_call, _call, "[N]"),
            "raises": Verb(read_raise, _raise, "to N|by N"),
            "all-in": Verb(
                read_all_in,
                _go_all_in,
                "N",
                also=("goes all in", "goes all-in", "all in"),
                as_told=("is all in", "is all-in"),
            ),
            "folds": Verb(nothing_more, _fold),
        }
    )

    def leave(self, name: str) -> None:
        if name in self.betting.still_in:
            self.rolled.pop(name, None)
            self._fold(name, None)
            if name in self.to_keep:
                self._end_turn(name)

    def won_by(self, winners: tuple[str, ...]) -> Declared:
        betting = self.betting
        if folded := [name for name in winners if name not in betting.still_in]:
            raise cannot_say(f"{listed(folded)} cannot win after folding.")
        if betting.owing():
            raise cannot_say(f"The bet of {coins(betting.standing)} is not yet matched.")
        if betting.all_in & betting.still_in.keys():
            raise cannot_say("With somebody all-in, there may be more than one pot.")
        ranks = {name: int(name not in winners) for name in betting.still_in}
        stakes = [Stake(name, paid, ranks.get(name)) for name, paid in betting.paid.items()]
        pots = divide(stakes, dead_coins=self.carry, carry_odd=self.variant.carry_odd)
        accounts = Accounts(dict(betting.paid), pots.payouts)
        fields = {"pot": self.pot, "carry": pots.carry}
        return Declared(winners, accounts, Carried(pots.carry_by_seat), fields=fields)

    def winners(self, settlement: Settlement | Refund) -> tuple[str, ...]:
        return () if isinstance(settlement, Refund) else settlement.winners

    def also_possible(self) -> list[tuple[str, str]]:
        return [] if self.rounds or self.to_keep else [(name, "antes") for name in self.players]

    def _to_call(self, name: str) -> Turn:
        bet = Bet(self.pot, self.betting.owed(name))
        price = f"{bet.call:,} for a pot of {bet.pot:,} (break-even {percent(bet.break_even)})"
        return turn(name, "calls raises all-in folds", f"call {price}, raise, go all-in or fold")

    def turns(self) -> list[Turn]:
        if owing := self.betting.owing():
            return [self._to_call(name) for name in owing]
        turns = [
            turn(name, "keeps", f"keep a face of {spaced(self.rolled[name])}")
            if name in self.rolled
            else turn(name, "rolls", f"roll {dice_count(self.left(name))}", self.left(name))
            for name in self.to_keep or self.rollers()
        ]
        if self.rounds and not self.to_keep:
            verb = "raise" if self.betting.standing else "bet"
            turns += [
                turn(name, f"checks {verb}s all-in folds", f"check, {verb}, go all-in or fold")
                for name in self.betting.still_in
                if name not in self.betting.all_in
            ]
        return turns

    def hint(self, name: str, clock: Clock) -> Hint:
        betting, scoring = self.betting, Scoring(self.dice, self.variant.zero_loses)
        hands = {player: self.kept[player] for player in betting.still_in}
        verbs = {verb for turn in self.turns() if turn.name == name for verb in turn.verbs}
        if "calls" in verbs:
            return hints.call_or_fold(name, hands, betting, self.carry, scoring, clock)
        if "keeps" in verbs:
            return hints.keep(name, hands, self.rolled, scoring, clock)
        if "bets" in verbs and name not in betting.checked and self.rollers():
            return hints.bet_or_check(name, hands, betting, self.pot, scoring, clock)
        return (
            do("rolls", Basis.EXACT, "there is nothing to decide") if "rolls" in verbs else NOTHING
        )

    def bot_hint(self, name: str, bots: Collection[str], clock: Clock) -> Hint:
        """A bot starts no round before everybody has had their say."""
        hint, betting = self.hint(name, clock), self.betting
        silent = betting.still_in.keys() - betting.all_in - betting.checked - betting.bet.keys()
        is_early = "rolls" in hint.options and self.rounds and not self.to_keep and silent
        return NOTHING if is_early else hint

    def is_left_to_chance(self, verb: str, rest: str) -> bool:
        return verb == "rolls" and not rest

    def by_chance(self, name: str, verb: str, rest: str, rng: Random) -> str:
        return spaced(rng.choices(FACES, k=self.left(name)))

    def in_view(self) -> str:
        kept = (
            f"{n} {spaced(self.kept[n]) or 'nothing'} ({total(self.kept[n])})"
            for n in self.betting.still_in
        )
        return f"Set aside: {'; '.join(kept)}. The pot holds {coins(self.pot)}."

    def settlement(self) -> Settlement | Refund | None:
        if self.abandoned:
            return Refund()
        if not self.played_out and (self.rollers() or self.betting.owing()):
            return None
        hands = {n: self.kept[n] if n in self.betting.still_in else None for n in self.players}
        return settle.settle(
            Showdown(hands, dict(self.betting.paid), self.carry, self.dice, self.ante), self.variant
        )

    def accounts(self, settlement: Settlement | Refund) -> Accounts:
        paid = dict(self.betting.paid)
        return Accounts(
            paid, paid if isinstance(settlement, Refund) else settlement.division.payouts
        )

    def carries(self, settlement: Settlement | Refund) -> Carried:
        if isinstance(settlement, Refund):
            return self.carried
        return Carried(settlement.division.carry_by_seat)

    def outcome(self, settlement: Settlement | Refund) -> Gist:
        if isinstance(settlement, Refund):
            return Gist(None, "all coins go back")
        return settle.gist(settlement)

    def odds(self, viewer: str | None, clock: Clock) -> Prices | None:
        if self.rolled:  # the odds would be blind to a roll that lies on the table
            return None
        hands = {name: self.kept[name] for name in self.betting.still_in}
        return prices(
            hands, self.betting, self.carry, Scoring(self.dice, self.variant.zero_loses), clock
        )


def _carried_in(headers: Headers) -> int:
    """The coins carried into this game. In a night, a header must agree with the earlier games."""
    written = headers.get(CARRY)
    if headers.carried is None:
        return written or 0
    carried = sum(headers.carried.coins.values())
    if written not in (None, carried):
        why = f"The night has carried {coins(carried)} into this game, not {written:,}."
        raise Illegal(Violation("carry", why, Source.RULING, line=headers.line_of[CARRY.name]))
    return carried
