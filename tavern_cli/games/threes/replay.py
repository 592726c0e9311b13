"""Threes, event by event: rounds of rolling, with betting between them."""

import re
from functools import partial

from tavern_cli.core.clock import Clock
from tavern_cli.core.prose import coins, listed, spaced
from tavern_cli.core.reading.events import Event, nothing_more
from tavern_cli.core.reading.numbers import read_coins
from tavern_cli.core.referee.disputes import Outcome
from tavern_cli.core.referee.headers import Headers
from tavern_cli.core.referee.refusals import Source, Unreadable, forbid, illegal
from tavern_cli.core.referee.replay import Replay, Turn, turn
from tavern_cli.core.referee.rulebook import Setting
from tavern_cli.games.threes import settle
from tavern_cli.games.threes.betting import Betting
from tavern_cli.games.threes.notation import read_keep, read_roll
from tavern_cli.games.threes.odds import Odds, odds
from tavern_cli.games.threes.rulebook import ANTE, DICE
from tavern_cli.games.threes.rules import (
    Dice,
    Scoring,
    Variant,
    check_roll,
    dice_count,
    player_violations,
    set_aside,
)
from tavern_cli.games.threes.settle import Settlement, Showdown


def _read_bet(text: str) -> int:
    return read_coins(re.sub(r"(?i) coins?$", "", text), "A bet")


def _read_raise(text: str) -> int:
    if not text.lower().startswith("to "):
        raise Unreadable("A raise is written 'raises to N', where N is the whole bet.")
    return _read_bet(text[3:])


CARRY = Setting("carry", partial(read_coins, what="The carry"), 0)


class ThreesReplay(Replay[Settlement]):
    headers = (ANTE, DICE, CARRY)
    readers = {
        "rolls": read_roll,
        "keeps": read_keep,
        "checks": nothing_more,
        "bets": _read_bet,
        "calls": nothing_more,
        "raises": _read_raise,
        "all-in": _read_bet,
        "folds": nothing_more,
    }

    def __init__(self, headers: Headers, variant: Variant) -> None:
        super().__init__(headers, variant)
        self.variant = variant
        self.dice = headers.get(DICE)
        self.carry = headers.get(CARRY)
        self.betting = Betting(self.players, headers.get(ANTE))
        forbid(player_violations(len(self.players)))
        self.kept: dict[str, Dice] = dict.fromkeys(self.players, ())
        self.rolled: dict[str, Dice] = {}
        self.to_keep: list[str] = []  # empty between rounds
        self.rounds = 0

    @property
    def over(self) -> bool:
        return len(self.betting.still_in) == 1

    @property
    def pot(self) -> int:
        return self.carry + sum(self.betting.paid.values())

    def left(self, name: str) -> int:
        return self.dice - len(self.kept[name])

    def _rollers(self) -> list[str]:
        return [name for name in self.betting.still_in if self.left(name)]

    def apply(self, event: Event) -> None:
        name = event.name
        if name not in self.betting.still_in:
            raise illegal("turn", f"{name} has folded, and is out of the game.", Source.RULING)
        if event.verb == "rolls":
            self._roll(name, *event.detail)
        elif event.verb == "keeps":
            if name not in self.rolled:
                done = bool(self.to_keep) and name not in self.to_keep
                raise illegal("turn" if done else "phase", f"{name} has no roll to keep dice from.")
            self._keep(name, set_aside(self.rolled[name], event.detail))
        elif self.to_keep or not self.rounds:
            waiting = listed(self.to_keep or self.players)
            raise illegal("phase", f"Betting comes after a round, which {waiting} must finish.")
        else:
            self.betting.act(name, event.verb, event.detail or 0)
            if event.verb != "checks":
                verb = "goes all-in" if event.verb == "all-in" else event.verb
                self.tell(f"{name} {verb}, and has paid {coins(self.betting.paid[name])} in all.")

    def _roll(self, name: str, roll: Dice, keep: Dice | None) -> None:
        if owing := self.betting.owing():
            why = f"The bet of {coins(self.betting.standing)} is not matched by {listed(owing)}."
            raise illegal("unmatched-bet", why, Source.RULING)
        due = self.to_keep or self._rollers()
        if not due:
            raise illegal("after-end", f"{name} rolls, but nobody has dice left.")
        if name not in due or name in self.rolled:
            why = "has already rolled in this round" if self.left(name) else "has no dice left"
            raise illegal("turn", f"{name} {why}.")
        check_roll(roll, self.left(name))
        aside = None if keep is None else set_aside(roll, keep)
        self.betting.close()
        self.to_keep = due
        self.rolled[name] = roll
        if aside:
            self._keep(name, aside)

    def _keep(self, name: str, aside: Dice) -> None:
        del self.rolled[name]
        self.kept[name] += aside
        self.to_keep.remove(name)
        if not self.to_keep:
            self.rounds += 1
            hands = "; ".join(f"{n} {spaced(self.kept[n])}" for n in self.betting.still_in)
            self.tell(f"Set aside after round {self.rounds}: {hands}.")

    def turns(self) -> list[Turn]:
        if owing := self.betting.owing():
            doing = "call {}, raise, go all-in or fold".format
            verbs = "calls raises all-in folds"
            return [turn(name, verbs, doing(coins(self.betting.owed(name)))) for name in owing]
        turns = [
            turn(name, "keeps", f"keep a face of {spaced(self.rolled[name])}")
            if name in self.rolled
            else turn(name, "rolls", f"roll {dice_count(self.left(name))}")
            for name in self.to_keep or self._rollers()
        ]
        if self.rounds and not self.to_keep:
            verb = "raise" if self.betting.standing else "bet"
            turns += [
                turn(name, f"checks {verb}s all-in folds", f"check, {verb}, go all-in or fold")
                for name in self.betting.still_in
                if name not in self.betting.all_in
            ]
        return turns

    def settlement(self) -> Settlement | None:
        if not self.over and (self._rollers() or self.betting.owing()):
            return None
        hands = {n: self.kept[n] if n in self.betting.still_in else None for n in self.players}
        return settle.settle(
            Showdown(hands, self.betting.paid, self.carry, self.dice), self.variant
        )

    def outcome(self, settlement: Settlement) -> Outcome:
        return settle.outcome(settlement)

    def odds(self, clock: Clock) -> Odds | None:
        if self.rolled:  # the odds would be blind to a roll that lies on the table
            return None
        hands = {name: self.kept[name] for name in self.betting.still_in}
        return odds(hands, Scoring(self.dice, self.variant.zero_loses), clock)
