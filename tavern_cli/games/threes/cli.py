"""`tavern threes`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from tavern_cli.cli.input.options import Priced, Timed, house_of, pot_option
from tavern_cli.cli.input.session import Request
from tavern_cli.cli.input.verbs import Supplied, Words, argument, game_app, number, option
from tavern_cli.cli.output.answers import Answer, referee
from tavern_cli.core.clock import note
from tavern_cli.core.limits import PLAYERS
from tavern_cli.core.reading.numbers import counting, read_call_coins
from tavern_cli.core.refusals import usage
from tavern_cli.core.rules.house import House, read_rules
from . import notation, report, rules, solver
from . import odds as chances
from . import settle as settling
from .later import Duel, Terms
from .report import at_most, odds_answer, priced
from .rulebook import ANTE, BOOK, DICE
from .rules import Play, Scoring, Variant

app = game_app(BOOK, "Roll five dice; the lowest total wins.", "threes settle Ann=33123 Bob=12346")
_DICE = "Dice for each player (default 5)."
_TWO_TABLES = "A total of 0 loses, as at the Two Tables tavern. The same as --rule zero=loses."


def _house(
    request: Request,
    house: Annotated[House[Variant], house_of(BOOK)],
    dice: Annotated[int | None, option("--dice N", _DICE, notation.read_dice_count)] = None,
    two_tables: Annotated[bool, option("--two-tables", _TWO_TABLES)] = False,
) -> House[Variant]:
    if two_tables:
        given = read_rules(BOOK, [*map("=".join, house.given.items()), "zero=loses"])
        house = request.under(replace(house, given=given))
    return house if dice is None else replace(house, setup={**house.setup, DICE.name: dice})


Rules = Annotated[House[Variant], Supplied(_house)]


def _scoring(house: House[Variant]) -> Scoring:
    return Scoring(house.setting(DICE), house.variant.zero_loses)


def _seats(about: str) -> Any:
    return argument("NAME=DICE", f"Each player and {about}.")


_ROUND = argument("ROUND", "One round: the dice rolled, `keep`, and the number kept.")


@app.verb('threes validate "13356 keep 3" "244 keep 2" "16 keep 1" "5 keep 5"')
def validate(request: Request, house: Rules, rounds: Annotated[list[str], _ROUND]) -> Answer:
    """Check that one player rolled and kept their dice by the rules."""
    played = notation.read_rounds(request.or_input(rounds)), house.setting(DICE)
    return referee(house, lambda _: rules.play(*played), partial(report.validated, *played))


_FRESH = "Add players who have not rolled yet, up to N in all."
_AT_MOST = "Give the first player's chance to end on N or less."
_LATER = "With two players, fix the size of each later bet (default: any size)."
_PLAY = "All play for the lowest mean, or to win the pot (default: mean, but win where 0 loses)."


@app.verb("threes odds Ann=3,3,1 Bob=3 Cat= --pot 10 --call 2")
def odds(
    bet: Priced,
    house: Rules,
    clock: Timed,
    seats: Annotated[Words, _seats("the dice that they have set aside, as in Ann=3,3,1")] = None,
    players: Annotated[int | None, number("--players", 1, PLAYERS, _FRESH)] = None,
    most: Annotated[int | None, number("--at-most", 0, 10**6, _AT_MOST)] = None,
    later_bet: Annotated[int | None, option("--bet COINS", _LATER, read_call_coins)] = None,
    play: Annotated[Play | None, option("--play mean|win", _PLAY, notation.read_play)] = None,
) -> Answer:
    """Give each player's chances, and say whether the first should call a bet."""
    scoring = _scoring(house)
    hands = notation.with_fresh_seats(notation.read_still_in(seats or ()), players)
    notation.note_if_a_roll(seats or (), scoring.dice)
    if later_bet is not None and (bet is None or len(hands) != 2):
        raise usage("--bet needs two seats, and a call to price with --pot and --call.")
    found = chances.odds(hands, scoring, clock, play)
    answer = odds_answer(found) if most is None else at_most(odds_answer(found), found, most)
    if bet is None:
        return answer
    kept = [*hands.values()]
    duel = Duel(kept[0], kept[-1], Terms(scoring, later_bet))
    is_duel = len(hands) == 2 and duel.is_in_reach
    if later_bet is not None and not is_duel:
        note("Later bets are not worked out while a seat has more than five dice left.")
    return priced(answer, bet, found.seats[0].share, duel if is_duel else None)


_KEPT = "The dice set aside before."
_BEAT = "Aim to finish below this total."
_AGAINST = "Aim to beat this player, who has set these dice aside."
_RIVALS = "Add rivals who have not rolled yet, up to N players with you."


@app.verb("threes solve 1 1 4 --kept 3,3 --beat 5")
def solve(
    house: Rules,
    clock: Timed,
    roll: Annotated[list[str], argument("DICE", "The dice just rolled.")],
    kept: Annotated[Sequence[int] | None, option("--kept DICE", _KEPT, notation.read_dice)] = None,
    beat: Annotated[int | None, option("--beat TOTAL", _BEAT, counting("--beat", 0, 6000))] = None,
    against: Annotated[Words, option("--against NAME=DICE", _AGAINST)] = None,
    players: Annotated[int | None, number("--players", 2, PLAYERS, _RIVALS)] = None,
) -> Answer:
    """Say which dice of a roll to keep."""
    scoring, rivals = _scoring(house), [*(against or ()), *(word for word in roll if "=" in word)]
    dice = notation.read_dice(*(w for w in roll if "=" not in w)), tuple(kept or ()), scoring
    if beat is not None and (rivals or players):
        raise usage("Give --beat, or --against and --players, but not both.")
    if rivals or players:
        return report.against(solver.against(*dice, notation.read_rivals(rivals, players), clock))
    if beat is not None:
        return report.to_beat(solver.to_beat(*dice, beat, clock), beat)
    return report.for_the_mean(solver.for_lowest_mean(*dice), scoring)


_POT = "The coins in the pot (default: one from each player)."
_PAID = "What each player put in, if it was not the same for all."


@app.verb("threes settle Ann=33123 Bob=11133 Cat=fold --paid Ann=7,Bob=3,Cat=1")
def settle(
    house: Rules,
    seats: Annotated[list[str], _seats("their final dice, as in Ann=33123, or Bob=fold")],
    pot: Annotated[int | None, pot_option(_POT)] = None,
    paid: Annotated[str | None, option("--paid NAME=COINS", _PAID)] = None,
) -> Answer:
    """Find the winners, and divide the pot."""
    hands = notation.read_hands(seats)
    if pot is not None and paid is not None:
        raise usage("Give --pot or --paid, not both: the stakes make the pot.")
    showdown = settling.Showdown(hands, {}, pot or 0, house.setting(DICE))
    if paid is not None:
        showdown = showdown._replace(paid=notation.read_paid(paid, list(hands)))
    elif pot is None:
        ante = house.setting(ANTE)
        showdown = showdown._replace(paid=dict.fromkeys(hands, ante), ante=ante)
    judge = partial(settling.settle, showdown)
    return referee(house, judge, report.settled, settling.gist, at_issue=settling.rules_at_issue)
