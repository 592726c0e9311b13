"""`tavern captain`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Any

import typer

from tavern_cli.cli.input.options import (
    DEFAULT_SECONDS,
    BetCall,
    BetPot,
    HouseOption,
    PotOption,
    TimeLimit,
    bet_from,
    example,
    game_app,
    rule_option,
)
from tavern_cli.cli.input.request import load_house, or_input, start_clock
from tavern_cli.cli.output.answers import Answer, referee
from tavern_cli.core import limits
from tavern_cli.core.reading.cards import Card, read_cards
from tavern_cli.core.reading.numbers import counting
from tavern_cli.core.refusals import Unreadable, forbid
from tavern_cli.games.captain import edge as estimating
from tavern_cli.games.captain import odds_report, report, solver
from tavern_cli.games.captain import settle as settling
from tavern_cli.games.captain.notation import read_crew, read_final_hand
from tavern_cli.games.captain.rulebook import BOOK, REDRAW
from tavern_cli.games.captain.rules import Cards, Deal, check_table
from tavern_cli.games.captain.talk import talk_violations

HANDS = "--captain Kh,Kd,7s,7c,Ah --dealer Ks,Kc,7h,7d,9s"
TABLE = "Ann=Ah,Kh Bob=9h Cat=Jh,Jk,7c Dov=3h,Qs --dealer Tc,Td,Ts,5c,6d --discards 2c,4d,4s,8d"
app = game_app(BOOK, "Pool your cards to beat the dealer at poker.", f"captain settle {HANDS}")


def _cards_option(about: str, read: Callable[[str], Cards] = read_cards) -> Any:
    return typer.Option(parser=read, metavar="CARDS", help=about)


_CREW_SIZE = typer.Option(
    parser=counting("--players", 0, limits.PLAYERS),
    metavar="N",
    help="How many play against the dealer, 4 to 8.",
)
Rules = Annotated[list[str] | None, rule_option(BOOK)]
Crew = Annotated[
    list[str], typer.Argument(metavar="NAME=CARDS", help="Each player's cards, after the discards.")
]
Captain = Annotated[Sequence[Card], _cards_option("The captain's cards.", read_final_hand)]
Dealer = Annotated[Sequence[Card], _cards_option("The dealer's cards.")]
Discards = Annotated[Sequence[Card] | None, _cards_option("The cards discarded face up.")]
Redraw = Annotated[
    bool | None, typer.Option(help="Whether players draw new cards for those that they discard.")
]


def _table(seats: list[str], dealer: Dealer, discards: Discards, redraw: bool) -> Deal:
    return Deal(read_crew(seats), tuple(dealer), tuple(discards or ()), redraw)


@app.command(epilog=example(f"captain validate {TABLE}"))
def validate(
    ctx: typer.Context,
    seats: Crew,
    dealer: Dealer,
    discards: Discards = None,
    redraw: Redraw = None,
    rule: Rules = None,
    house_file: HouseOption = None,
) -> Answer:
    """Check that everybody has the right cards after the discards."""
    house = load_house(ctx, BOOK, rule, house_file)
    table = _table(seats, dealer, discards, house.setting(REDRAW, redraw))
    return referee(house, lambda _: check_table(table), report.validated)


@app.command(epilog=example(f"captain settle {HANDS}"))
def settle(
    ctx: typer.Context,
    captain: Captain,
    dealer: Annotated[Sequence[Card], _cards_option("The dealer's cards.", read_final_hand)],
    pot: PotOption = 0,
    rule: Rules = None,
    house_file: HouseOption = None,
) -> Answer:
    """Say who wins: compare the captain's best poker hand with the dealer's."""
    house = load_house(ctx, BOOK, rule, house_file)
    judge = partial(settling.settle, captain, dealer, pot=pot)
    return referee(house, judge, report.settled, settling.gist)


@app.command(epilog=example("captain odds --captain Kh,Kd,7s,7c,Ah --players 4 --discards 2c"))
def odds(
    ctx: typer.Context,
    seats: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="NAME=CARDS",
            help="Each player and their cards, to see who would be the best captain.",
        ),
    ] = None,
    captain: Annotated[
        Sequence[Card] | None,
        _cards_option("The captain's cards, in place of every player's.", read_final_hand),
    ] = None,
    players: Annotated[int | None, _CREW_SIZE] = None,
    discards: Discards = None,
    seen: Annotated[
        Sequence[Card] | None, _cards_option("The cards that the other players still hold.")
    ] = None,
    redraw: Redraw = None,
    pot: BetPot = None,
    call: BetCall = None,
    rule: Rules = None,
    house_file: HouseOption = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
) -> Answer:
    """Give the chance that the captain beats the dealer's hidden hand, or say who should lead."""
    from tavern_cli.games.captain import leaders, swaps  # these bring in numpy
    from tavern_cli.games.captain import odds as chances

    house, clock = load_house(ctx, BOOK, rule, house_file), start_clock(ctx, time_limit)
    bet = bet_from(pot, call)
    if seats:
        table = _table(seats, (), discards, house.setting(REDRAW, redraw))
        if captain is not None or seen is not None:
            raise Unreadable("With the crew's hands, leave out --captain and --seen.", "usage")
        if players not in (None, len(table.hands)):
            raise Unreadable(f"--players says {players}, but {len(table.hands)} hands are given.")
        each = leaders.leaders(table, house.variant, clock)
        plan = swaps.best_plan(table, house.variant, clock) if table.discards else None
        return odds_report.leaders_answer(each, plan, bet)
    if captain is None or players is None or redraw is not None:
        why = "Give the crew's hands, with any --redraw; or else --captain and --players."
        raise Unreadable(why, "usage")
    known = tuple(discards or ()), tuple(seen or ())
    found = chances.odds(tuple(captain), players, *known, house.variant, clock)
    swapped = (
        swaps.with_swaps(tuple(captain), players, *known, house.variant, clock)
        if discards
        else None
    )
    return odds_report.odds_answer(found, swapped, bet)


