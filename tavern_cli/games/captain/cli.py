"""`tavern captain`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Any

from tavern_cli.cli.input.options import AtStake, Priced, Timed, house_of
from tavern_cli.cli.input.session import Request
from tavern_cli.cli.input.verbs import Supplied, Words, argument, game_app, number, option
from tavern_cli.cli.output.answers import Answer, referee
from tavern_cli.core import limits
from tavern_cli.core.reading.cards import Card, read_cards
from tavern_cli.core.refusals import Unreadable, forbid, usage
from tavern_cli.core.rules.house import House
from . import report, solver
from . import settle as settling
from .notation import read_crew, read_final_hand
from .rulebook import BOOK, REDRAW
from .rules import Cards, Deal, Variant, check_table
from .talk import talk_violations

HANDS = "--captain Kh,Kd,7s,7c,Ah --dealer Ks,Kc,7h,7d,9s"
TABLE = "Ann=Ah,Kh Bob=9h Cat=Jh,Jk,7c Dov=3h,Qs --dealer Tc,Td,Ts,5c,6d --discards 2c,4d,4s,8d"
app = game_app(BOOK, "Pool your cards to beat the dealer at poker.", f"captain settle {HANDS}")


def _cards(flag: str, about: str, read: Callable[[str], Cards] = read_cards) -> Any:
    return option(f"{flag} CARDS", about, read)


_CREW_SIZE = number("--players", 0, limits.PLAYERS, "How many play against the dealer, 4 to 8.")
_REDRAW = "Whether players draw new cards for those that they discard."
Hand = Sequence[Card]
Rules = Annotated[House[Variant], house_of(BOOK)]
Discards = Annotated[Hand | None, _cards("--discards", "The cards discarded face up.")]
Redraw = Annotated[bool | None, option("--redraw/--no-redraw", _REDRAW)]


def _deal(
    house: Rules,
    seats: Annotated[list[str], argument("NAME=CARDS", "Each player's cards, after the discards.")],
    dealer: Annotated[Hand, _cards("--dealer", "The dealer's cards.")],
    discards: Discards = None,
    redraw: Redraw = None,
) -> Deal:
    redraws = house.setting(REDRAW, redraw)
    return Deal(read_crew(seats), tuple(dealer), tuple(discards or ()), redraws)


Dealt = Annotated[Deal, Supplied(_deal)]


@app.verb(f"captain validate {TABLE}")
def validate(table: Dealt, house: Rules) -> Answer:
    """Check that everybody has the right cards after the discards."""
    return referee(house, lambda _: check_table(table), report.validated)


@app.verb(f"captain settle {HANDS}")
def settle(
    house: Rules,
    captain: Annotated[Hand, _cards("--captain", "The captain's cards.", read_final_hand)],
    dealer: Annotated[Hand, _cards("--dealer", "The dealer's cards.", read_final_hand)],
    pot: AtStake = 0,
) -> Answer:
    """Say who wins: compare the captain's best poker hand with the dealer's."""
    judge = partial(settling.settle, captain, dealer, pot=pot)
    return referee(house, judge, report.settled, settling.gist)


_CREW = "Each player and their cards, to see who would be the best captain."
_ALONE = "The captain's cards, in place of every player's."
_SEEN = "The cards that the other players still hold."


@app.verb("captain odds --captain Kh,Kd,7s,7c,Ah --players 4 --discards 2c")
def odds(
    bet: Priced,
    house: Rules,
    clock: Timed,
    seats: Annotated[Words, argument("NAME=CARDS", _CREW)] = None,
    captain: Annotated[Hand | None, _cards("--captain", _ALONE, read_final_hand)] = None,
    players: Annotated[int | None, _CREW_SIZE] = None,
    discards: Discards = None,
    seen: Annotated[Hand | None, _cards("--seen", _SEEN)] = None,
    redraw: Redraw = None,
) -> Answer:
    """Give the chance that the captain beats the dealer's hidden hand, or say who should lead."""
    from . import odds as chances  # these bring in numpy
    from . import odds_report, swaps

    if seats:
        table = _deal(house, seats, (), discards, redraw)
        if captain is not None or seen is not None:
            raise usage("With the crew's hands, leave out --captain and --seen.")
        if players not in (None, len(table.hands)):
            raise Unreadable(f"--players says {players}, but {len(table.hands)} hands are given.")
        each = chances.leaders(table, house.variant, clock)
        plan = swaps.best_plan(table, house.variant, clock) if table.discards else None
        return odds_report.leaders_answer(each, plan, bet)
    if captain is None or players is None or redraw is not None:
        why = "Give the crew's hands, with any --redraw; or else --captain and --players."
        raise usage(why)
    known = tuple(captain), players, tuple(discards or ()), tuple(seen or ()), house.variant, clock
    found = chances.odds(*known)
    return odds_report.odds_answer(found, swaps.with_swaps(*known) if discards else None, bet)


_MINE = "Your own three cards, if you have seen them."
_SEED = "Any number; the same one gives the same deals."


@app.verb("captain edge --players 5 --deals 5000")
def edge(
    house: Rules,
    clock: Timed,
    players: Annotated[int, _CREW_SIZE],
    mine: Annotated[Hand | None, _cards("--mine", _MINE)] = None,
    deals: Annotated[int, number("--deals", 1, 10**9, "How many random deals to try.")] = 20_000,
    seed: Annotated[int, number("--seed", 0, 2**64, _SEED)] = 0,
) -> Answer:
    """Estimate the crew's chance before the deal, and a fair payout."""
    from . import edge as estimating  # these bring in numpy
    from . import odds_report

    hand = None if mine is None else tuple(mine)
    found = estimating.edge(players, hand, deals, seed, house.variant, clock)
    return odds_report.edge_answer(found)


@app.verb(f"captain solve {TABLE}")
def solve(table: Dealt, house: Rules, clock: Timed) -> Answer:
    """With all cards face up, find the best captain, gifts and swaps."""
    return report.solved(solver.solve(check_table(table), house.variant, clock))


@app.verb('captain talk "I would love to lead this crew"')
def talk(
    request: Request,
    house: Rules,
    speech: Annotated[list[str], argument("WORDS", "What was said, or - for standard input.")],
) -> Answer:
    """Check that what a player said names no card, suit or hand."""
    broken = [*talk_violations(" ".join(request.or_input(speech)))]
    refusing = report.forbidden_talk
    return referee(house, lambda _: forbid(broken), report.allowed_talk, report_illegal=refusing)
