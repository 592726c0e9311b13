"""What calamine does not tell of a workbook, read from its XML.

calamine gives an error, and a formula that was never computed, as an empty cell or a 0. It also
lays each sheet out in full, and a few bytes can ask for billions of cells, so the size is found
here before calamine sees the file.
"""

import codecs
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from tavern_cli.core import limits
from tavern_cli.core.clock import check_deadline
from tavern_cli.core.refusals import Unreadable
from .workbooks import TOO_LARGE

_MOST_CELLS = 2_000_000
_WITH_PICTURES = 5 * limits.FILE_BYTES
# A part is known by what it holds, for calamine follows a link to any name.
_HOLDS_CELLS = re.compile(
    rb"sheetData|[<:](?:sst|styleSheet|workbook|Relationships|document-content)\b"
)
_ERROR = re.compile(r"#[A-Z/0]+[!?]?|Err:[0-9]+")
_POSITION = re.compile(rb"""\s(?:r|table:number-(?:rows|columns)-repeated)=["']\w*["']""")
_CURRENCY = re.compile(r"\[\$([^-\]]+)|(?<!\[)([$£¥\u20a0-\u20c0])")  # in a number format
_UNCOMPUTED = "a formula with no computed value; open the workbook in a spreadsheet, and save it"

_Parts = list[tuple[str, Element]]
Place = tuple[int, int]
"""A row and a column, both counted from 1."""


@dataclass
class SheetFacts:
    """One sheet's size, and the cells and rows that need care.

    `faults` says what each cell holds that has no value. `merged` has the last row of each cell
    that spans several. `where` is the part that holds the sheet, and its number there.
    """

    rows: int = 0
    columns: int = 0
    letters: int = 0
    faults: dict[Place, str] = field(default_factory=dict)
    hidden_rows: list[range] = field(default_factory=list)
    merged: dict[Place, int] = field(default_factory=dict)
    currencies: dict[Place, str] = field(default_factory=dict)
    where: tuple[str, int] = field(default=("", 0), compare=False)
    is_too_large: bool = False


class _Book(NamedTuple):
    """What a workbook's sheets share: the length of each word, and the currency of each style."""

    words: Sequence[int]
    currencies: Mapping[str, str]
    recalculates: bool


def within_limits(data: bytes) -> tuple[bytes, dict[str, SheetFacts]]:
    """A workbook that calamine may open, and the facts of its sheets.

    A sheet that spans too much has its cells drawn together, which is enough to show whether it
    has the table, so that a far-off cell on another sheet is no matter.
    """
    with ZipFile(io.BytesIO(data)) as archive:
        if _fit(facts := read_facts(archive)):
            return data, facts
        share = _MOST_CELLS / len(facts)
        large = {name: s.where for name, s in facts.items() if s.rows * s.columns > share}
        with ZipFile(saved := io.BytesIO(), "w") as copy:
            for part in archive.namelist():
                pieces = re.split(rb"(?=<table:table[\s>])", archive.read(part))
                for number in (n for name, n in large.values() if name == part.lower()):
                    pieces[number] = _POSITION.sub(b"", pieces[number])
                copy.writestr(part, b"".join(pieces))
            facts = read_facts(copy)
    if not _fit(facts):
        raise Unreadable(TOO_LARGE, "limit")
    return saved.getvalue(), facts | {n: replace(facts[n], is_too_large=True) for n in large}


def _fit(sheets: Mapping[str, SheetFacts]) -> bool:
    cells = sum(facts.rows * facts.columns for facts in sheets.values())
    return cells <= _MOST_CELLS and sum(f.letters for f in sheets.values()) <= limits.FILE_BYTES


def read_facts(archive: ZipFile) -> dict[str, SheetFacts]:
    """The facts of each sheet, by its name."""
    parts = _parsed_parts(archive)
    roots = [root for _, root in parts]
    book = _Book(
        [len("".join(item.itertext())) for item in _all(roots, "si")],
        _currencies(roots),
        any(_flag(each, "fullCalcOnLoad") for each in _all(roots, "calcPr")),
    )
    sheets = ((name, root) for name, root in parts if root.find(".//{*}sheetData") is not None)
    by_part = {name: _facts(root, book, (name, 0)) for name, root in sheets}
    by_name = [
        (_attribute(sheet, "name"), _facts(sheet, book, (name, number)))
        for name, root in parts
        for number, sheet in enumerate(root.iterfind(".//{*}spreadsheet//{*}table"), 1)
    ]
    if len(dict(by_name)) < len(by_name):
        raise ValueError("two sheets have one name, so one would not be measured")
    return dict(by_name) | _by_sheet_name(by_part, parts)


def _currencies(roots: Sequence[Element]) -> dict[str, str]:
    """The currency in which each style of an .xlsx file shows a number, if in any."""
    by_format = {
        each.get("numFmtId"): found[1] or found[2]
        for each in _all(roots, "numFmt")
        if (found := _CURRENCY.search(each.get("formatCode", "")))
    }
    styles = (style for styles in _all(roots, "cellXfs") for style in styles)
    return {str(n): by_format.get(style.get("numFmtId"), "") for n, style in enumerate(styles)}


