"""`tavern queens-ascent`."""

from dataclasses import replace
from functools import partial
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
from tavern_cli.core.reading.cards import JOKERS
from tavern_cli.core.reading.numbers import counting
from tavern_cli.core.refusals import Unreadable
from tavern_cli.core.rules.house import House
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
from tavern_cli.games.ascent.notation import read_hand
from tavern_cli.games.ascent.rulebook import QUEENS_BOOK, WITH_JOKERS
from tavern_cli.games.ascent.rules import CARDS, CONTENDER, MONARCH, Hand, Order, Piece, by_role

app = game_app(
    QUEENS_BOOK, "Bluff and guess higher or lower, with cards.", "queens-ascent odds A,7,K"
)

_MONARCH, _CONTENDER = hand_option(CARDS, MONARCH), hand_option(CARDS, CONTENDER)
_SHOWS, _PLAYS = pick_option(CARDS, MONARCH), pick_option(CARDS, CONTENDER)
Rules = Annotated[list[str] | None, rule_option(QUEENS_BOOK)]
Jokers = Annotated[bool | None, typer.Option(help="Whether the deck has two jokers.")]
Seen = Annotated[
    Hand | None,
    typer.Option(
        parser=partial(read_hand, CARDS),
        metavar="CARDS",
        help="Cards that are out of the game, such as those already played.",
    ),
]


def _jokers(house: House[Order], given: bool | None) -> int:
    return JOKERS if house.setting(WITH_JOKERS, given) else 0


@app.command(epilog=example("queens-ascent validate --monarch A,7,K --contender 3,9,Q --shows 7"))
def validate(
    ctx: typer.Context,
    monarch: Annotated[Hand | None, _MONARCH] = None,
    contender: Annotated[Hand | None, _CONTENDER] = None,
    shows: Annotated[Piece | None, _SHOWS] = None,
    plays: Annotated[Piece | None, _PLAYS] = None,
    jokers: Jokers = None,
    rule: Rules = None,
    house_file: HouseOption = None,
) -> Answer:
    """Check both hands, and that what was shown and played came from them."""
    house = load_house(ctx, QUEENS_BOOK, rule, house_file)
    hands, picks = by_role(monarch, contender), by_role(shows, plays)
    return validate_table(house, CARDS, hands, picks, _jokers(house, jokers))


@app.command(epilog=example("queens-ascent settle --shows Jk:7 --plays K --calls higher"))
def settle(
    ctx: typer.Context,
    words: Challenged = None,
    shows: Annotated[Piece | None, _SHOWS] = None,
    plays: Annotated[Piece | None, _PLAYS] = None,
    calls: Calls = None,
    pot: PotOption = 0,
    jokers: Jokers = None,
    rule: Rules = None,
    house_file: HouseOption = None,
) -> Answer:
    """Say who scores in one challenge."""
    house = load_house(ctx, QUEENS_BOOK, rule, house_file)
    challenge = read_challenge_words(CARDS, words, shows, plays, calls)
    return settle_challenge(house, CARDS, *challenge, pot, _jokers(house, jokers))


@app.command(epilog=example("queens-ascent challenges Ann Ann=2 Bob=1 Cat=3 --free"))
def challenges(
    ctx: typer.Context,
    monarch: MonarchName,
    seats: ScoreSeats,
    free: Free = None,
    rule: Rules = None,
    house_file: HouseOption = None,
) -> Answer:
    """Say whom the Monarch may challenge."""
    house = load_house(ctx, QUEENS_BOOK, rule, house_file)
    return list_challenges(house, CARDS, monarch, seats, free)


@app.command(epilog=example("queens-ascent odds A,7,K --holding 3 --seen 4,4,Q"))
def odds(
    ctx: typer.Context,
    hand: OwnHand = None,
    shows: Annotated[Piece | None, _SHOWS] = None,
    contender: Annotated[Hand | None, _CONTENDER] = None,
    holding: Annotated[
        int | None,
        typer.Option(
            parser=counting("--holding", 0, 54),
            metavar="N",
            help="How many cards the Contender holds (default: as many as you, or 7).",
        ),
    ] = None,
    seen: Seen = None,
    lead: Lead = None,
    pot: BetPot = None,
    call: BetCall = None,
    jokers: Jokers = None,
    rule: Rules = None,
    house_file: HouseOption = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
) -> Answer:
    """Say what to show and call, or what to play against a shown card."""
    house, clock = load_house(ctx, QUEENS_BOOK, rule, house_file), start_clock(ctx, time_limit)
    hands = by_role(read_hand(CARDS, *hand) if hand else None, contender)
    deck = chances.Deck(_jokers(house, jokers), seen or (), holding)
    bet = bet_from(pot, call)
    advice = chances.advise(CARDS, hands, shows, deck, house.variant, clock)
    if hands:
        from tavern_cli.games.ascent.player.moves import Rival, Seat  # this brings in numpy

        whole_game = chances.WholeGame({})
        if MONARCH in hands:
            rival = Rival(lead or 0, advice.holding)
            whole_game = Seat(hands[MONARCH], deck.seen, deck.jokers, [rival]).as_monarch(shows)
        if shows and contender:
            rival = Rival(-(lead or 0), len(hands.get(MONARCH, contender)))
            picks = Seat(contender, [*deck.seen, shows], deck.jokers, [rival]).plays(shows)
            whole_game = replace(whole_game, picks=picks)
        advice = replace(advice, whole_game=whole_game)
    elif lead is not None:
        raise Unreadable("--scores is for the whole game, which needs a hand.", "usage")
    return report.odds_answer(CARDS, advice, bet)


@app.command(epilog=example("queens-ascent solve --monarch A,7,K --contender 3,9,Q --scores 4,4"))
def solve(
    ctx: typer.Context,
    monarch: Annotated[Hand, _MONARCH],
    contender: Annotated[Hand, _CONTENDER],
    lead: Lead = None,
    seen: Seen = None,
    jokers: Jokers = None,
    rule: Rules = None,
    house_file: HouseOption = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
) -> Answer:
    """Find best play with both hands face up: for the most points, or with --scores to win."""
    house, clock = load_house(ctx, QUEENS_BOOK, rule, house_file), start_clock(ctx, time_limit)
    deck = chances.Deck(_jokers(house, jokers), seen or ())
    solution = solver.solve_hands(CARDS, monarch, contender, deck, lead, house.variant, clock)
    return report.solved(CARDS, solution)
