"""`tavern sigils`."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Annotated, Any

from tavern_cli.cli.input.options import Timed, house_of, pot_option
from tavern_cli.cli.input.session import Request, Session
from tavern_cli.cli.input.verbs import Supplied, Words, argument, game_app, number, option
from tavern_cli.cli.output.answers import Answer, Stream, referee, refused
from tavern_cli.core import limits
from tavern_cli.core.reading.files import read_lines
from tavern_cli.core.reading.seats import Names
from tavern_cli.core.refusals import Unreadable, usage
from tavern_cli.core.rules.house import House
from . import lines, notation, report, solver
from . import settle as settling
from .asking import seal_unseen
from .notation import THE_DEALER, Pattern
from .rulebook import BOOK
from .rules import TILES, Line, Tile, Variant, is_legal_line, judge_line
from .seal import fits, read_key, read_seal, seal_line
from .settle import ANTE

LINE = "mind body soul air fire earth water sun moon"
app = game_app(BOOK, "Work out the dealer's hidden line of nine tiles.", f"sigils validate {LINE}")


def _tiles(metavar: str, about: str) -> Any:
    return argument(metavar, about, tab=lambda: [*TILES])


def _line(flag: str, about: str) -> Any:
    return option(f"{flag} LINE", about, notation.read_line, lambda: [*TILES])


_SEAL = "The seal that the dealer got from `sigils seal`."
_KEY = "The secret words that go with the seal."
_NINE = "The nine tiles in order, or - to read many lines from standard input."
_SEEN = "The tiles seen so far: 1=sun 4=mind, or all nine places with _ for a hidden one."


def _pattern(request: Request, words: Annotated[Words, _tiles("PATTERN", _SEEN)] = None) -> Pattern:
    return notation.read_pattern(*request.or_input(words))


Rules = Annotated[House[Variant], house_of(BOOK)]
Known = Annotated[Pattern, Supplied(_pattern)]
Seal = Annotated[str | None, option("--seal SEAL", _SEAL, read_seal)]
Key = Annotated[str | None, option("--key WORDS", _KEY, read_key)]


@app.verb(f"sigils validate {LINE}")
def validate(
    request: Request,
    house: Rules,
    tiles: Annotated[list[str], _tiles("TILE", _NINE)],
    seal: Seal = None,
    key: Key = None,
) -> Answer | Stream:
    """Check that a dealer's line of tiles is legal, and say how to mend it if not."""

    def validated(line: Line) -> Answer:
        sealed = fits(line, seal, key)
        return referee(
            house,
            lambda variant: is_legal_line(line, variant.moon, sealed),
            lambda _: report.validated(judge_line(line, house.variant.moon, sealed)),
            settling.line_gist,
        )

    if tiles == ["-"]:
        return Stream(_validate_each(request.session, validated))
    return validated(notation.read_line(*tiles))


def _validate_each(session: Session, validate: Callable[[Line], Answer]) -> Iterator[Answer]:
    with session.open("-") as stream:
        for at, text in read_lines(stream):
            try:
                if isinstance(text, Unreadable):
                    raise text
                if line := notation.read_line(text.partition("#")[0]):
                    yield validate(line)
            except Unreadable as error:
                yield refused(error.on_line(at))


_PLAYERS = "How many play, with you but not the dealer. Gives what ending play now is worth."
_MINE = "Your own guess at the line, to see its chances."
_BEFORE = "The pot before you pay to end play (default: a coin from each person)."


