"""The sheets of an .xlsx or .ods workbook, as text, within the limits once it is unpacked."""

import codecs
import io
import re
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import TYPE_CHECKING

from tavern_cli.core import limits
from tavern_cli.core.clock import keep_time
from tavern_cli.core.refusals import Unreadable

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element
    from zipfile import ZipFile

_MOST_CELLS = 2_000_000
_DAMAGED = "This is not a workbook that can be read; save it as .xlsx, .ods or CSV."


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_sheets(data: bytes) -> dict[str, list[list[str]]]:
    import zipfile
    import zlib
    from xml.etree.ElementTree import ParseError

    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {name: book.get_sheet_by_name(name) for name in book.sheet_names}
        return {
            name: [[*map(_as_text, row)] for row in sheet.to_python(skip_empty_area=False)]
            for name, sheet in sheets.items()
        }
    except (
        zipfile.BadZipFile,
        zlib.error,
        ParseError,
        CalamineError,
        EOFError,
        OSError,
        LookupError,
        ValueError,
        RuntimeError,
        OverflowError,
    ):
        raise Unreadable(_DAMAGED, "file") from None


def _as_text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    text = f"{value:.15g}"  # as a spreadsheet shows it, without the dust of a formula
    return f"{text}0" if re.search(r"\.[0-9]{3}$", text) else text  # 1.125 is not 1,125


def _check_size(archive: "ZipFile") -> None:
    """calamine lays each sheet out in full, and a few bytes can ask for billions of cells."""
    from xml.etree.ElementTree import fromstring

    parts = [
        part
        for part in archive.infolist()
        if not re.search("(?i)media/|pictures/|thumbnails/", part.filename)
    ]
    if sum(part.file_size for part in parts) > limits.FILE_BYTES:
        raise Unreadable("Unpacked, the workbook is larger than the limit of 10 MiB.", "limit")
    if any(part.filename.endswith("workbook.bin") for part in parts):
        raise Unreadable(_DAMAGED, "file")
    unpacked = (archive.read(part) for part in parts)  # this also refuses a size that was a lie
    roots = [
        fromstring(xml)
        for xml in unpacked
        if xml.lstrip(codecs.BOM_UTF8 + b" \r\n").startswith(b"<")
    ]
    shared = [len("".join(item.itertext())) for root in roots for item in root.iterfind("{*}si")]
    cells = letters = 0
    for root in roots:
        for sheet in (*root.iterfind("{*}sheetData"), *root.iterfind(".//{*}spreadsheet/{*}table")):
            filled = [*_filled(sheet, shared)]
            cells += max((r for r, _, _ in filled), default=0) * max(
                (c for _, c, _ in filled), default=0
            )
            letters += sum(length for _, _, length in filled)
    if cells > _MOST_CELLS or letters > limits.FILE_BYTES:
        why = f"The workbook spans more than the limit of {_MOST_CELLS:,} cells or 10 MiB of text."
        raise Unreadable(why, "limit")


def _filled(sheet: "Element", shared: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """The last row and column that each filled cell reaches, and how much text it makes."""
    row = 0
    for line in (*sheet.iterfind(".//{*}row"), *sheet.iterfind(".//{*}table-row")):
        keep_time()
        rows = _number(line, "number-rows-repeated", 1)
        row, column = _number(line, "r", row + rows), 0
        for cell in line:
            columns = _number(cell, "number-columns-repeated", 1)
            column += columns
            if named := re.fullmatch("([A-Za-z]+)([0-9]+)", cell.get("r", "")):
                row = int(named[2])
                column = reduce(lambda n, letter: 26 * n + int(letter, 36) - 9, named[1], 0)
            if len(cell) or any("value" in name for name in cell.attrib):
                text = "".join(cell.itertext())
                length = shared[int(text)] if cell.get("t") == "s" and text.strip() else len(text)
                spaces = sum(_number(space, "c", 1) for space in cell.iterfind(".//{*}s"))
                yield row, column, (length + spaces) * rows * columns


def _number(element: "Element", attribute: str, default: int) -> int:
    named = (
        value for name, value in element.attrib.items() if name.rpartition("}")[2] == attribute
    )
    return abs(int(next(named, default)))
