"""`GameLog`: one game's entries, and where they lead under each house rule that is open."""

from collections import Counter
from collections.abc import Hashable, Sequence
from copy import copy, deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NoReturn, cast

from tavern_cli.core.actions import after_the_end
from tavern_cli.core.board_game import BoardGame, BoardResult
from tavern_cli.core.clock import check_deadline
from tavern_cli.core.game import AnyGame, Carried, Game, Outcome, Seat, Turn, View
from tavern_cli.core.money.ledger import Accounts, square
from tavern_cli.core.money.pots import who_gets_what
from tavern_cli.core.prose import listed, quoted
from tavern_cli.core.reading.words import normalise
from tavern_cli.core.refusals import Illegal, OutOfReach, Source, Unreadable, illegal, reading_line
from tavern_cli.core.rules.disputes import Dispute, Gist, attempt, find_disputes
from .entries import Abandoned, Begin, Claim, Entry, Move, Settled
from .headers import PLAYERS
from .kinds import Settings


class _NoPlay(Game[Hashable, object, View, None]):
    """A game that has only a result. It seats any number, and waits for nobody."""

    def turns(self) -> list[Turn]:
        return []

    def view(self, seat: Seat | None) -> View:
        return View(seat, frozenset())

    def outcome(self) -> None:
        return None

    def _never(self, *_: Any) -> NoReturn:
        raise AssertionError("a game without play is ended by its first event")

    _play = legal_actions = if_abandoned = if_won_by = gist = _never  # type: ignore[assignment]


@dataclass
class Course:
    """A game as far as it has been `taken` through its entries, with how the table ended it.

    It `is_closed` once the table has squared up after its end.
    """

    game: AnyGame
    facts: list[object] = field(default_factory=list)
    ending: Claim | Abandoned | None = None
    is_closed: bool = False
    taken: int = 0

    @property
    def is_ended_by_the_table(self) -> bool:
        return self.ending is not None or self.is_closed

    @property
    def is_over(self) -> bool:
        """Whether any further event would come after the end."""
        return self.is_ended_by_the_table or self.game.ended_by() is not None

    def turns(self) -> list[Turn]:
        return [] if self.is_over else [turn for turn in self.game.turns() if turn.is_awaited]

    def take(self, entry: Entry) -> None:
        """Play an entry, and give any refusal its line."""
        check_deadline()
        try:
            with reading_line(entry.line.number):
                self.facts += self._facts_of(entry)
        except Illegal as refusal:
            raise refusal.at(self, line=entry.line.number) from None
        self.taken += 1

    def _facts_of(self, entry: Entry) -> Sequence[object]:
        if isinstance(entry, Move):
            if self.is_ended_by_the_table:
                raise after_the_end(entry.seat)
            return self.game.push(entry.seat, entry.action)
        if isinstance(entry, Settled):
            self.is_closed = True
            return []
        if isinstance(entry, Claim):
            self._declared(entry)
        elif self.is_over or self.game.if_abandoned() is None:
            why = "The game has ended, so it cannot be abandoned."
            raise illegal("after-end", why, Source.RULING)
        assert isinstance(entry, Claim | Abandoned)
        self.ending = entry
        return [entry]

    def _declared(self, claim: Claim) -> Outcome[Any]:
        if claim.net is None:
            return self.game.if_won_by(claim.winners)
        square(claim.net)  # which refuses figures that do not come to 0
        net = {seat: claim.net.get(seat, 0) for seat in self.game.seats.everyone}
        paid, gets = ({n: max(sign * coins, 0) for n, coins in net.items()} for sign in (-1, 1))
        return Outcome(tuple(filter(gets.get, net)), Accounts(paid, gets), self.game.carried_on())

    def outcome(self) -> Outcome[Any] | None:
        if isinstance(self.ending, Claim):
            return self._declared(self.ending)
        outcome = self.game.if_abandoned() if self.ending else self.game.outcome()
        if outcome and self.is_ended_by_the_table:
            return replace(outcome, is_provisional=False, is_hidden=False)
        return outcome

    def gist(self) -> Gist:
        if (outcome := self.outcome()) is None:
            return Gist("unfinished", "the record is legal and the game is not over")
        if isinstance(self.ending, Claim):
            gets = outcome.accounts.gets
            return Gist((outcome.winners, gets), who_gets_what(gets))
        return self.game.gist(outcome)


