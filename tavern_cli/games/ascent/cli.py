"""What `tavern kings-ascent` and `tavern queens-ascent` share."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

import typer

from tavern_cli.cli.input.options import FlaglessWords
from tavern_cli.cli.output.answers import Answer, referee
from tavern_cli.core.reading.seats import Names
from tavern_cli.core.refusals import Unreadable
from tavern_cli.core.rules.house import House
from tavern_cli.games.ascent import report
from tavern_cli.games.ascent import settle as settling
from tavern_cli.games.ascent.notation import (
    read_call,
    read_hand,
    read_lead,
    read_pick,
    read_seat_scores,
)
from tavern_cli.games.ascent.rulebook import CHALLENGE, FREE
from tavern_cli.games.ascent.rules import (
    MONARCH,
    Hand,
    Kind,
    Order,
    Piece,
    Relation,
    Role,
    challenge_grounds,
    check_challenges,
    check_table,
)

OwnHand = Annotated[list[str] | None, typer.Argument(metavar="HAND", help="The Monarch's hand.")]
Calls = Annotated[
    Relation | None,
    typer.Option(
        parser=read_call,
        metavar="higher|lower",
        help="The Monarch's guess at what the Contender played.",
    ),
]
Challenged = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="VALUE",
        help="What was shown, played and called, as in 7 9 higher, in place of those options.",
    ),
]
Lead = Annotated[
    int | None,
    typer.Option(
        "--scores",
        parser=read_lead,
        metavar="N,N",
        help="The two scores, the Monarch's first. With them, the aim is to win the game.",
    ),
]
MonarchName = Annotated[str, typer.Argument(metavar="MONARCH", help="The Monarch's name.")]
ScoreSeats = Annotated[
    list[str],
    typer.Argument(
        metavar="NAME=SCORE", help="Everyone who can still play, clockwise, with their score."
    ),
]
Free = Annotated[
    bool | None,
    typer.Option(help="Whether the Monarch chooses a rival, or must take the one on the left."),
]


def hand_option(kind: Kind, role: Role) -> Any:
    about = f"The {role.title()}'s hand."
    return typer.Option(parser=partial(read_hand, kind), metavar="HAND", help=about)


def pick_option(kind: Kind, role: Role) -> Any:
    about = "What the Monarch shows." if role is MONARCH else "What the Contender plays."
    return typer.Option(parser=partial(read_pick, kind), metavar="VALUE", help=about)


def validate_table(
    house: House[Order],
    kind: Kind,
    hands: Mapping[Role, Hand],
    picks: Mapping[Role, Piece],
    jokers: int,
) -> Answer:
    if not hands:
        raise Unreadable("Give a hand to check, with --monarch or --contender.", "usage")
    return referee(
        house, lambda _: check_table(kind, hands, picks, jokers), lambda _: report.validated(hands)
    )


def read_challenge_words(
    kind: Kind,
    words: list[str] | None,
    shown: Piece | None,
    played: Piece | None,
    call: Relation | None,
) -> tuple[Piece, Piece, Relation]:
    bare, pick = FlaglessWords(words), partial(read_pick, kind)
    challenge = (
        bare.needed(shown, pick, "--shows"),
        bare.needed(played, pick, "--plays"),
        bare.needed(call, read_call, "--calls"),
    )
    bare.finish()
    return challenge


def settle_challenge(
    house: House[Order],
    kind: Kind,
    shown: Piece,
    played: Piece,
    call: Relation,
    pot: int,
    jokers: int,
) -> Answer:
    judge = partial(settling.settle, kind, shown, played, call, pot, jokers)
    return referee(house, judge, partial(report.settled, kind), settling.gist)


def list_challenges(
    house: House[Order], kind: Kind, monarch: str, seats: Sequence[str], free: bool | None
) -> Answer:
    scores = read_seat_scores(seats)
    name = Names(list(scores)).find(monarch)
    free = house.setting(replace(FREE, default=house.setting(CHALLENGE)), free)
    allowed = check_challenges(kind, name, scores, free)
    return report.challengeable(name, allowed, free, challenge_grounds(name, scores, free))
