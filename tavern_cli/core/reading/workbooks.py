"""The sheets of an .xlsx or .ods workbook, as rows of text."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from tavern_cli.core.clock import check_deadline
from tavern_cli.core.refusals import Refusal, Unreadable

if TYPE_CHECKING:
    from .workbook_xml import SheetFacts

TOO_LARGE = "The workbook spans more than the limit of 2,000,000 cells or 10 MiB of text."
_DAMAGED = "This is not a workbook that can be read; save it as .xlsx, .ods or CSV."


class Row(NamedTuple):
    """The cells of one row of a table, with its number in the file.

    In a workbook, `faults` has the reason to refuse each cell that holds no value, by its index,
    and `currencies` the one in which a cell is shown.
    """

    line: int
    cells: list[str]
    faults: Mapping[int, str] = {}
    hidden: bool = False
    currencies: Mapping[int, str] = {}


class Sheet(NamedTuple):
    """The rows of one sheet that are not empty."""

    rows: list[Row]
    hidden: bool
    is_too_large: bool


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_sheets(data: bytes) -> dict[str, Sheet]:
    try:
        return _read_sheets(data)
    except (Refusal, MemoryError, ImportError, KeyboardInterrupt):
        raise
    except BaseException:  # zip, XML and calamine each fail in their own ways, and Rust panics
        raise Unreadable(_DAMAGED, "file") from None


def _read_sheets(data: bytes) -> dict[str, Sheet]:
    from zipfile import ZipFile

    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    from .workbook_xml import within_limits

    with ZipFile(io.BytesIO(data)) as archive:
        if any(name.lower().endswith("workbook.bin") for name in archive.namelist()):
            raise Unreadable(_DAMAGED, "file")
    data, facts = within_limits(data)
    book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(data)), {}
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            own = facts[about.name]  # a sheet that was not measured is not opened
            values = book.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
            rows = _rows([[*map(_as_text, row)] for row in values], own)
            is_hidden = about.visible != SheetVisibleEnum.Visible
            sheets[about.name] = Sheet([*rows], is_hidden, own.is_too_large)
    return sheets


def _rows(lines: list[list[str]], facts: "SheetFacts") -> Iterator[Row]:
    from .workbook_xml import address_of

    lines += [[] for _ in range(facts.rows - len(lines))]
    for cells in lines:
        cells += [""] * (facts.columns - len(cells))
    for (first, column), last in facts.merged.items():
        check_deadline()
        for cells in lines[first:last] if column <= facts.columns else ():
            cells[column - 1] = lines[first - 1][column - 1]
    faults: dict[int, dict[int, str]] = defaultdict(dict)
    for (row, column), holds in facts.faults.items():
        faults[row][column - 1] = f"Cell {address_of(row, column)} holds {holds}."
    currencies: dict[int, dict[int, str]] = defaultdict(dict)
    for (row, column), currency in facts.currencies.items():
        currencies[row][column - 1] = currency
    end = len(lines) + 1
    hidden = {row for rows in facts.hidden_rows for row in range(rows.start, min(rows.stop, end))}
    for number, cells in enumerate(lines, 1):
        if any(cells) or number in faults:
            yield Row(number, cells, faults[number], number in hidden, currencies[number])


def _as_text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    text = f"{value:.15g}"  # as a spreadsheet shows it, without the dust of a formula
    return f"{text}0" if re.search(r"\.[0-9]{3}$", text) else text  # 1.125 is not 1,125