@app.verb("sigils odds 1=sun 4=mind --players 3 --pot 7")
def odds(
    house: Rules,
    clock: Timed,
    known: Known,
    mine: Annotated[Sequence[Tile] | None, _line("--mine", _MINE)] = None,
    players: Annotated[int | None, number("--players", 1, limits.PLAYERS, _PLAYERS)] = None,
    pot: Annotated[int | None, pot_option(_BEFORE)] = None,
) -> Answer:
    """Give each tile's chance in each place, the best guess, and what to do with a turn."""
    from . import bot, ending, odds_report  # a verdict does not wait
    from .odds import odds as chances

    line = None if mine is None else tuple(mine)
    if pot is not None and players is None:
        raise usage("--pot needs --players, who would share it.")
    answer = odds_report.odds_answer(chances(known, house.variant.moon, line), bool(players))
    if players is None:
        return answer
    coins = (players + 1) * ANTE if pot is None else pot
    others = [ending.places_of(known)] * (players - 1)
    now = ending.end_value(known, line, others, coins, house.variant, clock)
    turn, _ = bot.best_turn(bot.Standing(known, others, coins, house.variant), clock)
    later = ending.wait_value(players, coins, house.variant)
    return odds_report.with_turn(answer, turn, now, later)


@app.verb("sigils solve 1=sun 4=mind")
def solve(house: Rules, clock: Timed, known: Known) -> Answer:
    """Say which tile to look at next, to know the line soonest."""
    return report.solved(solver.solve(known, house.variant.moon, clock))


_SEATS = "Each player and their line, clockwise. Ann=dealer says that hers is the dealer's."
_PAID = "Who paid each coin to peek or to end play, in order."
_POT = "The coins in the pot (default: the antes, and those of --paid or else one to end play)."
_TWO = "A player, or the word dealer, who paid 2 to start after dealing an illegal line."


@app.verb(f'sigils settle --dealer "{LINE}" Ann=dealer Bob=dealer --paid Bob,Ann')
def settle(
    house: Rules,
    seats: Annotated[list[str], argument("NAME=LINE", _SEATS)],
    dealer: Annotated[Sequence[Tile], _line("--dealer", "The dealer's line.")],
    paid: Annotated[str, option("--paid NAMES", _PAID)] = "",
    pot: Annotated[int | None, pot_option(_POT)] = None,
    double_ante: Annotated[Words, option("--double-ante NAME", _TWO)] = None,
    seal: Seal = None,
    key: Key = None,
) -> Answer:
    """Divide the pot once the lines are turned over."""
    laid = notation.read_seat_lines(seats, tuple(dealer))
    names, payers = Names([*laid], also=THE_DEALER), Names([*laid]).find_all(paid)
    antes = settling.antes_due(laid, THE_DEALER, names.find_all(",".join(double_ante or ())))
    known = sum(antes.values()) + len(payers)
    if payers and pot not in (None, known):
        why = f"--pot says {pot:,}, but the antes and --paid come to {known:,}."
        raise Unreadable(f"{why} Name the payer of every coin, in order.")
    unnamed = pot - known if pot is not None else 0 if payers else 1  # somebody paid to end play
    sealed = fits(tuple(dealer), seal, key)
    showdown = settling.Showdown(THE_DEALER, tuple(dealer), laid, antes, payers, sealed, unnamed)

    def settled(settlement: settling.Settlement) -> Answer:
        if settlement.needs_payers:
            raise Unreadable(
                f"{settlement.payouts_in_words}, and an odd coin goes to the last to pay. Name who "
                f"paid each coin to peek or to end play, in order, with --paid."
            )
        return report.settled(settlement)

    return referee(house, partial(settling.settle, showdown), settled, settling.gist)


_UNSEEN = "The nine tiles in order (default: ask, and do not show what is typed)."


@app.verb(f"sigils seal {LINE}")
def seal(
    request: Request, house: Rules, tiles: Annotated[Words, _tiles("TILE", _UNSEEN)] = None
) -> Answer:
    """Seal the dealer's line, to prove later that it was not changed. It stays hidden."""
    moon = house.variant.moon
    if tiles:
        return report.sealed(seal_line(notation.read_secret_line(*request.or_input(tiles)), moon))
    if not request.session.can_ask:
        raise usage("Give the line, or run this on a terminal to type it unseen.")
    return seal_unseen(moon)


_SEED = number("--seed", 0, 2**128, "Any number; the same one gives the same line.")


@app.verb("sigils deal --seed 7")
def deal(house: Rules, seed: Annotated[int | None, _SEED] = None) -> Answer:
    """Pick a legal line at random."""
    return report.dealt(lines.deal(house.variant.moon, seed))
