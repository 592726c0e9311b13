"""`tavern kings-ascent`."""

from collections.abc import Sequence
from typing import Annotated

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
from tavern_cli.cli.input.request import load_house, start_clock
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.coins import with_call
from tavern_cli.core.refusals import Unreadable
from tavern_cli.games.ascent import odds as chances
from tavern_cli.games.ascent import report, solver
from tavern_cli.games.ascent.cli import (
    Calls,
    Challenged,
    Free,
    Lead,
    MonarchName,
    OwnHand,
    ScoreSeats,
    hand_option,
    list_challenges,
    pick_option,
    read_challenge_words,
    settle_challenge,
    validate_table,
)
from tavern_cli.games.ascent.notation import read_hand, read_scores, read_target
from tavern_cli.games.ascent.race import race_of_dice
from tavern_cli.games.ascent.rulebook import KINGS_BOOK
from tavern_cli.games.ascent.rules import CONTENDER, DICE, MONARCH, Hand, Piece, by_role

app = game_app(
    KINGS_BOOK, "Bluff and guess higher or lower, with dice.", "kings-ascent odds 2,7,11"
)

_MONARCH, _CONTENDER = hand_option(DICE, MONARCH), hand_option(DICE, CONTENDER)
_SHOWS, _PLAYS = pick_option(DICE, MONARCH), pick_option(DICE, CONTENDER)
Rules = Annotated[list[str] | None, rule_option(KINGS_BOOK)]


@app.command(epilog=example("kings-ascent validate --monarch 2,7,11 --contender 1,5,9 --shows 7"))
def validate(
    ctx: typer.Context,
    monarch: Annotated[Hand | None, _MONARCH] = None,
    contender: Annotated[Hand | None, _CONTENDER] = None,
    shows: Annotated[Piece | None, _SHOWS] = None,
    plays: Annotated[Piece | None, _PLAYS] = None,
    rule: Rules = None,
    house_file: HouseOption = None,
) -> Answer:
    """Check both hands, and that what was shown and played came from them."""
    house = load_house(ctx, KINGS_BOOK, rule, house_file)
    hands, picks = by_role(monarch, contender), by_role(shows, plays)
    return validate_table(house, DICE, hands, picks, jokers=0)


@app.command(epilog=example("kings-ascent settle --shows 7 --plays 9 --calls higher"))
def settle(
    ctx: typer.Context,
    words: Challenged = None,
    shows: Annotated[Piece | None, _SHOWS] = None,
    plays: Annotated[Piece | None, _PLAYS] = None,
    calls: Calls = None,
    pot: PotOption = 0,
    rule: Rules = None,
    house_file: HouseOption = None,
) -> Answer:
    """Say who scores in one challenge."""
    house = load_house(ctx, KINGS_BOOK, rule, house_file)
    challenge = read_challenge_words(DICE, words, shows, plays, calls)
    return settle_challenge(house, DICE, *challenge, pot, jokers=0)


@app.command(epilog=example("kings-ascent challenges Ann Ann=2 Bob=1 Cat=3 --free"))
def challenges(
    ctx: typer.Context,
    monarch: MonarchName,
    seats: ScoreSeats,
    free: Free = None,
    rule: Rules = None,
    house_file: HouseOption = None,
) -> Answer:
    """Say whom the Monarch may challenge."""
    house = load_house(ctx, KINGS_BOOK, rule, house_file)
    return list_challenges(house, DICE, monarch, seats, free)


@app.command(epilog=example("kings-ascent odds 2,7,11"))
def odds(
    ctx: typer.Context,
    hand: OwnHand = None,
    shows: Annotated[Piece | None, _SHOWS] = None,
    contender: Annotated[Hand | None, _CONTENDER] = None,
    race: Annotated[
        int | None,
        typer.Option(
            parser=read_target,
            metavar="POINTS",
            help="Give each player's chance to be first to this score.",
        ),
    ] = None,
    scores: Annotated[
        Sequence[int] | None,
        typer.Option(
            parser=read_scores, metavar="N,N", help="The scores so far, clockwise from the Monarch."
        ),
    ] = None,
    pot: BetPot = None,
    call: BetCall = None,
    rule: Rules = None,
    house_file: HouseOption = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
) -> Answer:
    """Say what to show and call, what to play against a shown die, or who is likely to win."""
    order = load_house(ctx, KINGS_BOOK, rule, house_file).variant
    clock, wrapping = start_clock(ctx, time_limit), chances.wrapping()
    if race is None and scores is not None:
        raise Unreadable("--scores needs --race, the score to reach.", "usage")
    if race is not None and (pot, call) != (None, None):
        raise Unreadable("A call is priced for one challenge, so it takes no --race.", "usage")
    bet = bet_from(pot, call)
    if hand or shows is not None or contender is not None:
        if race is not None:
            raise Unreadable("A race is priced before the roll, so it takes no dice.", "usage")
        hands = by_role(read_hand(DICE, *hand) if hand else None, contender)
        advice = chances.advise(DICE, hands, shows, chances.Deck(), order, clock)
        return report.odds_answer(DICE, advice, bet, wrapping)
    if race is None:
        chance = chances.before_rolling(order)
        return with_call(report.unrolled(chance, wrapping), bet, chance)
    return report.raced(
        race_of_dice((0, 0) if scores is None else scores, race, order, clock), wrapping
    )


@app.command(epilog=example("kings-ascent solve --monarch 2,7,11 --contender 1,5,9"))
def solve(
    ctx: typer.Context,
    monarch: Annotated[Hand, _MONARCH],
    contender: Annotated[Hand, _CONTENDER],
    lead: Lead = None,
    rule: Rules = None,
    house_file: HouseOption = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
) -> Answer:
    """Find best play in one challenge, with both hands face up."""
    house, clock = load_house(ctx, KINGS_BOOK, rule, house_file), start_clock(ctx, time_limit)
    solution = solver.solve_hands(
        DICE, monarch, contender, chances.Deck(), lead, house.variant, clock
    )
    return report.solved(DICE, solution)
