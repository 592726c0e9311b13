"""`People`: everybody whom a night has seated, and who is meant by a name as it is written."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from tavern_cli.core.clock import note
from tavern_cli.core.prose import listed, quoted
from tavern_cli.core.reading.seats import Names, check_name, has_and, split_at_and
from tavern_cli.core.reading.words import DIRECTION_MARKS, INVISIBLE, normalise, unknown
from tavern_cli.core.refusals import Unreadable

_NO_DIRECTIONS = str.maketrans("", "", DIRECTION_MARKS)
_LIKE_A_LINE = re.compile(
    r"(?:note|date|players)(?: ?:.*)?|(?:game|dealer|rule|ante|stake|pot|purse|carry|dice) ?:.+"
    r"|(?:ante|stake|purse) \W?[0-9].*|etc"
)
_OF_ANOTHER = re.compile(r"(.+) (?:deals|wins|(?:owes|lends|pays) .+)")
_WHEN = re.compile(r"^(?:(?:then|later|now) )+|(?: (?:then|later|now))+$")
_MOST_COMPARED = 100  # of the latest names


class People:
    """The `names` in order, as first spelt. A name is the same in any case, with a stop or none."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.lengths = [1]
        """The numbers of words that a name has, from the most."""
        self._whole: dict[str, str] = {}
        self._by_word: dict[str, list[str]] = defaultdict(list)

    def whole(self, written: str) -> str | None:
        said = _spelling(written)
        spellings = said, said.rstrip(":,."), said.removeprefix("@").rstrip(":,.")
        return next(filter(None, map(self._whole.get, spellings)), None)

    def find(self, written: str, among: Collection[str] | None = None) -> str | None:
        """By the whole name, or by one word of it. A word that two names have is refused."""
        word = _spelling(written).removeprefix("@").rstrip(":,.")
        found = [name] if (name := self.whole(written)) else self._by_word.get(word, [])
        found = [name for name in found if among is None or name in among]
        if len(found) > 1:
            raise Unreadable(f"{quoted(written)} could be {listed(found[:9], 'or')}; write which.")
        return found[0] if found else None

    def is_a_word_of_a_name(self, word: str) -> bool:
        return bool(self._by_word.get(word))

    def known(self, written: str, among: Collection[str] | None = None) -> str:
        if name := self.find(written, among):
            return name
        near = self.names[-_MOST_COMPARED:] if among is None else among
        raise unknown(written, "at this table", near)

    def all_known(self, written: str, among: Collection[str] | None = None) -> list[str]:
        """One name, or a list of them."""
        pieces = re.split("[,;]", written)
        parts = (part for p in pieces for part in ([p] if self.whole(p) else split_at_and(p)))
        found = [self.known(part, among) for part in parts]
        if len(set(found)) < len(found) or not found:
            raise Unreadable(f"{quoted(written)} must name each person once.")
        return found

    def listed_in(self, text: str, beside: Sequence[str] = ()) -> tuple[str, ...]:
        """Those in a line that may bring people in. It is read with the names `beside` it.

        One word of a known name is that person, unless the line has both.
        """
        *pieces, last = [*filter(None, map(_read_name, re.split("[,;，、]", text)))] or [""]
        if not self.whole(last) and not last.endswith(".."):
            last = last.removesuffix(".")
        pieces += [last] if self.whole(last) else split_at_and(last)
        pieces = [piece if self.whole(piece) else _WHEN.sub("", piece) for piece in pieces]
        wholes = {self.whole(piece) for piece in pieces}
        names = []
        for piece in pieces:
            longer = [name for name in beside if _spelling(piece) in _words(name)]
            others = {*self._by_word.get(_spelling(piece).removeprefix("@"), ())} - wholes
            known = self.whole(piece) or self.find(piece, others)
            names.append(known or (longer[0] if len(longer) == 1 else piece))
        Names(names)
        return tuple(names)

    def seat(self, names: Sequence[str], line: int) -> tuple[str, ...]:
        """Bring in those who are new. One who may be a slip for another gets a note."""
        new = [name for name in names if not self.whole(name)]
        latest = self.names[-_MOST_COMPARED:] if new else []
        earlier = [name for name in latest if name not in names]
        for name in new:
            is_a_deed = (said := _OF_ANOTHER.fullmatch(name)) and said[1] in names
            if _LIKE_A_LINE.fullmatch(spelling := _spelling(name)) or is_a_deed or not spelling:
                why = f"{quoted(name)} would be misread as a name."
                raise Unreadable(f"{why} Use another, or if it is none, give it a line of its own.")
            if has_and(name):
                note(f"{quoted(name)} is read as one name. For several, put commas between them.")
            for near in (other for other in earlier if _are_near(spelling, _spelling(other))):
                note(f"Line {line}: {quoted(name)} and {quoted(near)} are read as two people.")
            self.names.append(self._whole.setdefault(spelling, name))
            self.lengths = sorted({*self.lengths, len(spelling.split())}, reverse=True)
            for word in _words(name):
                self._by_word[word].append(name)
        return tuple(self.whole(name) or name for name in names)

    def keep(self, count: int) -> None:
        """Forget all but the first so many."""
        while len(self.names) > count:
            self._whole.pop(_spelling(name := self.names.pop()), None)
            for word in _words(name):
                self._by_word[word].pop()


def _spelling(name: str) -> str:
    return normalise(name).rstrip(".")


def _words(name: str) -> set[str]:
    """Those by which a person may be called. A team such as `Salt and Pepper` has none."""
    return set() if has_and(name) else {word.rstrip(".") for word in _spelling(name).split()}


def _read_name(text: str) -> str:
    return check_name(" ".join(text.translate(_NO_DIRECTIONS).strip().strip(INVISIBLE).split()))


def _are_near(one: str, other: str) -> bool:
    """Whether they differ by one letter, or only by punctuation."""
    if re.sub(r"[\W_]", "", one) == re.sub(r"[\W_]", "", other) != "":
        return True
    shorter, longer = sorted((one, other), key=len)
    if len(longer) < 3 or len(longer) - len(shorter) > 1:
        return False
    at = next((i for i, c in enumerate(shorter) if c != longer[i]), len(shorter))
    return longer[at].isalpha() and shorter[at + (len(one) == len(other)) :] == longer[at + 1 :]
