"""Who is paid when the lines are turned over."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from tavern_cli.core.money.pots import check_coins, who_gets_what
from tavern_cli.core.prose import listed
from tavern_cli.core.refusals import forbid
from tavern_cli.core.rules.disputes import Gist
from tavern_cli.core.rules.rulebook import Ground, house_rule, ruling, those_that_hold
from .notation import THE_DEALER
from .rules import Line, LineCheck, Variant, has_each_tile, judge_line, tile_violations

ANTE, DOUBLE_ANTE = 1, 2


class Showdown(NamedTuple):
    """All the lines and payments of a finished game.

    `lines` are clockwise; `paid` names the payer of each coin after the antes. The pot holds
    `unnamed` coins more, whose payers are not known.
    """

    dealer: str
    dealer_line: Line
    lines: Mapping[str, Line]
    antes: Mapping[str, int]
    paid: Sequence[str] = ()
    sealed: bool | None = None
    unnamed: int = 0

    @property
    def pot(self) -> int:
        return check_coins(sum(self.antes.values()) + len(self.paid) + self.unnamed)


def antes_due(
    players: Iterable[str], dealer: str, owing_two: Collection[str], dealer_ante: int = ANTE
) -> dict[str, int]:
    """A dealer's ante of two names the same debt as a double ante, and is not added to it."""
    antes = dict.fromkeys(players, ANTE) | {dealer: dealer_ante}
    return antes | {name: max(antes[name], DOUBLE_ANTE) for name in antes if name in owing_two}


@dataclass(frozen=True)
class Settlement:
    """Who wins a game of Sigils, and how the pot is divided.

    Each winner gets `share`, each name in `odd` one coin more, and the dealer what is left.
    """

    showdown: Showdown
    variant: Variant
    verdict: LineCheck
    misses: Mapping[str, int]
    winners: tuple[str, ...]
    share: int
    odd: tuple[str, ...]

    @property
    def exact_match(self) -> bool:
        return self.misses[self.winners[0]] == 0

    @property
    def dealer_foul(self) -> bool:
        return bool(self.verdict.violations)

    @property
    def dealer_next_ante(self) -> int:
        return DOUBLE_ANTE if self.dealer_foul else ANTE

    @property
    def needs_payers(self) -> bool:
        """Whether an odd coin goes to the last to pay, who is not known."""
        return bool(self.odd) and self.showdown.unnamed > 0

    @property
    def payouts_in_words(self) -> str:
        """A dealer who has no name is still "the dealer"."""
        if self.needs_payers:
            return f"{listed(self.winners)} share the pot"
        called = {THE_DEALER: f"the {THE_DEALER}"}
        return who_gets_what({called.get(name, name): n for name, n in self.payouts.items()})

    @property
    def grounds(self) -> list[Ground]:
        shown, odd = self.showdown, self.odd
        readings = {
            frozenset(_latest_payers(shown.lines, shown.paid, self.winners, anyone)[: len(odd)])
            for anyone in (False, True)
        }
        is_plain = len(odd) <= 1 and set(odd) <= set(shown.paid)
        return self.verdict.grounds + those_that_hold(
            {
                ruling("fouls"): self.dealer_foul,
                ruling("leaving"): shown.antes.keys() - {shown.dealer, *shown.lines},
                ruling("odd coins"): len(readings) == 1 and not is_plain,
                house_rule("closest lines"): not self.exact_match,
                house_rule("the ante"): set(shown.antes.values()) - {ANTE, DOUBLE_ANTE},
                house_rule("odd coins"): len(readings) > 1,
            }
        )

    @cached_property
    def payouts(self) -> dict[str, int]:
        coins = dict.fromkeys(self.showdown.lines, 0) | dict.fromkeys(self.winners, self.share)
        for name in self.odd:
            coins[name] += 1
        return coins | {self.showdown.dealer: self.showdown.pot - sum(coins.values())}


@lru_cache(256)  # each dispute measures the same lines again
def miss(line: Line, dealer_line: Line, by_distance: bool) -> int:
    """How far a line is from the dealer's: 0 if they are equal."""
    return sum(missed_by(place, dealer_line.index(t), by_distance) for place, t in enumerate(line))


def missed_by(place: int, true_place: int, by_distance: bool) -> int:
    return abs(place - true_place) if by_distance else int(place != true_place)


def settle(showdown: Showdown, variant: Variant) -> Settlement:
    everyone = {"The dealer": showdown.dealer_line, **showdown.lines}
    for name, line in everyone.items():
        if not has_each_tile(line):
            forbid(tile_violations(line, f"{name}'s line"))
    verdict = judge_line(showdown.dealer_line, variant.moon, showdown.sealed)
    truth, by_distance = showdown.dealer_line, variant.closest_by_distance
    misses = {name: miss(line, truth, by_distance) for name, line in showdown.lines.items()}
    least = min(misses.values())
    winners = tuple(name for name in misses if misses[name] == least)

    take_all = least == 0 or bool(verdict.violations)
    share, left_over = share_out(showdown.pot, len(winners), take_all, variant)
    payers = _latest_payers(showdown.lines, showdown.paid, winners, variant.odd_coins_to_anyone)
    return Settlement(showdown, variant, verdict, misses, winners, share, payers[:left_over])


def _latest_payers(
    players: Collection[str], paid: Sequence[str], winners: Collection[str], anyone: bool
) -> tuple[str, ...]:
    """Those who can get an odd coin, in the order that they do. One who has left gets none."""
    latest_first = dict.fromkeys(reversed([*players, *paid]))
    return tuple(name for name in latest_first if name in (players if anyone else winners))


def among_matches(
    winners: Sequence[str], players: Sequence[str], paid: Sequence[str], pot: int, variant: Variant
) -> dict[str, int]:
    """What each gets, if these have matched the dealer's line."""
    share, odd = share_out(pot, len(winners), True, variant)
    lucky = _latest_payers(players, paid, winners, variant.odd_coins_to_anyone)[:odd]
    return {name: share * (name in winners) + (name in lucky) for name in players}


def share_out(pot: int, winners: int, take_all: bool, variant: Variant) -> tuple[int, int]:
    """Each winner's coins, and the players' odd coins. The dealer has whatever is left."""
    if take_all:
        return divmod(pot, winners)
    return pot // 2 // winners if variant.closest_share_half else pot // (winners + 1), 0


def line_gist(legal: bool) -> Gist:
    return Gist(legal, "it is legal" if legal else "it is a foul")


def gist(settlement: Settlement) -> Gist:
    foul, told = settlement.dealer_foul, settlement.payouts_in_words
    if foul or settlement.verdict.grounds:
        told = f"the dealer's line is {'a foul' if foul else 'legal'}; {told}"
    return Gist((settlement.winners, settlement.payouts, foul), told)
