"""What the records of the two board games share: their stakes, and resigning."""

from functools import partial

from tavern_cli.core.board_game import Resign
from tavern_cli.core.money.pots import check_coins
from tavern_cli.core.reading.numbers import read_coins
from tavern_cli.core.refusals import Unreadable, reading_line
from tavern_cli.core.rules.rulebook import Setting
from tavern_cli.night.kinds import Headers
from tavern_cli.night.verbs import Verb

POT: Setting[int | None] = Setting("pot", read_coins, None, is_coins=True)
STAKE: Setting[int | None] = Setting("stake", partial(read_coins, what="The stake"), None, True)
RESIGNS = Verb("resigns", Resign)


def pot_of(headers: Headers) -> int | None:
    if (stake := headers.get(STAKE)) is None:
        return headers.get(POT)
    with reading_line(max(headers.line_of.get(each.name, 0) for each in (POT, STAKE))):
        if headers.get(POT) is not None:
            raise Unreadable("Give the pot or each player's stake, not both.")
        return check_coins(2 * stake)
