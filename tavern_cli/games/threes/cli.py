"""`tavern threes`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated

import typer

from tavern_cli.cli.input.options import (
    DEFAULT_SECONDS,
    BetCall,
    BetPot,
    HouseOption,
    TimeLimit,
    bet_from,
    example,
    game_app,
    rule_option,
)
from tavern_cli.cli.input.request import load_house, or_input, start_clock
from tavern_cli.cli.output.answers import Answer, referee
from tavern_cli.core import limits
from tavern_cli.core.clock import note
from tavern_cli.core.reading.numbers import counting, read_call_coins, read_coins
from tavern_cli.core.refusals import Unreadable
from tavern_cli.core.rules.house import House
from tavern_cli.games.threes import odds as chances
from tavern_cli.games.threes import report, rules, solver
from tavern_cli.games.threes import settle as settling
from tavern_cli.games.threes.later import Duel
from tavern_cli.games.threes.notation import (
    note_if_a_roll,
    read_dice,
    read_dice_count,
    read_hands,
    read_paid,
    read_play,
    read_rivals,
    read_rounds,
    read_still_in,
    with_fresh_seats,
)
from tavern_cli.games.threes.odds_report import at_most, odds_answer, priced
from tavern_cli.games.threes.rulebook import ANTE, BOOK, DICE
from tavern_cli.games.threes.rules import Play, Scoring, Variant

app = game_app(BOOK, "Roll five dice; the lowest total wins.", "threes settle Ann=33123 Bob=12346")

Rules = Annotated[list[str] | None, rule_option(BOOK)]
DiceOption = Annotated[
    int | None,
    typer.Option(parser=read_dice_count, metavar="N", help="Dice for each player (default 5)."),
]
TwoTables = Annotated[
    bool,
    typer.Option(
        "--two-tables",
        help="A total of 0 loses, as at the Two Tables tavern. The same as --rule zero=loses.",
    ),
]


def _house(
    ctx: typer.Context, rule: list[str] | None, house_file: str | None, two_tables: bool
) -> House[Variant]:
    return load_house(ctx, BOOK, [*(rule or ()), "zero=loses"] if two_tables else rule, house_file)


def _scoring(house: House[Variant], dice: int | None) -> Scoring:
    return Scoring(house.setting(DICE, dice), house.variant.zero_loses)


@app.command(epilog=example('threes validate "13356 keep 3" "244 keep 2" "16 keep 1" "5 keep 5"'))
def validate(
    ctx: typer.Context,
    rounds: Annotated[
        list[str],
        typer.Argument(
            metavar="ROUND", help="One round: the dice rolled, `keep`, and the number kept."
        ),
    ],
    dice: DiceOption = None,
    two_tables: TwoTables = False,
    rule: Rules = None,
    house_file: HouseOption = None,
) -> Answer:
    """Check that one player rolled and kept their dice by the rules."""
    house, played = _house(ctx, rule, house_file, two_tables), read_rounds(or_input(ctx, rounds))
    return referee(house, lambda _: rules.play(played, house.setting(DICE, dice)), report.validated)


@app.command(epilog=example("threes odds Ann=3,3,1 Bob=3 Cat= --pot 10 --call 2"))
def odds(
    ctx: typer.Context,
    seats: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="NAME=DICE",
            help="Each player and the dice that they have set aside, as in Ann=3,3,1.",
        ),
    ] = None,
    players: Annotated[
        int | None,
        typer.Option(
            parser=counting("--players", 1, limits.PLAYERS),
            metavar="N",
            help="Add players who have not rolled yet, up to N in all.",
        ),
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(
            "--at-most",
            parser=counting("--at-most", 0, 10**6),
            metavar="N",
            help="Give the first player's chance to end on N or less.",
        ),
    ] = None,
    pot: BetPot = None,
    call: BetCall = None,
    later_bet: Annotated[
        int | None,
        typer.Option(
            "--bet",
            parser=read_call_coins,
            metavar="COINS",
            help="With two players, the size of each later bet (default: the same as the call).",
        ),
    ] = None,
    play: Annotated[
        Play | None,
        typer.Option(
            parser=read_play,
            metavar="mean|win",
            help="How everybody keeps dice: for the lowest average total, or to win the pot "
            "(default: mean, but win where 0 loses).",
        ),
    ] = None,
    dice: DiceOption = None,
    two_tables: TwoTables = False,
    rule: Rules = None,
    house_file: HouseOption = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
) -> Answer:
    """Give each player's chances, and say whether the first should call a bet."""
    scoring = _scoring(_house(ctx, rule, house_file, two_tables), dice)
    hands = with_fresh_seats(read_still_in(seats or ()), players)
    note_if_a_roll(seats or (), scoring.dice)
    bet, clock = bet_from(pot, call), start_clock(ctx, time_limit)
    if later_bet is not None and (bet is None or len(hands) != 2):
        raise Unreadable(
            "--bet needs two seats, and a call to price with --pot and --call.", "usage"
        )
    found = chances.odds(hands, scoring, clock, play)
    answer = odds_answer(found) if limit is None else at_most(odds_answer(found), found, limit)
    if bet is None:
        return answer
    kept, size = [*hands.values()], bet.call if later_bet is None else later_bet
    duel = Duel(kept[0], kept[-1], size, scoring)
    is_duel = len(hands) == 2 and duel.is_in_reach
    if later_bet is not None and not is_duel:
        note("Later bets are not worked out while a seat has more than five dice left.")
    return priced(answer, bet, found.seats[0].share, duel if is_duel else None)


