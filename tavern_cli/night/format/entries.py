"""The lines of a night that are no move in a game: debts, payments, and who comes and goes."""

import re
from typing import NamedTuple

from tavern_cli.core.reading.numbers import read_coins
from tavern_cli.core.reading.words import normalise, straighten
from tavern_cli.core.refusals import Unreadable, reading_line
from tavern_cli.night.format.lines import Line, read_name, without_chat_marks
from tavern_cli.night.format.people import Roster, known_person
from tavern_cli.night.format.spellings import tenses

SETTLED = "settled"
FORMS = {
    "owes": "Ann owes Bob 3",
    "lends": "Bob lends Ann 3",
    "borrows": "Ann borrows 3 from Bob",
    "pays": "Ann pays Bob 3",
    "joins": "Dev joins after Ann",
    "leaves": "Cat leaves",
}
_VERB_OF = {spelling: verb for verb in FORMS for spelling in tenses(verb)}
_MOST_WORDS = 60
_COINS = r"(?P<coins>[-+]?[0-9][0-9,.]*)(?: ?(?:coins?|cp))?"
_PURPOSE = r"(?:,? (?P<purpose>for .+))?"
_DEBTS = [
    re.compile(rf"(?i){_COINS} (?:to|from) (?P<other>.+?){_PURPOSE}"),
    re.compile(rf"(?i)(?P<other>.+?) {_COINS}{_PURPOSE}"),
]


class Debt(NamedTuple):
    """`debtor` owes `creditor` more or, in a payment, has handed coins over and owes less."""

    line: int
    debtor: str
    creditor: str
    coins: int
    is_payment: bool = False
    has_purpose: bool = False


class Settled(NamedTuple):
    """Everybody has squared up."""

    line: int


class Joins(NamedTuple):
    """Somebody takes a seat: the last, or the one `after` another's."""

    line: int
    name: str
    after: str | None


class Leaves(NamedTuple):
    """Somebody gives up their seat."""

    line: int
    name: str


Entry = Debt | Settled | Joins | Leaves


def read_entry(line: Line, roster: Roster) -> Entry | None:
    """None if the line has none of these verbs, and a refusal if it has one and will not do."""
    words = line.text.split()[:_MOST_WORDS]
    if not any(w.lower().rstrip(".:") in _VERB_OF or SETTLED in w.lower() for w in words):
        return None
    refusal = None
    for text in without_chat_marks(line.text):
        try:
            with reading_line(line.number):
                if entry := _read(line.number, text.removesuffix(".").split(), roster):
                    return entry
        except Unreadable as error:
            refusal = error
    if refusal:
        raise refusal
    return None


def _read(number: int, words: list[str], roster: Roster) -> Entry | None:
    if normalise(" ".join(words)) in (SETTLED, f"all {SETTLED}", f"{SETTLED} up"):
        return Settled(number)
    places = [at for at, word in enumerate(words[:_MOST_WORDS]) if at and word.lower() in _VERB_OF]
    # A name may hold such a word, so the first that follows a whole name is the verb.
    named = [at for at in places if normalise(" ".join(words[:at])).rstrip(":") in roster]
    for at in named[:1] or places[-1:]:
        who, verb = " ".join(words[:at]).rstrip(":"), _VERB_OF[words[at].lower()]
        rest = " ".join(words[at + 1 :])
        if verb not in ("joins", "leaves"):
            return _debt(number, known_person(who, roster), verb, rest, roster)
        rest = re.sub(r"(?i)^the (?:table|game)\b ?", "", rest)
        if verb == "leaves" and not rest:
            return Leaves(number, known_person(who, roster))
        if verb == "joins" and (not rest or rest.lower().startswith("after ")):
            if without_chat_marks(who)[-1] != who and not who.startswith("@"):
                return None  # it is read again without its time or bullet
            after = known_person(rest[len("after ") :], roster) if rest else None
            return Joins(number, _newcomer(who, roster), after)
        raise Unreadable(f"Write it as in '{FORMS[verb]}'.")
    return None


def _newcomer(written: str, roster: Roster) -> str:
    if re.search("[,，、]", written) or " and " in written.lower():
        raise Unreadable("One person joins on each line.")
    return roster.get(normalise(written)) or read_name(written)


def _debt(number: int, name: str, verb: str, rest: str, roster: Roster) -> Debt:
    found = next(filter(None, (form.fullmatch(straighten(rest)) for form in _DEBTS)), None)
    way = re.search(r"(?i)^\S+(?: coins?| cp)? (to|from) ", rest)
    if not found or bool(way and way[1].lower() == "from") != (verb == "borrows"):
        raise Unreadable(f"Write it as in '{FORMS[verb]}'.")
    other, coins = known_person(found["other"], roster), read_coins(found["coins"], "The amount")
    if other == name:
        raise Unreadable(f"That needs two people, and names {name} twice.")
    debtor, creditor = (other, name) if verb == "lends" else (name, other)
    return Debt(number, debtor, creditor, coins, verb == "pays", bool(found["purpose"]))
