"""The answers for a record of Sigils."""

from dataclasses import replace

from tavern_cli.cli.output.accounts import refunded
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.reports.supplied import GameReports
from tavern_cli.core.prose import coins
from tavern_cli.core.refusals import Illegal
from tavern_cli.games.sigils.asking import is_bare_seal, seal_unseen
from tavern_cli.games.sigils.odds_report import odds_answer, which_is_better
from tavern_cli.games.sigils.report import settled
from tavern_cli.games.sigils.settle import ANTE, DOUBLE_ANTE, Settlement
from tavern_cli.games.sigils.state import Prospects, SigilsRefund, SigilsState


def finished(game: SigilsState, settlement: Settlement | SigilsRefund) -> Answer:
    if isinstance(settlement, Settlement):
        return settled(settlement, game.accounts(settlement))
    foul = settlement.dealer_foul
    answer = refunded(
        game.accounts(settlement), f"{game.dealer} still owes two for a foul line" if foul else ""
    )
    owes = game.dealer in game.carries(settlement).penalised
    return answer.adding(
        exact_match=False, dealer_foul=foul, dealer_next_ante=DOUBLE_ANTE if owes else ANTE
    )


def unfinished(game: SigilsState, prospects: Prospects | None) -> Answer:
    standing = f"it is {game.due}'s turn, to reveal for free or to peek or end play for a coin"
    if game.ended:
        laid = len(game.lines) > len(game.players)
        standing = (
            f"play has ended, but {'the seal is not opened' if laid else 'a line is missing'}"
        )
    answer = Answer(f"{standing}, and the pot holds {coins(game.pot)}.", {"pot": game.pot})
    if prospects is None:
        return answer
    if (value := prospects.end_value) is not None:
        said = f"For {game.due}, it is {which_is_better(value, prospects.wait_value)}."
        answer = answer.adding(end_value=value, wait_value=prospects.wait_value)
        answer = replace(answer, prices=[said] if prospects.in_view else [])
    if isinstance(prospects.odds, Illegal):
        fouled = "No legal line fits the tiles seen, so the dealer's line is a foul."
        return replace(answer, explain=lambda page: page.say(fouled))
    if prospects.odds is None:
        return answer
    chances = odds_answer(prospects.odds)
    return replace(answer.adding(odds=chances.fields), explain=chances.lay_out)


def ask_unseen(game: SigilsState, line: str) -> tuple[Answer, str] | None:
    """A bare `Dee seals` asks for the line."""
    if (
        game.over
        or (game.dealer, "seals") not in game.also_possible()
        or not is_bare_seal(line, game.dealer)
    ):
        return None
    answer = seal_unseen(game.variant.moon)
    seal = answer.fields.get("seal")
    return answer, f"{game.dealer} seals {seal}" if seal else ""


REPORTS = GameReports(SigilsState, finished, unfinished, ask_unseen)