class GameLog:
    """The entries of one game, to which one can be pushed and from which one can be popped.

    The game under another house rule catches up only when it is asked, so a line costs no more
    late in a game than early.
    """

    def __init__(self, begin: Begin, carried: Carried | None, settings: Settings) -> None:
        self.begin, self.kind, self._settings = begin, begin.kind, settings
        self._seats, self._house = replace(begin.seats, carried=carried), begin.headers.house
        self._entries: list[Entry] = []
        self._courses: dict[Hashable, Course] = {}
        self.times: Counter[tuple[Seat, type | None]] = Counter()
        """How often each seat has done each kind of action, and anything."""

    def __len__(self) -> int:
        return len(self._entries)

    @property
    def course(self) -> Course:
        """The game as it stands. Asking for it first judges the headers."""
        return self._under(self._house.variant)

    @property
    def game(self) -> AnyGame:
        return self.course.game

    @cached_property
    def outcome(self) -> Outcome[Any] | None:
        """How the game is settled if its record ends here. An abandoned one may be solved."""
        game = self.game
        if isinstance(game, BoardGame) and isinstance(self.course.ending, Abandoned):
            result = self._by_best_play() if self._settings.solves else BoardResult(None)
            return game.settled(result)
        return self.course.outcome()

    def _by_best_play(self) -> BoardResult:
        kind, headers, proofs = self.kind, self.begin.headers, self._settings.proofs
        setup = [headers.get(each) for each in kind.headers if not each.is_coins]
        actions = [entry.action for entry in self._entries if isinstance(entry, Move)]
        if (key := (kind, self._house.variant, *setup, *actions)) not in proofs:
            assert kind.prove is not None
            try:
                proof = kind.prove(self.game, self._settings.clock_for(kind))
                proofs[key] = BoardResult(proof.winner, proof)
            except OutOfReach as refusal:
                proofs[key] = BoardResult(None, how_to_prove=refusal.message)
        return proofs[key]

    def with_seat(self, move: Move) -> Move:
        """A move without a name is by the only one who could make it."""
        if move.seat:
            return move
        course, verb = self.course, self.kind.notation.verb_of(type(move.action)).word
        turns = course.game.turns() if not course.is_ended_by_the_table else []
        seats = [*dict.fromkeys(turn.seat for turn in turns if type(move.action) in turn.kinds)]
        if len(seats) == 1 or course.is_over:  # after the end, anybody's move is refused alike
            return replace(move, seat=(seats if len(seats) == 1 else course.game.players)[0])
        why = f"Write who: {listed((f'{seat} {verb}' for seat in seats), 'or')}."
        nobody = f"Nobody is due to do that now; write who {verb}."
        raise Unreadable(why if seats else nobody).on_line(move.line.number)

    def push(self, entry: Entry) -> None:
        self.course.take(entry)
        self._entries.append(entry)
        self._count(entry, +1)

    def check_aside(self, move: Move) -> None:
        """What a move that has just been pushed adds in tavern's own words must be true."""
        if move.aside:
            aside, said = move.aside
            truth = aside.truth(self.game, move.seat)
            if normalise(said).replace(",", "") != normalise(str(truth)):
                why = f"The line says {quoted(said)}, where the record has {truth or 'nobody'}."
                raise illegal("result", why, Source.RULING).at(None, line=move.line.number)

    def pop(self) -> None:
        """The game is played again when it is next asked for."""
        self._count(self._entries.pop(), -1)
        self._courses.clear()

    def _count(self, entry: Entry, change: int) -> None:
        vars(self).pop("outcome", None)
        if isinstance(entry, Move):
            self.times[entry.seat, type(entry.action)] += change
            self.times[entry.seat, None] += change

    def disputes(self, refused: Sequence[Entry] = ()) -> tuple[Dispute, ...]:
        """The open rules that would change the verdict, with any moves from an illegal one on."""
        if not self._house.open_changes or (refused and not self.game.rules_steer_play):
            return ()

        def judge(variant: Hashable) -> Course:
            try:
                return self.under(variant, refused)
            except Unreadable as error:  # a line without a name, which has no one doer here
                raise illegal("turn", error.reason) from None

        house = self._house
        return find_disputes(house, attempt(judge, house.variant), judge, Course.gist, house.rules)

    def under(self, variant: Hashable, more: Sequence[Entry] = ()) -> Course:
        """The game under other house rules, with more entries that are not kept."""
        course = self._under(variant)
        if more:
            twin = copy(self)
            course = replace(course, game=deepcopy(course.game), facts=[])
            twin._courses, twin._entries = {self._house.variant: course}, []
            for entry in more:
                course.take(twin.with_seat(entry) if isinstance(entry, Move) else entry)
        return course

    def _under(self, variant: Hashable) -> Course:
        if variant != self._house.variant and not self.game.rules_steer_play:
            (game := copy(self.game)).variant = variant
            return replace(self.course, game=game)
        if variant not in self._courses:
            self._courses[variant] = Course(self._start(variant))
        course = self._courses[variant]
        while course.taken < len(self._entries):
            course.take(self._entries[course.taken])
        return course

    def _start(self, variant: Hashable) -> AnyGame:
        headers = self.begin.headers
        if self.begin.is_only_a_result:
            return _NoPlay(self._seats, variant)
        try:
            return cast(AnyGame, self.kind.start(self._seats, headers, variant))
        except Illegal as refusal:
            line = headers.line_of.get(refusal.code, headers.line_of[PLAYERS])
            raise refusal.at(None, line=line) from None
