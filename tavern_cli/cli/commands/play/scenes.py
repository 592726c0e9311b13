"""What a player is shown at `tavern play`: the games on offer, one in play, and how it all went."""

import shlex
from collections import Counter
from collections.abc import Sequence
from typing import Any, cast

from tavern_cli.cli.commands.nights import report_of
from tavern_cli.cli.commands.tree import load_command
from tavern_cli.cli.output.accounts import signed
from tavern_cli.cli.output.answers import Answer, say_disputes
from tavern_cli.cli.output.page import WIDEST, Page
from tavern_cli.cli.reports.game import told
from tavern_cli.cli.reports.seat import Prompter, legal, view_answer
from tavern_cli.cli.reports.supplied import Fields
from tavern_cli.core.game import Outcome, Seat
from tavern_cli.core.prose import YOU, agreeing, coins, count, listed, spaced, whom
from tavern_cli.core.rules.disputes import offered
from tavern_cli.core.rules.rulebook import Rulebook
from tavern_cli.games import GAMES
from tavern_cli.night.record import Record
from tavern_cli.night.scribe import is_done
from .company import BOTS, FULL_PURSE, PEOPLE, purses

MENU = sorted(GAMES, key=lambda name: name != "threes")  # which is the easiest to start with
_ANY_TIME = "At any time: hint, undo, help, rules or quit."
_ANOTHER = "Another game? Type yes, no, or the name of a different one."
_LATELY = 6  # sentences
_MOST_PURSES = 5


def menu(remark: Answer | None = None) -> Answer:
    about = {name: (load_command(name).help or "").partition("\n")[0] for name in MENU}

    def explain(page: Page) -> None:
        rows = [(str(n), (name, "bold cyan"), about[name]) for n, name in enumerate(MENU, 1)]
        page.table(("", "", ""), rows, "><<")
        if remark:
            remark.lay_out(page)
        page.say("Type its number or its name, or quit.", "bold")

    return Answer("Which game would you like to play?", {"games": MENU}, explain, short=True)


def how_to_play(book: Rulebook[Any], *, in_full: bool = False) -> Answer:
    def explain(page: Page) -> None:
        if in_full:
            page.bullets(book.sheet)
        page.say(_ANY_TIME if in_full else f"{book.how_to_play} {_ANY_TIME}")

    fields = {"how_to_play": book.how_to_play}
    return Answer(book.title, fields, explain, headline=f"How to play {book.title}", short=True)


def refusal(answer: Answer) -> Answer:
    """Without what is for whoever keeps a record: its line, its sources and everybody's turns."""
    own = ("error", "valid", "violations", "exit", "written")
    fields = {key: answer.fields[key] for key in own if key in answer.fields}
    error = cast(dict[str, str], fields.get("error", {}))
    said = error.get("detail", error.get("message")) or answer.headline
    return Answer(answer.summary, fields, exit=answer.exit, headline=said, short=True)