def _parsed_parts(archive: ZipFile) -> _Parts:
    too_large = Unreadable("Unpacked, the workbook is larger than the limit of 10 MiB.", "limit")
    if sum(part.file_size for part in archive.infolist()) > _WITH_PICTURES:
        raise too_large
    # Reading a part also refuses a size that was a lie.
    unpacked = ((part.filename.lower(), archive.read(part)) for part in archive.infolist())
    texts = [(name, data) for name, data in unpacked if _HOLDS_CELLS.search(data)]
    texts = [(name, data) for name, data in texts if not name.endswith(".bin")]  # a macro
    if sum(len(data) for _, data in texts) > limits.FILE_BYTES:
        raise too_large
    return [(name, fromstring(xml.removeprefix(codecs.BOM_UTF8).lstrip())) for name, xml in texts]


def _by_sheet_name(by_part: dict[str, SheetFacts], parts: _Parts) -> dict[str, SheetFacts]:
    """An .xlsx file links each sheet's name to its part."""
    links = [root for name, root in parts if re.search(r"workbook[^/]*\.rels$", name)]
    targets = {to.get("Id"): to.get("Target", "").lower() for to in _all(links, "Relationship")}
    named = {}
    for sheet in _all([root for _, root in parts], "sheet"):
        target = targets.get(_attribute(sheet, "id"), "")
        if facts := by_part.get(target.lstrip("/")) or by_part.get(f"xl/{target}"):
            named[_attribute(sheet, "name")] = facts
    return named


def _facts(sheet: Element, book: _Book, where: tuple[str, int]) -> SheetFacts:
    """Walk a sheet of either format: .xlsx numbers its rows and cells, and .ods repeats them."""
    facts, row, rows, column = SheetFacts(where=where), 0, 1, 0
    for element in sheet.iter():
        tag = element.tag.rpartition("}")[2]
        if tag in ("row", "table-row"):
            check_deadline()
            row, column = _number(element, "r", row + rows), 0
            rows = _number(element, "number-rows-repeated", 1)
            if _flag(element, "hidden") or _attribute(element, "visibility") not in ("", "visible"):
                facts.hidden_rows.append(range(row, row + rows))
        elif tag in ("c", "table-cell", "covered-table-cell"):
            row, first = _place(element.get("r", "")) or (row, column + 1)
            columns = _number(element, "number-columns-repeated", 1)
            column = first + columns - 1
            if len(element) or re.search("value|formula", " ".join(element.attrib)):
                facts.rows = max(facts.rows, row + rows - 1)
                facts.columns = max(facts.columns, column)
                facts.letters += _length(element, book.words) * rows * columns
                if fault := _fault(element, book.recalculates):
                    # Repeats past the limit are cut short, for the workbook is then refused.
                    wide = range(first, min(column, _MOST_CELLS - len(facts.faults)) + 1)
                    facts.faults |= {(row, each): fault for each in wide}
                styled = book.currencies.get(element.get("s", ""))
                if unit := styled or _attribute(element, "currency"):
                    facts.currencies[row, first] = unit
                if (spanned := _number(element, "number-rows-spanned", 1)) > 1:
                    facts.merged[row, first] = row + spanned - 1
        elif tag == "mergeCell":
            corner, _, far_corner = element.get("ref", "").partition(":")
            if (start := _place(corner)) and (end := _place(far_corner)):
                facts.merged[start] = end[0]
    return facts


def _length(cell: Element, shared: Sequence[int]) -> int:
    text = "".join(cell.itertext())
    length = shared[int(text)] if cell.get("t") == "s" and text.strip() else len(text)
    return length + sum(_number(space, "c", 1) for space in cell.iterfind(".//{*}s"))


def _fault(cell: Element, recalculates: bool) -> str:
    """What a cell holds in place of a value, if anything."""
    value = cell.findtext("{*}v") or cell.findtext("{*}p") or ""
    has_formula = cell.find("{*}f") is not None or _attribute(cell, "formula")
    is_marked = cell.get("t") == "e" or "error" in cell.attrib.values()
    if is_marked or (has_formula and _ERROR.fullmatch(value)):
        return f"the error {value[:20]}".strip()
    # A library that computes nothing saves no value, or a 0 and a request to calculate on opening.
    is_empty_text = cell.get("t") == "str" or _attribute(cell, "value-type")
    is_missing = value in ("", "0") if recalculates else not (value or is_empty_text)
    return _UNCOMPUTED if has_formula and is_missing else ""


def _place(address: str) -> Place | None:
    if not (named := re.fullmatch("([A-Za-z]{1,9})([0-9]+)", address)):
        return None
    return int(named[2]), reduce(lambda n, letter: 26 * n + int(letter, 36) - 9, named[1], 0)


def address_of(row: int, column: int) -> str:
    """
    >>> address_of(3, 28)
    'AB3'
    """
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row}"


def _all(roots: Sequence[Element], tag: str) -> Iterator[Element]:
    return (element for root in roots for element in root.iterfind(f".//{{*}}{tag}"))


def _attribute(element: Element, name: str) -> str:
    """In whatever namespace; empty if there is none."""
    return next((v for key, v in element.attrib.items() if key.rpartition("}")[2] == name), "")


def _number(element: Element, name: str, default: int) -> int:
    return abs(int(_attribute(element, name) or default))


def _flag(element: Element, name: str) -> bool:
    return element.get(name) in ("1", "true")
