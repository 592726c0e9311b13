"""`tavern captain`."""

from collections.abc import Sequence
from typing import Annotated

from tavern_cli.core import limits
from tavern_cli.core.reading.cards import read_cards
from tavern_cli.core.reading.numbers import read_coins, whole_number
from tavern_cli.core.reading.seats import read_seats
from tavern_cli.core.referee.refusals import Unreadable, forbid
from tavern_cli.games import GAMES
from tavern_cli.games.captain import report, solver
from tavern_cli.games.captain import settle as settling
from tavern_cli.games.captain.replay import CaptainReplay
from tavern_cli.games.captain.rulebook import BOOK
from tavern_cli.games.captain.rules import Cards, Table, check_table
from tavern_cli.games.captain.talk import talk_violations
from tavern_cli.terminal.answers import Answer
from tavern_cli.terminal.game import GameCommands, PotOption
from tavern_cli.terminal.request import Request
from tavern_cli.terminal.verbs import DEFAULT_SECONDS, argument, flag, option

app = GameCommands(BOOK, GAMES, CaptainReplay, report.replayed)
LARGEST_HAND = 10
EXAMPLE = "Ann=Ah,Kh Bob=9h Cat=Jh,Jk,7c Dov=3h,Qs --dealer Tc,Td,Ts,5c,6d --discards 2c,4d,4s,8d"

Crew = Annotated[list[str], argument("NAME=CARDS...", "Each player's cards, after the discards.")]
Captain = Annotated[str, option("--captain", "CARDS", "The captain's cards.")]
Dealer = Annotated[str, option("--dealer", "CARDS", "The dealer's cards.")]
Discards = Annotated[str, option("--discards", "CARDS", "The cards discarded face up.")]
Redraw = Annotated[bool | None, flag("--redraw/--no-redraw", "Whether discards are replaced.")]


def _table(
    request: Request, seats: Sequence[str], dealer: str, discards: str, redraw: bool | None
) -> Table:
    hands = {name: read_cards(text) for name, text in read_seats(seats).items()}
    redraws = request.house.switch("redraw", redraw, False)
    return Table(hands, read_cards(dealer), read_cards(discards), redraws)


def _final_hand(text: str, name: str) -> Cards:
    cards = read_cards(text)
    if not 1 <= len(cards) <= LARGEST_HAND:
        raise Unreadable(f"{name} takes 1 to {LARGEST_HAND} cards, not {len(cards)}.", "limit")
    return cards


@app.verb(f"validate {EXAMPLE}")
def validate(
    request: Request, seats: Crew, dealer: Dealer, discards: Discards = "", redraw: Redraw = None
) -> Answer:
    """Check the table after the discards."""
    table = _table(request, seats, dealer, discards, redraw)
    return request.referee(lambda _: check_table(table), report.validated)


@app.verb("settle --captain Kh,Kd,7s,7c,Ah --dealer Ks,Kc,7h,7d,9s --pot 10")
def settle(request: Request, captain: Captain, dealer: Dealer, pot: PotOption = "0") -> Answer:
    """Compare the captain's best hand with the dealer's."""
    ours, theirs = _final_hand(captain, "--captain"), _final_hand(dealer, "--dealer")
    coins = read_coins(pot)
    return request.referee(
        lambda rules: settling.settle(ours, theirs, rules),
        lambda settlement: report.settled(settlement, coins),
        settling.outcome,
    )


@app.verb("odds --captain Kh,Kd,7s,7c,Ah --players 4 --discards 2c,9d", seconds=DEFAULT_SECONDS)
def odds(
    request: Request,
    captain: Captain,
    players: Annotated[str, option("--players", "N", "The size of the crew, 4 to 8.")],
    discards: Discards = "",
    seen: Annotated[str, option("--seen", "CARDS", "What the rest of the crew still holds.")] = "",
) -> Answer:
    """Give the exact chance that the captain's hand beats an unseen dealer's."""
    hand, crew = (
        _final_hand(captain, "--captain"),
        whole_number(players, "--players", 0, limits.PLAYERS),
    )
    known = read_cards(discards), read_cards(seen)
    from tavern_cli.games.captain import odds as chances  # brings in numpy

    return report.odds_answer(chances.odds(hand, crew, *known, request.rules, request.clock))


@app.verb(f"solve {EXAMPLE}", seconds=DEFAULT_SECONDS)
def solve(
    request: Request, seats: Crew, dealer: Dealer, discards: Discards = "", redraw: Redraw = None
) -> Answer:
    """With all cards face up, find the best captain, gifts and swaps."""
    table = check_table(_table(request, seats, dealer, discards, redraw))
    return report.solved(solver.solve(table, request.rules, request.clock))


@app.verb("talk 'I would love to lead this crew'")
def talk(
    request: Request,
    speech: Annotated[list[str], argument("WORDS...", "What was said, or - for standard input.")],
) -> Answer:
    """Check table talk against a list of forbidden words."""
    said = " ".join(request.or_input(speech))
    return request.referee(
        lambda _: forbid(talk_violations(said)),
        report.allowed_talk,
        report_illegal=report.forbidden_talk,
    )
