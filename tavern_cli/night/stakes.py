"""What the records of the two board games share: their stakes, and the verdict on a broken game."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tavern_cli.core.board_game import BoardGame, BoardResult, Resign
from tavern_cli.core.game import Outcome
from tavern_cli.core.money.pots import check_coins
from tavern_cli.core.reading.numbers import read_coins
from tavern_cli.core.refusals import OutOfReach, Unreadable, reading_line
from tavern_cli.core.rules.rulebook import Setting
from tavern_cli.core.rules.sides import Proof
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


def by_best_play(
    game: BoardGame[Any, Any, Any], prove: Callable[[], Proof]
) -> Outcome[BoardResult]:
    try:
        proof = prove()
    except OutOfReach as refusal:
        return game.settled(BoardResult(None, how_to_prove=refusal.message))
    return game.settled(BoardResult(proof.winner, proof))