@app.command(epilog=example("threes solve 1 1 4 --kept 3,3 --beat 5"))
def solve(
    ctx: typer.Context,
    roll: Annotated[list[str], typer.Argument(metavar="DICE", help="The dice just rolled.")],
    kept: Annotated[
        Sequence[int] | None,
        typer.Option(parser=read_dice, metavar="DICE", help="The dice set aside before."),
    ] = None,
    beat: Annotated[
        int | None,
        typer.Option(
            parser=counting("--beat", 0, 6000),
            metavar="TOTAL",
            help="Aim to finish below this total.",
        ),
    ] = None,
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=DICE", help="Aim to beat this player, who has set these dice aside."
        ),
    ] = None,
    players: Annotated[
        int | None,
        typer.Option(
            parser=counting("--players", 2, limits.PLAYERS),
            metavar="N",
            help="Add rivals who have not rolled yet, up to N players with you.",
        ),
    ] = None,
    dice: DiceOption = None,
    two_tables: TwoTables = False,
    rule: Rules = None,
    house_file: HouseOption = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
) -> Answer:
    """Say which dice of a roll to keep."""
    scoring = _scoring(_house(ctx, rule, house_file, two_tables), dice)
    clock = start_clock(ctx, time_limit)
    rivals = [*(against or ()), *(word for word in roll if "=" in word)]
    rolled, aside = read_dice(*(word for word in roll if "=" not in word)), tuple(kept or ())
    if beat is not None and (rivals or players):
        raise Unreadable("Give --beat, or --against and --players, but not both.", "usage")
    if rivals or players:
        return report.against(
            solver.against(rolled, aside, scoring, read_rivals(rivals, players), clock)
        )
    if beat is not None:
        return report.to_beat(solver.to_beat(rolled, aside, scoring, beat, clock), beat)
    return report.for_the_mean(solver.for_lowest_mean(rolled, aside, scoring), scoring)


@app.command(epilog=example("threes settle Ann=33123 Bob=11133 Cat=fold --paid Ann=7,Bob=3,Cat=1"))
def settle(
    ctx: typer.Context,
    seats: Annotated[
        list[str],
        typer.Argument(
            metavar="NAME=DICE",
            help="Each player and their final dice, as in Ann=33123, or Bob=fold.",
        ),
    ],
    pot: Annotated[
        int | None,
        typer.Option(
            parser=read_coins,
            metavar="COINS",
            help="The coins in the pot (default: one from each player).",
        ),
    ] = None,
    paid: Annotated[
        str | None,
        typer.Option(
            metavar="NAME=COINS", help="What each player put in, if it was not the same for all."
        ),
    ] = None,
    dice: DiceOption = None,
    two_tables: TwoTables = False,
    rule: Rules = None,
    house_file: HouseOption = None,
) -> Answer:
    """Find the winners, and divide the pot."""
    house, hands = _house(ctx, rule, house_file, two_tables), read_hands(seats)
    if pot is not None and paid is not None:
        raise Unreadable("Give --pot or --paid, not both: the stakes make the pot.", "usage")
    showdown = settling.Showdown(hands, {}, pot or 0, house.setting(DICE, dice))
    if paid is not None:
        showdown = replace(showdown, paid=read_paid(paid, list(hands)))
    elif pot is None:
        ante = house.setting(ANTE)
        showdown = replace(showdown, paid=dict.fromkeys(hands, ante), ante=ante)
    return referee(house, partial(settling.settle, showdown), report.settled, settling.gist)