class Scene:
    """A game as one seat sees it. The facts from `fresh` on are news."""

    def __init__(
        self, record: Record, seat: Seat, prompter: Prompter[Any], fresh: int, level: str
    ) -> None:
        assert record.log is not None
        log = self._log = record.log
        self._record, self._seat, self._prompter, self._level = record, seat, prompter, level
        self._report = report_of(log)
        whole, facts = log.game.view(seat), log.course.facts
        self._view = prompter.shown(whole, facts if level == "easy" else facts[fresh:])
        self._will_hide = level != "easy" and self._view != prompter.shown(whole, ())
        first = max(0, fresh - 3 * _LATELY)
        history = enumerate(told(self._report, log.course, first, self._view), first)
        self._history = [(each.sentence, n >= fresh) for n, each in history if not each.drawn]

    def in_lines(self, notes: Sequence[str]) -> Answer:
        news = [*notes, *(sentence for sentence, is_new in self._history if is_new)]
        seen = view_answer(self._log, self._report, self._seat, "")
        view = cast(dict[str, Any], seen.fields["view"])

        def explain(page: Page) -> None:
            for sentence in news[1:]:
                page.say(sentence)
            self._report.draw(page, self._view)
            page.say(self._purses())
            self._say_what_next(page)

        ending: Fields = {key: view[key] for key in ("finished", "winners", "net") if key in view}
        fields: Fields = {"view": view, **ending, "purses": purses(self._record), "exit": 0}
        headline = news[0] if news else self._title()
        return Answer(spaced(news) or headline, fields, explain, headline=headline, short=True)

    def on_one_screen(self, notes: Sequence[str], remark: Answer | None) -> Answer:
        def explain(page: Page) -> None:
            if headline == title:
                page.say(held, "bold")
            page.gap()
            if remark is None or page.has_room_for("the game"):
                self._report.draw(page, self._view)
                page.gap()
            most = max(_LATELY, sum(is_new for _, is_new in self._history))
            for sentence, is_new in page.last(self._history[-most:], ""):
                page.say(sentence, "" if is_new else "dim")
            page.gap()
            for note in notes:
                page.say(note, "yellow")
            if remark:
                remark.lay_out(page)
            if self._will_hide and not is_done(self._log):
                page.say("Remember what you see: Enter hides it again.", "yellow")
            self._say_what_next(page)

        has_bots = any(seat in BOTS for seat in self._log.game.players)
        title = f"{self._title()}{f', {self._level} bots' if has_bots else ''}."
        held = self._purses()
        headline = title if len(title + held) >= WIDEST else f"{title} {held}"
        return Answer(headline, explain=explain, short=True)

    def _title(self) -> str:
        return f"Game {self._record.games}: {self._log.kind.book.title}"

    def _purses(self) -> str:
        held = purses(self._record)
        seats = sorted(self._log.begin.seats.everyone, key=lambda seat: seat in BOTS)
        return f"Purses: {', '.join(f'{seat} {held[seat]}' for seat in seats[:_MOST_PURSES])}."

    def _say_what_next(self, page: Page) -> None:
        log, seat = self._log, self._seat
        if log.outcome and is_done(log):
            self._say_result(page, log.outcome)
            page.say(_ANOTHER, "bold")
        elif seat not in (waiting := log.game.to_act()):
            page.say(f"{listed(waiting[:1])} is thinking.")
        else:
            offer = self._prompter.offer(self._view, legal(log, seat))
            page.say(offer if seat == YOU else f"{seat} is to move. {offer}", "bold")

    def _say_result(self, page: Page, outcome: Outcome[Any]) -> None:
        """It names its sources only if another rule would change it."""
        game, net = self._log.game, outcome.accounts.net.get(YOU, 0)
        disputed = offered(self._log.disputes())
        why = f"{self._report.who_won(game, outcome)}."
        why = self._report.finished(game, outcome, False).summary if disputed else why
        paid = f" You {'win' if net > 0 else 'lose'} {coins(abs(net))}." if net else ""
        page.say(why + paid, "bold green" if net > 0 else "bold red" if net else "bold")
        say_disputes(page, disputed)


def summary(record: Record, kept_in: str) -> Answer:
    night = record.result().as_told
    finished = [game.outcome for game in night.games if game.outcome]
    wins = Counter(winner for outcome in finished for winner in outcome.winners)
    held = {name: FULL_PURSE + won for name, won in night.won.items()}
    have = [f"{whom(n)} {agreeing(n, 'has')} {coins(held[n])}" for n in held if n in PEOPLE]
    said = f"After {count(len(finished), 'game')}, {listed(have)}." if finished else "Goodbye."

    def explain(page: Page) -> None:
        if finished:
            rows = [(n, str(wins[n]), str(held[n]), signed(night.won[n])) for n in held]
            page.table(("", "Games won", "Purse", "Net"), rows, "<>>>")
        if kept_in and record.games:
            page.say(f"To go on, run `tavern play --save {shlex.quote(kept_in)}`.")

    fields = {"games": len(finished), "net": night.won, "purses": held, "exit": 0}
    return Answer(said, fields, explain, short=True)
