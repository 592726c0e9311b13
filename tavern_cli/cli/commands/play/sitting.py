"""`Sitting`: game after game at `tavern play`. What is typed can only be a seat's act."""

from collections.abc import Callable, Sequence
from typing import Any

from tavern_cli.cli.commands.table.referee import Referee
from tavern_cli.cli.commands.tree import load_game, whole_game_name
from tavern_cli.cli.output.answers import Answer, refused
from tavern_cli.cli.reports.seat import Prompter, legal
from tavern_cli.core.actions import Did, DidUnseen
from tavern_cli.core.game import Seat
from tavern_cli.core.prose import plain_verb, spaced
from tavern_cli.core.reading.numbers import whole_number
from tavern_cli.core.reading.words import normalise, unknown
from tavern_cli.core.refusals import Refusal, Unreadable
from tavern_cli.games import GAMES
from tavern_cli.night.dealer import LEVELS
from tavern_cli.night.game_log import GameLog
from tavern_cli.night.lines import read_game_name
from tavern_cli.night.scribe import is_done
from . import scenes
from .company import BOTS, Wishes, next_game
from .scenes import MENU, Scene

_WORDS = ["hint", "undo", "help", "rules", "quit"]
_YES, _NO = ("", "y", "yes", "again"), ("n", "no")


