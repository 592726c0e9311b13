"""Values as spreadsheets write them: `7.0`, `7,00`, `1 234`, `1,234.00`, `1E+06`, `€7`, `(4)`."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction

from tavern_cli.core.prose import quoted
from tavern_cli.core.refusals import Unreadable
from .words import normalise, straighten

_LONGEST = 200
# Currencies that are written in letters. Any other is a sign, or a code of three capitals.
_IN_LETTERS = r"(?i:kr|zł|kč|ft|lei|fr|rs|rp|rm|руб|грн|лв|coins?)\.?|[円元원]|[A-Z]{3}"
_CURRENCY = re.compile(rf"(?<![^\W\d])(?:[A-Z]{{0,3}}¤|{_IN_LETTERS})(?![^\W\d])")
_TRUE = "wahr vrai verdadero verdadeiro vero cert waar sant sand sann tosi prawda pravda igaz"
_FALSE = "falsch faux falso fals onwaar falskt falsk usann epätosi fałsz nepravda hamis"
TRUTHS = dict.fromkeys(normalise(f"{_TRUE} adevărat doğru истина αληθες").split(), True)
TRUTHS |= dict.fromkeys(normalise(f"{_FALSE} yanlış YANLIŞ ложь ψευδες").split(), False)
"""The words in which spreadsheets of other languages save true and false."""


def is_number(cell: str) -> bool:
    return bool(_readings(cell))


def currency_of(cell: str) -> str:
    return _without_currency(cell)[1]


def decimal_mark(cells: Iterable[str], separator: str) -> str | None:
    """The table's decimal mark, if any of its numbers gives it away."""
    cells = list(cells)
    marks = {next(iter(found)) for cell in cells if len(found := _readings(cell)) == 1}
    if not marks and separator == "," and any("," in cell for cell in cells):
        return "."  # where the comma is the decimal mark, spreadsheets separate by semicolons
    return marks.pop() if len(marks) == 1 else None


def read_number(cell: str, what: str, mark: str | None, dash_is_zero: bool = False) -> Fraction:
    """Read a number; `mark` decides one that can be read in two ways, such as 1.000."""
    if dash_is_zero and normalise(cell) == "-":
        return Fraction(0)
    readings = _readings(cell)
    if not readings:
        raise Unreadable(f"{what} must be a number, not {quoted(cell)}.")
    if len(set(readings.values())) == 1:
        return readings.popitem()[1]
    if mark is None:
        small, large = sorted(readings.values(), key=abs)
        why = f"{what} has {quoted(cell)}, which may be {float(small):g} or {large}"
        raise Unreadable(f"{why}; write it without the separator.")
    return readings[mark]


def _readings(cell: str) -> dict[str, Fraction]:
    """The cell's value under each decimal mark that makes sense of it."""
    text = _without_currency(cell)[0] if len(cell) < _LONGEST else ""
    readings = {}
    for mark, group in (".,", ",."):
        # Digits are grouped in threes or, in India, in twos before the last three.
        in_threes = rf"[1-9][0-9]{{0,2}}(?:[{group} '][0-9]{{3}})+"
        in_twos = rf"[1-9][0-9]?(?:[{group}][0-9]{{2}})+[{group}][0-9]{{3}}"
        match = re.fullmatch(
            rf"([-+]?)([0-9]+|(?:{in_threes}|{in_twos})(?!.*e)|(?=[{mark}][0-9]))"
            rf"(?:[{mark}]([0-9]*))?(e[-+]?[0-9]{{1,2}})?",
            text,
        )
        if match:
            sign, whole, part, exponent = match.groups("")
            digits = re.sub("[^0-9]", "", whole)
            readings[mark] = Fraction(f"{sign}0{digits}.{part}0{exponent}")
    return readings


def _without_currency(cell: str) -> tuple[str, str]:
    """The plain number and its currency. Accounts write 0 as a dash, and -4 as (4) or 4-."""
    text, currency = straighten(cell), ""
    signs_alike = "".join("¤" if unicodedata.category(c) == "Sc" else c for c in text)
    if found := _CURRENCY.search(signs_alike):
        before, after = text[: found.start()], text[found.end() :]
        if not (re.search("[0-9]", before) and re.search("[0-9]", after)):
            text, currency = before.rstrip() + after.lstrip(), text[found.start() : found.end()]
    text = normalise(text).strip("' ")
    if negative := re.fullmatch(r"\( ?(.+?) ?\)|(.*[0-9])-", text):
        return f"-{negative[1] or negative[2]}", currency
    return "0" if text == "-" and currency else re.sub(r"(?<=[0-9])[.,]--?$", "", text), currency
