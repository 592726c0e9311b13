"""The grammar of the lines that are no move: results, debts, and who comes and goes.

Every word is used or checked. Each reader gives no entries for a line that is not of its kind, and
refuses one that is of its kind and will not do.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from tavern_cli.core import limits
from tavern_cli.core.game import Seats
from tavern_cli.core.prose import listed, quoted
from tavern_cli.core.reading.numbers import read_coins, whole_number
from tavern_cli.core.reading.units import UNIT, check_one_unit, without_units
from tavern_cli.core.reading.words import normalise, straighten
from tavern_cli.core.refusals import Unreadable
from .entries import Abandoned, Claim, Debt, Entry, Joins, Leaves, Settled
from .lines import Line, starts
from .newcomers import check_only_names
from .people import People
from .verbs import tenses

_FORMS = {
    "owes": "Ann owes Bob 3",
    "lends": "Bob lends Ann 3",
    "borrows": "Ann borrows 3 from Bob",
    "pays": "Ann pays Bob 3",
    "joins": "Dev joins after Ann",
    "leaves": "Cat leaves",
}
_SAME = {verb: verb for verb in _FORMS} | {"repays": "pays", "loans": "lends", "rejoins": "joins"}
_VERB_OF = {spelling: verb for same, verb in _SAME.items() for spelling in tenses(same)}
VERBS = {*_VERB_OF, *tenses("wins"), "settled", "abandoned"}
_ALONE = re.compile(r"(?:all )?settled(?: up)?( tonight)?|(abandoned|the table abandons the game)")
_MOST_WORDS = 60
_COINS = rf"(?P<coins>[-+]?(?:[$€£¥₹] ?)?[0-9](?:[,.]?[0-9])*+(?: ?(?:{UNIT}))?)"
_OTHER = rf"(?P<other>.{{1,{limits.NAME_LENGTH}}}?)"
_BACK, _REMARK = "(?P<back> back)?", r"(?:,? for (?P<remark>.+))?"
_DEBTS = [
    re.compile(rf"(?i){_COINS}{_BACK} (?P<way>to|from) {_OTHER}{_REMARK}"),
    re.compile(rf"(?i){_OTHER}{_BACK} {_COINS}(?P<way>)(?: back)?{_REMARK}"),
]
_CLAUSES = re.compile(r"(?i)[,;+&/(]|[.:] | - | (?:and|plus|then|but|while) ")
_NUMBER = r"(?:[0-9]+|one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty)"
_PRICE = re.compile(rf"[$€£¥₹] ?[0-9]|\b{_NUMBER} ?(?:{UNIT}|for|to|from|more|each|apiece)(?!\w)")
_LIKEWISE = {"also", "does", "likewise", "same", "so", "too"}
_DEED = re.compile(r"(?:already |now )?(?:(?:re)?pa(?:id|ys)|settled)(?: it| back| up)*|.+ joins?")
_WINS = re.compile(r"(?i)(.+?):? (?:wins?|won)(?: the (?:game|pot))?")
_FIGURE = re.compile(
    rf"(?i)(.+?)(?: ?[:=] ?| |(?=[-+]))([-+]?) ?((?:[$€£¥₹] ?)?[0-9][0-9,]*+(?: ?(?:{UNIT}))?)"
)
_BETWEEN = re.compile(r"[;，、]|,(?![0-9]{3}\b)|(?<=[0-9]) and (?=\D)")


def read_note(line: Line, people: People, game_verbs: Sequence[str] = ()) -> list[Entry]:
    """A debt, a change of seats, or a word of the whole table."""
    texts = [" ".join(text.removesuffix(".").split()) for text in starts(line.text)]
    if alone := _ALONE.fullmatch(normalise(texts[-1])):
        return [Abandoned(line) if alone[2] else Settled(line, tonight=bool(alone[1]))]
    if len(texts) > 1 and texts[-2] == f"@{texts[-1]}":
        texts.pop()  # a newcomer keeps the mark
    # A name may hold such a verb, so the first that follows a whole name is meant.
    readings = [
        (" ".join(words[:at]).rstrip(":"), _VERB_OF[word.lower()], " ".join(words[at + 1 :]))
        for words in map(str.split, texts)
        for at, word in enumerate(words[:_MOST_WORDS])
        if at and word.lower() in _VERB_OF
    ]
    if not readings:
        return []
    who, verb, rest = next((each for each in readings if people.whole(each[0])), readings[-1])
    if verb not in ("joins", "leaves"):
        return [_debt(line, people.known(who), verb, rest, people)]
    rest = re.sub(r"(?i)^the (?:table|game)\b ?", "", rest)
    if verb == "leaves" and not rest:
        return [Leaves(line, name) for name in people.all_known(who)]
    if verb == "leaves" or (rest and not rest.lower().startswith("after ")):
        raise Unreadable(f"Write it as in '{_FORMS[verb]}'.")
    names = people.listed_in(who)
    if not all(map(people.whole, names)):
        check_only_names(who, {*VERBS, *game_verbs})
    if len(names) > 1 and "," in who and re.search(r"(?i)joins\b", line.text):
        raise Unreadable("'joins' is for one name alone. For several, write 'Dev and Eve join'.")
    after = people.known(rest[len("after ") :]) if rest else ""
    return [Joins(line, name, after and before) for before, name in pairwise([after, *names])]


def _debt(line: Line, name: str, verb: str, rest: str, people: People) -> Debt:
    rest = re.sub("(?i)^back ", "", rest) if verb == "pays" else rest
    found = next(filter(None, (form.fullmatch(straighten(rest)) for form in _DEBTS)), None)
    is_the_wrong_way = found and (found["way"].lower() == "from") != (verb == "borrows")
    if not found or is_the_wrong_way or people.whole(f"{found['other']} {found['coins']}"):
        raise Unreadable(f"Write it as in '{_FORMS[verb]}'.")
    other, (figure, unit) = people.known(found["other"]), without_units(found["coins"])
    if other == name:
        raise Unreadable(f"That needs two people, and names {name} twice.")
    if _may_hold_more(remark := found["remark"] or "", people):
        why = f"{quoted(remark)} may hold another debt or payment. Give that a line of its own, or"
        raise Unreadable(f"{why} if it is only a remark, put a # before it.")
    debtor, creditor = (other, name) if verb == "lends" else (name, other)
    return Debt(line, verb, debtor, creditor, read_coins(figure, "The amount"), remark, unit=unit)


def _may_hold_more(remark: str, people: People) -> bool:
    """`2 beers` and `Cat's drink` are only remarks, but `ale and 2 for stew` is not."""
    for place, clause in enumerate(_CLAUSES.split(normalise(remark))):
        words = clause.strip(" ).").split()[:_MOST_WORDS]
        named = [word for word in words if people.is_a_word_of_a_name(word)]
        numbers = [word for word in words if re.fullmatch(f"[-+x]?{_NUMBER}", word)]
        is_a_sentence = VERBS.intersection(words) and (numbers or (place and named))
        ends_in_a_sum = numbers and words[-1] == numbers[-1] and (place or named)
        goes_on = words[:1] == named[:1] and words[1:2] in (["for"], ["a"], ["another"])
        is_likewise = named and (goes_on or _LIKEWISE & {*words})
        is_a_deed = place and (is_likewise or _DEED.fullmatch(" ".join(words)))
        if _PRICE.search(clause) or is_a_sentence or ends_in_a_sum or is_a_deed:
            return True
    return False


def read_claim(line: Line, people: People, seats: Seats) -> list[Entry]:
    """`Bob wins`, or `result: Ann +5, Bob -5`."""
    if line.key == "result":
        return [_result(line, people, seats)]
    said = [found[1] for text in starts(line.text) if (found := _WINS.fullmatch(text.rstrip(".")))]
    if not said:
        return []
    who = next(filter(people.whole, said), said[-1])
    side = normalise(who).removeprefix("the ")
    if seats.dealer and side in ("crew", "dealer") and not people.find(who, seats.everyone):
        return [Claim(line, seats.players if side == "crew" else (seats.dealer,))]
    winners = people.all_known(who, seats.everyone)
    return [Claim(line, tuple(seat for seat in seats.everyone if seat in winners))]


def _result(line: Line, people: People, seats: Seats) -> Claim:
    net, units = dict[str, int](), []
    pieces = _BETWEEN.split(" ".join(straighten(line.value).removesuffix(".").split()))
    for piece in filter(None, map(str.strip, pieces)):
        if len(piece) > 2 * limits.NAME_LENGTH or not (found := _FIGURE.fullmatch(piece)):
            why = f"{quoted(piece)} is not a name and its coins, as in 'Ann +5, Bob -5'."
            raise Unreadable(why)
        if (name := people.known(found[1], seats.everyone)) in net:
            raise Unreadable(f"The result names {name} twice.")
        figure, unit = without_units(found[3])
        coins = whole_number(figure, f"{name}'s result", 0, limits.COINS)
        net[name] = -coins if found[2] == "-" else coins
        units.append(unit)
    if not net:
        raise Unreadable("A result gives each person's coins, as in 'result: Ann +5, Bob -5'.")
    return Claim(line, net=net, unit=check_one_unit(units))


def write_note(entry: Entry) -> str:
    """The plain form of any entry but a move."""
    unit = f" {entry.unit}".rstrip()
    match entry:
        case Claim(_, winners, None):
            return f"{listed(winners)} {'win' if len(winners) > 1 else 'wins'}"
        case Claim(_, _, net) if net:
            return "result: " + ", ".join(f"{name} {coins:+}{unit}" for name, coins in net.items())
        case Debt(_, verb, debtor, creditor, coins, remark):
            said = {
                "lends": f"{creditor} lends {debtor} {coins}{unit}",
                "borrows": f"{debtor} borrows {coins}{unit} from {creditor}",
            }.get(verb, f"{debtor} {verb} {creditor} {coins}{unit}")
            return f"{said} for {remark}" if remark else said
        case Settled(_, tonight):
            return "settled tonight" if tonight else "settled"
        case Joins(_, name, after):
            return f"{name} joins after {after}" if after else f"{name} joins"
        case Leaves(_, name):
            return f"{name} leaves"
    return "abandoned"
