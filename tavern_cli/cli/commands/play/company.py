"""Who sits down for the next game of a sitting, with what in their purses, and its headers."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from tavern_cli.cli.commands.tree import load_game
from tavern_cli.core import limits
from tavern_cli.core.game import Seat
from tavern_cli.core.prose import YOU, coins, who
from tavern_cli.core.refusals import Unreadable, usage
from tavern_cli.games.hex.board import Size
from tavern_cli.night.headers import DEALER, PLAYERS
from tavern_cli.night.kinds import PURSE
from tavern_cli.night.record import Record
from tavern_cli.night.scribe import is_done

FULL_PURSE = 20
PEOPLE = (YOU, "Player 1", "Player 2")
_DEALER, _NAMES = "Dee", "Mira Bram Orla Tove Finn Sana Wren".split()
BOTS = (_DEALER, *_NAMES, *(f"Bot {n}" for n in range(len(_NAMES) + 1, 10 * limits.PLAYERS)))
_SMALL_BOARD = Size(7, 7)


class Wishes(NamedTuple):
    """What the command line asks of each game."""

    bots: int | None
    level: str
    size: Size | None
    rules: Mapping[str, str]


def check_is_a_sitting(record: Record) -> None:
    if not {*record.reader.people.names} <= {*PEOPLE, *BOTS} or (record.games and not record.log):
        raise Unreadable("--save needs a new file, or one that `tavern play` has kept.", "file")


def purses(record: Record) -> dict[Seat, int]:
    """Of all who have played, less what they have staked in the game in play."""
    log, won = record.log, record.result().as_told.won
    staked = {} if log is None or is_done(log) else log.game.staked()
    return {name: FULL_PURSE + won[name] - staked.get(name, 0) for name in won}


def next_game(name: str, wishes: Wishes, record: Record) -> tuple[list[str], list[Seat]]:
    """Its lines, and its bots. It is like the last of its kind, with the first move passed on.

    A bot that cannot cover the game gives its seat to a new one.
    """
    report, held = load_game(name), defaultdict(lambda: FULL_PURSE, purses(record))
    kind, last, bots, size = report.kind, record.log, wishes.bots, wishes.size
    if last is not None and last.kind is kind:
        bots = sum(seat in BOTS for seat in last.begin.seats.players) if bots is None else bots
        size = size or last.begin.headers.values.get("size")
    if bots == 0 and not kind.is_for_two:
        raise usage("--bots 0 is for Hex and Morris, in which nothing is hidden or thrown.")
    rivals = [bot for bot in BOTS[1:] if held[bot] >= report.at_risk]
    rivals = rivals[: report.usual_players - 1 if bots is None else bots]
    players, dealers = [YOU, *rivals] if rivals else [*PEOPLE[1:]], [_DEALER] * kind.has_dealer
    for seat in players + dealers:
        needed = report.at_risk * (len(players) if seat in dealers and report.is_a_team else 1)
        if held[seat] < needed:
            has = f"{who(seat, 'has')} {coins(held[seat])} left"
            raise Unreadable(f"{has}, and {kind.book.title} needs {needed}.", "refused")

    first = record.games % len(players)
    lines = [f"game: {name}", f"{PLAYERS}: {', '.join(players[first:] + players[:first])}"]
    lines += [*(f"{DEALER}: {dealer}" for dealer in dealers), *report.usual_headers]
    if PURSE in kind.headers:
        lines.append(f"{PURSE.name}: {', '.join(f'{seat} {held[seat]}' for seat in players)}")
    if name == "hex":
        lines.append("size: {}x{}".format(*size or _SMALL_BOARD))
    if needs := Record(record.settings, [("", "\n".join(lines))], is_live=True).needs:
        raise usage(f"These options do not suit {kind.book.title}. {needs.reason}")
    return lines, rivals + dealers