class Sitting:
    """`open` and `take` give a remark, if there is one. `news` and `screen` show the game."""

    def __init__(self, referee: Referee, wishes: Wishes) -> None:
        self._referee, self._wishes = referee, wishes
        self.record, self.dealer, referee.gives_odds = referee.record, referee.table.dealer, False
        self.has_ended = False
        self._prompter: Prompter[Any] | None = None  # until a game is chosen
        self._fresh = 0  # the first fact that came of the last line
        self._moves = self._may_undo = 0  # in this game
        self._has_news, self._notes = False, list[str]()
        self._noted: Sequence[str] = ()

    @property
    def _log(self) -> GameLog:
        assert self.record.log is not None
        return self.record.log

    @property
    def _seat(self) -> Seat:
        """Whoever is at the keyboard."""
        seats = (*self._log.game.to_act(), *self._log.game.players)
        return next(seat for seat in seats if seat not in BOTS)

    def open(self, game: str) -> Answer | None:
        """An unfinished game is taken up first."""
        if (log := self.record.log) is not None and not is_done(log):
            bots = [seat for seat in log.begin.seats.everyone if seat in BOTS]
            self._referee.table.agree_on({}, bots)
            self._notes.append("The game that was left unfinished goes on.")
            return self._start(is_new_kind=True)
        self._has_news = not game
        return self._answered(lambda: self._begin(game)) if game else None

    def take(self, line: str) -> Answer | None:
        self._fresh = len(self._log.course.facts) if self._prompter else 0
        self._notes.clear()
        return self._answered(lambda: self._take(line, normalise(line)))

    def _answered(self, answering: Callable[[], Answer | None]) -> Answer | None:
        try:
            return answering()
        except Refusal as refusal:
            self._has_news |= self._prompter is None
            return refused(refusal).adding(exit=refusal.exit)

    def _take(self, line: str, said: str) -> Answer | None:
        is_between = self._prompter is None or is_done(self._log)
        if said in ("quit", "exit") or (is_between and said in _NO):
            self.has_ended = True
            return None
        if self._prompter is None:
            return self._begin(_game_meant(said)) if said else None
        book = self._log.kind.book
        match said.split():
            case ["help" | "?", *_] | ["rules"]:
                return scenes.how_to_play(book, in_full=said == "rules")
            case ["undo", *more] if all(map(str.isdecimal, more[:1])):
                self._undo(self._prompter, whole_number(spaced(more) or 1, "The moves", 1, 10**6))
            case ["hand" | "board" | "status", *_]:
                self._has_news = True
            case _ if is_between:
                return self._begin(book.name if said in _YES else _game_meant(said, "yes, no or "))
            case ["hint", *_]:
                return self._referee.hint(self._seat)
            case ["roll" | "rolls"] if self.dealer.throwers:  # which has been done for them
                self._has_news = True
            case [_, *_]:
                view, actions = self._log.game.view(self._seat), legal(self._log, self._seat)
                words = self._prompter.words(line, view, actions)
                if words and (refusal := self._act(words)):
                    return refusal
                if words:
                    self._prompter.forget()
                self._has_news = True
        return None

    def _begin(self, name: str) -> Answer | None:
        table, last = self._referee.table, self.record.log
        lines, bots = next_game(name, self._wishes, self.record)
        before = self.record.reader.context.seats.players
        table.agree_on(self._wishes.rules, bots)
        for line in lines:
            table.write(line)
        is_alike = last is not None and last.kind is self._log.kind
        gone = [s for s in before if is_alike and s in BOTS and s not in bots]
        self._notes += [f"{seat} gives up the seat." for seat in gone]
        return self._start(is_new_kind=not (is_alike and self._prompter))

    def _start(self, is_new_kind: bool) -> Answer | None:
        report, seats = load_game(self._log.kind.book.name), self._log.begin.seats
        rivals = [seats.dealer] if report.is_a_team else seats.players
        self.dealer.levels = dict.fromkeys(rivals, LEVELS[self._wishes.level])
        self._prompter, self._moves, self._may_undo, self._has_news = report.prompter(), 0, 0, True
        self._fresh = len(self._log.course.facts)
        self._notes += self._referee.answer("deal").notes
        self._take_forced_steps()
        return scenes.how_to_play(report.kind.book) if is_new_kind else None

    def _act(self, words: str) -> Answer | None:
        """Only a refusal is given back."""
        seat, throws = self._seat, len(self.dealer.throwers)
        answer = self._referee.act(seat, words)
        if answer.exit:
            return scenes.refusal(answer)
        is_safe = _told_nothing(self._log, seat, self._fresh, self.dealer.throwers[throws:])
        self._may_undo = self._may_undo + 1 if is_safe or self._log.kind.is_for_two else 0
        self._moves += 1
        self._notes = [note for note in answer.notes if note not in self._noted]
        self._noted = answer.notes  # a bot that has declined a draw is asked again
        self._take_forced_steps()
        return None

    def _take_forced_steps(self) -> None:
        notation = self._log.kind.notation
        while len(only := legal(self._log, self._seat)) == 1:
            if notation.verb_of(type(only[0])).is_free or self._log.kind.is_for_two:
                return
            self._referee.table.act(self._seat, notation.write(only[0]))
            self._may_undo = 0

    def _undo(self, prompter: Prompter[Any], moves: int) -> None:
        if not prompter.forget():
            if moves > self._may_undo:
                is_barred = self._moves > self._may_undo
                why = "That would give away something that was hidden." if is_barred else ""
                raise Unreadable(why or "There is no such move of yours to take back.", "refused")
            self._referee.table.undo(moves)
            self._moves, self._may_undo = self._moves - moves, self._may_undo - moves
            self._fresh = len(self._log.course.facts)
        self._notes, self._has_news = ["That is taken back."], True

    def choices(self) -> dict[str, list[str]]:
        """What Tab offers."""
        if self._prompter is None or is_done(self._log):
            return {"": [*MENU, "quit"]}
        actions = map(self._log.kind.notation.write, legal(self._log, self._seat))
        return {"": [*map(plain_verb, actions), *_WORDS]}

    def _scene(self, prompter: Prompter[Any]) -> Scene:
        return Scene(self.record, self._seat, prompter, self._fresh, self._wishes.level)

    def news(self) -> Answer | None:
        """What has changed since this was last asked, for plain lines."""
        has_news, self._has_news = self._has_news, False
        if has_news and self._prompter:
            return self._scene(self._prompter).in_lines(self._notes)
        return scenes.menu() if has_news else None

    def screen(self, remark: Answer | None) -> Answer:
        if self._prompter is None:
            return scenes.menu(remark)
        return self._scene(self._prompter).on_one_screen(self._notes, remark)

    def summary(self) -> Answer:
        file = self._referee.table.file
        return scenes.summary(self.record, file.path if file else "")


def _told_nothing(log: GameLog, seat: Seat, first: int, throwers: Sequence[Seat]) -> bool:
    """Whether a seat has learnt no secret, and no throw, by the facts from that one on."""
    if is_done(log) or not log.kind.notation.has_secrets:
        return not (is_done(log) or throwers)
    others = (f for f in log.course.facts[first:] if not (isinstance(f, Did) and f.seat == seat))
    return seat not in throwers and all(isinstance(fact, DidUnseen) for fact in others)


def _game_meant(said: str, or_else: str = "") -> str:
    by_number = {str(number): name for number, name in enumerate(MENU, 1)}
    name = by_number.get(said) or whole_game_name(said.replace(" ", "-"), GAMES)
    try:
        return read_game_name(GAMES, name)
    except Unreadable:
        raise unknown(said, f"{or_else}a game", GAMES) from None
