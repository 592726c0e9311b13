"""The answers of `tavern play`, which speak to the one person at the table."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.page import Page, Paragraph
from tavern_cli.cli.reports.game import game_answer
from tavern_cli.cli.reports.supplied import ReportsOf
from tavern_cli.core.prose import coins
from tavern_cli.night.format.spellings import tenses
from tavern_cli.night.live import LiveRecord
from tavern_cli.night.state import AnyGame

YOU = "You"
_IRREGULAR = {"is": "are", "has": "have", "does": "do"}
_ABOUT_YOU = re.compile(rf"\b{YOU}(?:'s\b|(?:, the Monarch,)? \w+s\b[^.;:]*)")
_VERB = re.compile(
    rf"(^{YOU}(?:, the Monarch,)? |(?<![A-Z][a-z]) and )(sets|calls|has|is|(?<={YOU} )\w+s)\b"
)


def for_you(text: str) -> str:
    """
    >>> for_you("You calls 2, and has paid 3. Mira gives You a card; You's line is down.")
    'You call 2, and have paid 3. Mira gives you a card; your line is down.'
    """

    def agreed(found: re.Match[str]) -> str:
        if found[0].endswith("'s") and " " not in found[0]:
            return "Your"
        return _VERB.sub(lambda v: v[1] + (_IRREGULAR.get(v[2]) or tenses(v[2])[1]), found[0])

    return re.sub(rf"(?<=[a-z0-9,;] ){YOU}(?=r?\b)", YOU.lower(), _ABOUT_YOU.sub(agreed, text))


def how_to_play(kind: type[AnyGame]) -> Answer:
    def explain(page: Page) -> None:
        page.say(kind.book.how_to_play)
        page.say(f"{kind.how_to_type} At any time: hint, undo, help or quit.")
        page.say("")

    return Answer(kind.book.title, {"how_to_play": kind.book.how_to_play}, explain, short=True)


class PlayReport:
    """Tells what has just been done, and then what you can see and may do, or who won and why."""

    def __init__(self, record: LiveRecord, reports_of: ReportsOf) -> None:
        self._record, self._reports_of = record, reports_of

    @property
    def is_finished(self) -> bool:
        game = self._record.game
        return game is not None and game.result() is not None and not game.is_hidden

    def aside(self, answer: Answer, reason: str) -> Answer:
        """For a line that changed nothing. Its `reason`, if refused, has no line of the record."""
        if reason:
            answer = replace(answer, headline=f"{reason} {self._your_turn()}", explain=None)
        return _said_to_you(answer)

    def after(self, answer: Answer, told: Sequence[str]) -> Answer:
        game, result = self._record.game, self._record.result().current
        if game is None or result is None:
            return answer
        draw = self._reports_of(game.book.name).draw
        first, *others = told or ["You are first."]
        if self.is_finished:
            ending = game_answer(result, self._reports_of)
            in_view, last = [ending.summary, *game.turned_over()], _won_or_lost(ending)
        else:
            in_view, last = [game.in_view(), game.private(YOU)], self._your_turn()

        def explain(page: Page) -> None:
            for sentence in others:
                page.say(sentence)
            page.gap()
            if draw:
                draw(page, game)
            for sentence in filter(None, in_view):
                page.say(sentence)
            if last:
                page.say(last, "bold")

        return _said_to_you(replace(answer, headline=first, explain=explain, short=True))

    def _your_turn(self) -> str:
        turns = self._record.game.turns() if self._record.game else []
        may = dict.fromkeys(turn.doing for turn in turns if turn.name == YOU)
        return f"You may {'; or '.join(may)}." if may else ""


def _said_to_you(answer: Answer) -> Answer:
    def explain(page: Page) -> None:
        if answer.explain:
            answer.explain(page)
        page.blocks = [
            replace(block, text=for_you(block.text)) if isinstance(block, Paragraph) else block
            for block in page.blocks
        ]

    return replace(answer, headline=for_you(answer.headline or answer.summary), explain=explain)


def _won_or_lost(ending: Answer) -> str:
    match ending.fields:
        case {"net": {"You": int(net)}} if net:
            return f"You {'win' if net > 0 else 'lose'} {coins(abs(net))}."
        case {"winners": [*winners]} if YOU in winners:
            return "You win." if len(winners) == 1 else "You share the win."
        case {"winners": [_, *_]}:
            return "You lose."
    return ""