@app.command(epilog=example("captain edge --players 5 --deals 5000"))
def edge(
    ctx: typer.Context,
    players: Annotated[int, _CREW_SIZE],
    mine: Annotated[
        Sequence[Card] | None, _cards_option("Your own three cards, if you have seen them.")
    ] = None,
    deals: Annotated[
        int,
        typer.Option(
            parser=counting("--deals", 1, 10**9), metavar="N", help="How many random deals to try."
        ),
    ] = estimating.DEALS,
    seed: Annotated[
        int,
        typer.Option(
            parser=counting("--seed", 0, 2**64),
            metavar="N",
            help="Any number; the same one gives the same deals.",
        ),
    ] = 0,
    rule: Rules = None,
    house_file: HouseOption = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
) -> Answer:
    """Estimate the crew's chance before the deal, and a fair payout."""
    variant, clock = load_house(ctx, BOOK, rule, house_file).variant, start_clock(ctx, time_limit)
    hand = None if mine is None else tuple(mine)
    return odds_report.edge_answer(estimating.edge(players, hand, deals, seed, variant, clock))


@app.command(epilog=example(f"captain solve {TABLE}"))
def solve(
    ctx: typer.Context,
    seats: Crew,
    dealer: Dealer,
    discards: Discards = None,
    redraw: Redraw = None,
    rule: Rules = None,
    house_file: HouseOption = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
) -> Answer:
    """With all cards face up, find the best captain, gifts and swaps."""
    house = load_house(ctx, BOOK, rule, house_file)
    table = check_table(_table(seats, dealer, discards, house.setting(REDRAW, redraw)))
    return report.solved(solver.solve(table, house.variant, start_clock(ctx, time_limit)))


@app.command(epilog=example('captain talk "I would love to lead this crew"'))
def talk(
    ctx: typer.Context,
    speech: Annotated[
        list[str], typer.Argument(metavar="WORDS", help="What was said, or - for standard input.")
    ],
    rule: Rules = None,
    house_file: HouseOption = None,
) -> Answer:
    """Check that what a player said names no card, suit or hand."""
    house, said = load_house(ctx, BOOK, rule, house_file), " ".join(or_input(ctx, speech))
    return referee(
        house,
        lambda _: forbid(talk_violations(said)),
        report.allowed_talk,
        report_illegal=report.forbidden_talk,
    )
