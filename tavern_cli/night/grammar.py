"""`Grammar`: the one way from a line that is no header to its entries, and back.

    line   = lead* (deeds | claim | note) "."? comment?
    deeds  = deed (("and" | ";") deed)* aside?
    deed   = person? verb rest

A person is a whole name, or else one word of one. Each verb reads all of its rest. `notes.py` has
the claims and notes.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from tavern_cli.core.actions import Addressed
from tavern_cli.core.game import Seat, Seats
from tavern_cli.core.prose import agreeing, listed, whom
from tavern_cli.core.reading.units import without_units
from tavern_cli.core.reading.words import straighten, unknown, words
from tavern_cli.core.refusals import Unreadable, reading_line
from .entries import Entry, Move
from .headers import header_keys
from .kinds import AnyKind
from .lines import Line, starts
from .notes import read_claim, read_note, write_note
from .people import People
from .verbs import Verb, tenses

_BETWEEN_DEEDS = re.compile(r"(?i); |,? and ")
_MOST_DEEDS = 3


class Grammar:
    """Reads the lines of one game, among these seats. It changes nothing."""

    def __init__(self, kind: AnyKind, seats: Seats, people: People) -> None:
        self._kind, self._notation = kind, kind.notation
        self._seats, self._people = seats, people

    def read(self, line: Line) -> list[Entry]:
        """A line that has a verb of the game, and cannot be read, is refused for that."""
        with reading_line(line.number):
            refusals: list[Unreadable] = []
            for deeds, aside in self._readings(line):
                try:
                    if moves := self._deeds(line, deeds):
                        return [*moves[:-1], replace(moves[-1], aside=aside)]
                except Unreadable as error:
                    refusals.append(error)
            if refusals:
                raise refusals[0]
            verbs = [word for word in self._notation.phrases if word.endswith(("s", "ed"))]
            said = read_note(line, self._people, verbs) if line.key != "result" else []
            if said := said or read_claim(line, self._people, self._seats):
                return said
            raise self._diagnose(line)

    def read_own(self, line: Line, seat: Seat) -> Move:
        """One action of this seat, written without its name."""
        text = line.text if line.text.lower().startswith("say") else line.text.removesuffix(".")
        if found := self._notation.split(text):
            return self._move(line, seat, *found)
        if move := self._without_verb(line, seat, text):
            return move
        why = f"An action is one verb, without a name: {listed(self._notation.verbs, 'or')}."
        raise Unreadable(why, "unknown-word")

    def write(self, entry: Entry) -> str:
        if isinstance(entry, Move):
            return f"{entry.seat} {self._notation.write(entry.action)} {entry.unit}".rstrip()
        return write_note(entry)

    def _readings(self, line: Line) -> Iterator[tuple[list[str], Any]]:
        """The ways to cut a line into deeds, from the one that cuts least."""
        yield [line.text], None
        for start in starts(line.text):
            text, aside = " ".join(start.removesuffix(".").split()), None
            for each in self._notation.asides:
                if found := re.search(f"(?i){each.pattern}$", text):
                    text, aside = text[: found.start()], (each, found[1])
            if [text] != [line.text]:
                yield [text], aside
            if len(deeds := _BETWEEN_DEEDS.split(text, _MOST_DEEDS)) > 1:
                yield deeds, aside

    def _deeds(self, line: Line, deeds: list[str]) -> list[Move]:
        """A deed without a name goes on with the last."""
        moves: list[Move] = []
        for deed in deeds:
            if not (move := self._deed(line, deed, moves[-1].seat if moves else "")):
                return []
            moves.append(move)
        return moves

    def _deed(self, line: Line, text: str, last: Seat) -> Move | None:
        for seat, rest in self._subjects(text, last):
            if found := self._notation.split(rest):
                return self._move(line, seat, *found)
        for seat, rest in self._subjects(text, last) if "" in self._notation.phrases else ():
            if move := self._without_verb(line, seat, rest):
                return move
        return None

    def _subjects(self, text: str, last: Seat) -> Iterator[tuple[Seat, str]]:
        """Who may be acting, with the rest of the deed. The longest name is first."""
        parts, everyone = text.split(), self._seats.everyone
        for length in (n for n in self._people.lengths if n <= len(parts)):
            if (name := self._people.whole(" ".join(parts[:length]))) and name in everyone:
                yield name, " ".join(parts[length:])
        if len(parts) > 1 and (name := self._people.find(parts[0], everyone)):
            yield name, " ".join(parts[1:])
        yield last, text

    def _without_verb(self, line: Line, seat: Seat, text: str) -> Move | None:
        """A board game's move, which needs no verb."""
        try:
            meant = self._notation.phrases.get("")
            return self._move(line, seat, meant[0], straighten(text)) if meant else None
        except Unreadable:
            return None

    def _move(self, line: Line, seat: Seat, verb: Verb[Any], rest: str) -> Move:
        rest, unit = without_units(rest) if verb.takes_coins else (rest, "")
        try:
            action = verb.action(rest)
            if isinstance(action, Addressed) and (action.whom or not verb.secret):
                action = replace(action, whom=self._people.known(action.whom, self._seats.everyone))
        except Unreadable as error:
            # A long rest after an open verb is most often a hand or a line, under the wrong verb.
            if verb.secret or (self._notation.has_secrets and len(words(rest)) > 4):
                what = f"What {whom(seat) or 'somebody'} {agreeing(seat, verb.word)}"
                why = f"{what} cannot be read; write '{verb.usage}'."
                raise Unreadable(why, error.code, private=error.message) from None
            raise
        return Move(line, seat, action, unit=unit)

    def _diagnose(self, line: Line) -> Unreadable:
        text, notation = starts(line.text)[-1].removesuffix("."), self._notation
        parts, everyone = straighten(text).split() or [line.text], self._seats.everyone
        verbs = [at for at, part in enumerate(parts) if at and part.lower() in notation.phrases]
        seat, rest = next(self._subjects(text, ""))
        word = "".join(straighten(rest).split()[:1]).lower().rstrip(":.")
        if seat and not word:
            return Unreadable(f"Nothing says what {seat} does.")
        if seat and word in tenses("wins"):
            why = f"Write '{seat} wins' alone, below 'again' if it is another game. For the coins,"
            return Unreadable(f"{why} write 'result: Ann +5, Bob -5'.", "unknown-word")
        if seat and not (verbs and self._people.lengths[0] >= verbs[0]):
            refusal = unknown(word, "a verb of this game", notation.verbs)
        elif not verbs and line.key:
            return unknown(line.key, "a header of this game", header_keys(self._kind))
        elif len(parts) == 1:
            refusal = unknown(parts[0], "an event", ["abandoned"], "write a name and a verb")
        else:
            name = " ".join(parts[: verbs[0] if verbs else 1])
            refusal = unknown(name, "at this table", everyone)
        known = [*notation.verbs, *map(str.lower, everyone), "abandoned"]
        if verbs or not notation.has_secrets or get_close_matches(word[:40], known, 1, 0.7):
            return refusal
        # With no verb at all, what stands there may well be a secret.
        why = f"A line needs a name and then a verb: {listed(notation.verbs, 'or')}."
        return Unreadable(why, refusal.code)
