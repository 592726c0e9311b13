"""Who is paid when the lines are turned over."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tavern_cli.core.money.pots import who_gets_what
from tavern_cli.core.reading.numbers import check_coins
from tavern_cli.core.referee.disputes import Outcome
from tavern_cli.core.referee.refusals import forbid
from tavern_cli.core.referee.rulebook import Rules
from tavern_cli.games.sigils.rules import Line, Verdict, judge_line, tile_violations


@dataclass(frozen=True)
class Showdown:
    """`lines` are clockwise; `paid` names the payer of each coin after the antes."""

    dealer: str
    dealer_line: Line
    lines: Mapping[str, Line]
    paid: Sequence[str] = ()
    dealer_ante: int = 1

    @property
    def pot(self) -> int:
        return check_coins(self.dealer_ante + len(self.lines) + len(self.paid))


@dataclass(frozen=True)
class Settlement:
    """Each winner gets `share`, each name in `odd` one coin more, and the dealer what is left."""

    showdown: Showdown
    rules: Rules
    verdict: Verdict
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
    def payouts(self) -> dict[str, int]:
        coins = {n: self.share * (n in self.winners) + (n in self.odd) for n in self.showdown.lines}
        return coins | {self.showdown.dealer: self.showdown.pot - sum(coins.values())}


def miss(line: Line, dealer_line: Line, closest_rule: str) -> int:
    """How far a line is from the dealer's: 0 if they are equal."""
    steps = [abs(place - dealer_line.index(tile)) for place, tile in enumerate(line)]
    return sum(steps) if closest_rule == "distance" else sum(step > 0 for step in steps)


def settle(showdown: Showdown, rules: Rules) -> Settlement:
    everyone = {"The dealer": showdown.dealer_line, **showdown.lines}
    forbid(v for name, line in everyone.items() for v in tile_violations(line, f"{name}'s line"))
    verdict = judge_line(showdown.dealer_line, rules["moon"])
    misses = {
        name: miss(line, showdown.dealer_line, rules["closest"])
        for name, line in showdown.lines.items()
    }
    least = min(misses.values())
    winners = tuple(name for name in misses if misses[name] == least)

    odd: tuple[str, ...] = ()
    if least == 0 or verdict.violations:
        share, left_over = divmod(showdown.pot, len(winners))
        latest_first = dict.fromkeys(reversed([*showdown.lines, *showdown.paid]))
        odd = tuple(n for n in latest_first if n in winners or rules["extra"] == "anyone")
        odd = odd[:left_over]
    elif rules["share"] == "half":
        share = showdown.pot // 2 // len(winners)
    else:
        share = showdown.pot // (len(winners) + 1)
    return Settlement(showdown, rules, verdict, misses, winners, share, odd)


def outcome(settlement: Settlement) -> Outcome:
    payouts, foul = settlement.payouts, settlement.dealer_foul
    dealer = "the dealer's line is " + ("a foul" if foul else "legal")
    return Outcome((settlement.winners, payouts, foul), f"{dealer}; {who_gets_what(payouts)}")
