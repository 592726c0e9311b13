"""`tavern threes`."""

from collections.abc import Sequence
from typing import Annotated

from tavern_cli.core import limits
from tavern_cli.core.money.pots import Bet
from tavern_cli.core.money.ratios import amount
from tavern_cli.core.reading.numbers import read_coins, whole_number
from tavern_cli.core.reading.seats import name_the_rest
from tavern_cli.core.referee.refusals import Unreadable
from tavern_cli.games import GAMES
from tavern_cli.games.threes import odds as chances
from tavern_cli.games.threes import report, rules, solver
from tavern_cli.games.threes import settle as settling
from tavern_cli.games.threes.notation import (
    read_ante,
    read_dice,
    read_dice_count,
    read_hands,
    read_paid,
    read_rounds,
)
from tavern_cli.games.threes.replay import ThreesReplay
from tavern_cli.games.threes.rulebook import BOOK
from tavern_cli.games.threes.rules import DICE, FACES, Dice, Scoring
from tavern_cli.terminal.answers import Answer
from tavern_cli.terminal.game import GameCommands
from tavern_cli.terminal.request import Request
from tavern_cli.terminal.verbs import DEFAULT_SECONDS, argument, flag, option

app = GameCommands(BOOK, GAMES, ThreesReplay, report.replayed)
DiceOption = Annotated[str | None, option("--dice", "N", "Dice for each player (default 5).")]
TwoTables = Annotated[bool, flag("--two-tables", "Short for --rule zero=loses.")]


def _scoring(request: Request, dice: str | None, two_tables: bool) -> Scoring:
    if two_tables:
        request.rule_texts = [*request.rule_texts, "zero=loses"]
        request.adopt({})
    return Scoring.under(
        request.rules, read_dice_count(request.house.setting("dice", dice, str(DICE)))
    )


def _still_in(seats: Sequence[str]) -> dict[str, Dice]:
    hands = read_hands(seats)
    still_in = {name: kept for name, kept in hands.items() if kept is not None}
    if hands and not still_in:
        raise Unreadable("Everybody has folded, so there are no odds to give.")
    return still_in


@app.verb("validate '1 3 3 5 6 keep 3' '2 4 4 keep 2' '1 6 keep 1' '5 keep 5'")
def validate(
    request: Request,
    rounds: Annotated[list[str], argument("ROUND...", "Each roll, `keep`, and the face kept.")],
    dice: DiceOption = None,
    two_tables: TwoTables = False,
) -> Answer:
    """Check one player's rolls and keeps."""
    scoring, played = _scoring(request, dice, two_tables), read_rounds(request.or_input(rounds))
    return request.referee(
        lambda _: rules.play(played, scoring.dice),
        lambda kept: report.validated(played, kept, scoring.dice),
    )


@app.verb("odds Ann=3,3,1 Bob=3 Cat= --pot 10 --call 2", seconds=DEFAULT_SECONDS)
def odds(
    request: Request,
    seats: Annotated[list[str] | None, argument("[NAME=DICE]...", "Dice set aside so far.")] = None,
    players: Annotated[
        str | None, option("--players", "N", "Add seats that have not rolled, up to N in all.")
    ] = None,
    pot: Annotated[str | None, option("--pot", "COINS", "The pot before the call.")] = None,
    call: Annotated[str | None, option("--call", "COINS", "What the first seat must call.")] = None,
    dice: DiceOption = None,
    two_tables: TwoTables = False,
) -> Answer:
    """Give each seat's chances, and say whether calling pays."""
    scoring, hands = _scoring(request, dice, two_tables), _still_in(seats or ())
    least = max(1, len(hands))
    wanted = least if players is None else whole_number(players, "--players", least, limits.PLAYERS)
    names = name_the_rest([*hands, *[""] * (wanted - len(hands))])
    if call is not None and pot is None:
        raise Unreadable("--call needs --pot, the coins that the call could win.", "usage")
    bet = (
        None
        if pot is None
        else Bet(read_coins(pot), read_coins("0" if call is None else call, "The call"))
    )
    result = chances.odds({name: hands.get(name, ()) for name in names}, scoring, request.clock)
    return report.odds_answer(result, scoring, bet)


@app.verb("solve 1 1 4 --kept 3,3 --beat 5", seconds=DEFAULT_SECONDS)
def solve(
    request: Request,
    roll: Annotated[list[str], argument("DICE...", "The roll on the table.")],
    kept: Annotated[str, option("--kept", "DICE", "The dice set aside before.")] = "",
    beat: Annotated[str | None, option("--beat", "TOTAL", "Play to beat this total.")] = None,
    against: Annotated[
        list[str] | None, option("--against", "NAME=DICE", "Play for the pot against this seat.")
    ] = None,
    dice: DiceOption = None,
    two_tables: TwoTables = False,
) -> Answer:
    """Say which face to keep."""
    scoring = _scoring(request, dice, two_tables)
    rivals = [*(against or ()), *(word for word in roll if "=" in word)]
    rolled, aside = read_dice(*(word for word in roll if "=" not in word)), read_dice(kept)
    if beat is not None and rivals:
        raise Unreadable("Give --beat or --against, not both.", "usage")
    if rivals:
        # Each --against is a seat of its own, even a single die without a name.
        hands = _still_in([seat if "=" in seat else f"={seat}" for seat in rivals])
        advice = solver.against(rolled, aside, scoring, hands, request.clock)
        return report.solved(advice, "your share of the pot")
    if beat is not None:
        target = whole_number(beat, "--beat", 0, max(FACES) * 1000)
        advice = solver.to_beat(rolled, aside, scoring, target, request.clock)
        return report.solved(advice, f"the chance to beat {target}")
    return report.solved(solver.for_lowest_mean(rolled, aside, scoring), "the mean total", amount)


@app.verb("settle Ann=33123 Bob=11133 Cat=fold --paid Ann=7,Bob=3,Cat=1")
def settle(
    request: Request,
    seats: Annotated[list[str], argument("NAME=DICE...", "Each player's dice, or `fold`.")],
    pot: Annotated[str | None, option("--pot", "COINS", "The pot (default: the antes).")] = None,
    paid: Annotated[
        str | None, option("--paid", "NAME=COINS,...", "Each player's stake, for side pots.")
    ] = None,
    dice: DiceOption = None,
    two_tables: TwoTables = False,
) -> Answer:
    """Find the winners, and divide the pot."""
    scoring, hands = _scoring(request, dice, two_tables), read_hands(seats)
    if pot is not None and paid is not None:
        raise Unreadable("Give --pot or --paid, not both: the stakes make the pot.", "usage")
    if pot is not None:
        table = settling.Showdown(hands, {}, read_coins(pot), scoring.dice)
    else:
        antes = dict.fromkeys(hands, read_ante(request.house.setting("ante", None, "1")))
        stakes = antes if paid is None else read_paid(paid, list(hands))
        table = settling.Showdown(hands, stakes, 0, scoring.dice)
    return request.referee(lambda r: settling.settle(table, r), report.settled, settling.outcome)
