"""The answers for a record of Sigils."""

from tavern_cli.core.prose import coins
from tavern_cli.core.referee.refusals import Illegal
from tavern_cli.games.sigils.odds import Odds
from tavern_cli.games.sigils.replay import SigilsRefund, SigilsReplay
from tavern_cli.games.sigils.report import odds_answer, settled
from tavern_cli.games.sigils.settle import ANTE, DOUBLE_ANTE, Settlement
from tavern_cli.terminal.accounts import refunded
from tavern_cli.terminal.answers import Answer
from tavern_cli.terminal.game_records import GameRecords


def finished(game: SigilsReplay, settlement: Settlement | SigilsRefund) -> Answer:
    if isinstance(settlement, Settlement):
        return settled(settlement)
    foul = settlement.dealer_foul
    answer = refunded(
        game.accounts(settlement), f"{game.dealer} still owes two for a foul line" if foul else ""
    )
    owes = game.dealer in game.carries(settlement).double_antes
    return answer.adding(
        exact_match=False, dealer_foul=foul, dealer_next_ante=DOUBLE_ANTE if owes else ANTE
    )


def unfinished(game: SigilsReplay, odds: Odds | Illegal | None) -> Answer:
    standing = f"it is {game.due}'s turn"
    if game.ended:
        laid = len(game.lines) > len(game.players)
        standing = (
            f"play has ended, but {'the seal is not opened' if laid else 'a line is missing'}"
        )
    summary, fields = f"{standing}, and the pot holds {coins(game.pot)}.", {"pot": game.pot}
    if odds is None:
        return Answer(summary, fields)
    if isinstance(odds, Illegal):
        fouled = "No legal line fits the tiles seen, so the dealer's line is a foul."
        return Answer(summary, fields, lambda page: page.say(fouled))
    chances = odds_answer(odds)
    return Answer(summary, {**fields, "odds": chances.fields}, chances.lay_out)


RECORDS = GameRecords(SigilsReplay, finished, unfinished)
