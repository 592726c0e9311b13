"""What calamine does not tell of a workbook, read from its XML.

calamine gives an error, and a formula that was never computed, as an empty cell or a 0. It also
lays each sheet out in full, and a few bytes can ask for billions of cells, so the size is found
here before calamine sees the file.
"""

import codecs
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from tavern_cli.core import limits
from tavern_cli.core.clock import keep_time
from tavern_cli.core.refusals import Unreadable

_MOST_CELLS = 2_000_000
_WITH_PICTURES = 5 * limits.FILE_BYTES
# A part is known by what it holds, for calamine follows a link to any name.
_HOLDS_CELLS = re.compile(rb"sheetData|[<:](?:sst|workbook|Relationships|document-content)\b")
_ERROR = re.compile(r"#[A-Z/0]+[!?]?|Err:[0-9]+")
_UNCOMPUTED = "a formula with no computed value; open the workbook in a spreadsheet, and save it"

Place = tuple[int, int]
"""A row and a column, both counted from 1."""


@dataclass
class SheetFacts:
    """One sheet's size, and the cells and rows that need care.

    `faults` says what each cell holds that has no value. `merged` has the last row of each cell
    that spans several.
    """

    rows: int = 0
    columns: int = 0
    letters: int = 0
    faults: dict[Place, str] = field(default_factory=dict)
    hidden_rows: list[range] = field(default_factory=list)
    merged: dict[Place, int] = field(default_factory=dict)


def read_facts(archive: ZipFile) -> dict[str, SheetFacts]:
    """The facts of each sheet, by its name. A workbook that is too large is refused."""
    parts = _parsed_parts(archive)
    roots = [root for _, root in parts]
    shared = [len("".join(item.itertext())) for item in _all(roots, "si")]
    recalculates = any(_flag(each, "fullCalcOnLoad") for each in _all(roots, "calcPr"))
    by_part = [
        (name, _facts(root, shared, recalculates))
        for name, root in parts
        if root.find(".//{*}sheetData") is not None
    ]
    by_name = [
        (_attribute(sheet, "name"), _facts(sheet, shared, recalculates))
        for book in _all(roots, "spreadsheet")
        for sheet in book.iterfind(".//{*}table")
    ]
    every = [facts for _, facts in (*by_part, *by_name)]
    cells = sum(facts.rows * facts.columns for facts in every)
    if cells > _MOST_CELLS or sum(facts.letters for facts in every) > limits.FILE_BYTES:
        why = f"The workbook spans more than the limit of {_MOST_CELLS:,} cells or 10 MiB of text."
        raise Unreadable(why, "limit")
    return dict(by_name) | _by_sheet_name(dict(by_part), parts)


def _parsed_parts(archive: ZipFile) -> list[tuple[str, Element]]:
    too_large = Unreadable("Unpacked, the workbook is larger than the limit of 10 MiB.", "limit")
    if sum(part.file_size for part in archive.infolist()) > _WITH_PICTURES:
        raise too_large
    # Reading a part also refuses a size that was a lie.
    unpacked = ((part.filename.lower(), archive.read(part)) for part in archive.infolist())
    texts = [(name, data) for name, data in unpacked if _HOLDS_CELLS.search(data)]
    if sum(len(data) for _, data in texts) > limits.FILE_BYTES:
        raise too_large
    return [(name, fromstring(xml.removeprefix(codecs.BOM_UTF8).lstrip())) for name, xml in texts]


def _by_sheet_name(
    by_part: Mapping[str, SheetFacts], parts: Sequence[tuple[str, Element]]
) -> dict[str, SheetFacts]:
    """An .xlsx file links each sheet's name to its part."""
    links = [root for name, root in parts if re.search(r"workbook[^/]*\.rels$", name)]
    targets = {
        link.get("Id"): link.get("Target", "").lower() for link in _all(links, "Relationship")
    }
    named = {}
    for sheet in _all([root for _, root in parts], "sheet"):
        target = targets.get(_attribute(sheet, "id"), "")
        if facts := by_part.get(target.lstrip("/")) or by_part.get(f"xl/{target}"):
            named[_attribute(sheet, "name")] = facts
    return named


def _facts(sheet: Element, shared: Sequence[int], recalculates: bool) -> SheetFacts:
    """Walk a sheet of either format: .xlsx numbers its rows and cells, and .ods repeats them."""
    facts, row, rows, column = SheetFacts(), 0, 1, 0
    for element in sheet.iter():
        tag = element.tag.rpartition("}")[2]
        if tag in ("row", "table-row"):
            keep_time()
            row, column = _number(element, "r", row + rows), 0
            rows = _number(element, "number-rows-repeated", 1)
            if _flag(element, "hidden") or _attribute(element, "visibility") not in ("", "visible"):
                facts.hidden_rows.append(range(row, row + rows))
        elif tag in ("c", "table-cell", "covered-table-cell"):
            row, first = _place(element.get("r", "")) or (row, column + 1)
            columns = _number(element, "number-columns-repeated", 1)
            column = first + columns - 1
            if len(element) or re.search("value|formula", " ".join(element.attrib)):
                facts.rows, facts.columns = (
                    max(facts.rows, row + rows - 1),
                    max(facts.columns, column),
                )
                facts.letters += _length(element, shared) * rows * columns
                if fault := _fault(element, recalculates):
                    # Repeats past the limit are cut short, for the workbook is then refused.
                    wide = range(first, min(column, _MOST_CELLS - len(facts.faults)) + 1)
                    facts.faults |= {(row, each): fault for each in wide}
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
    if (
        cell.get("t") == "e"
        or "error" in cell.attrib.values()
        or (has_formula and _ERROR.fullmatch(value))
    ):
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
