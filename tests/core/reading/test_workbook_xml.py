"""The facts that are read from a workbook's XML, on sheets small enough to count by hand."""

import io
from zipfile import ZipFile

import openpyxl
import pytest

from tavern_cli.core import limits
from tavern_cli.core.reading.workbook_xml import SheetFacts, address_of, read_facts, within_limits
from tavern_cli.core.refusals import Unreadable


def facts_of(parts):
    with ZipFile(io.BytesIO(), "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
        return read_facts(archive)["Pot"]


def in_xlsx(rows, after=""):
    return facts_of(
        {
            "xl/workbook.xml": '<workbook><sheet name="Pot" id="1"/></workbook>',
            "xl/_rels/workbook.xml.rels": (
                '<Relationships><Relationship Id="1" Target="a.xml"/></Relationships>'
            ),
            "xl/words.xml": "<sst><si><t>Ann</t></si><si><t>Old </t><t>Tom</t></si></sst>",
            "xl/a.xml": f"\ufeff\t<worksheet><sheetData>{rows}</sheetData>{after}</worksheet>",
        }
    )


def in_ods(rows):
    sheet = f'<spreadsheet><table name="Pot">{rows}</table></spreadsheet>'
    return facts_of({"content.xml": f"<document-content>{sheet}</document-content>"})


def test_shared_words_count_each_time_that_they_are_used():
    cells = '<c t="s"><v>1</v></c><c t="s"><v>1</v></c><c><v>12</v></c><c/>'
    assert in_xlsx(f"<row>{cells}</row>") == SheetFacts(rows=1, columns=3, letters=16)


def test_numbered_rows_and_cells_keep_their_places():
    rows = '<row r="3" hidden="true"/><row><c r="ab4" t="e"><v>#N/A</v></c></row>'
    assert in_xlsx(rows, '<mergeCell ref="B2:C5"/><mergeCell/>') == SheetFacts(
        4, 28, 4, {(4, 28): "the error #N/A"}, [range(3, 4)], {(2, 2): 5}
    )


def test_repeated_rows_cells_and_spaces_count_in_full():
    cell = '<table-cell number-columns-repeated="3"><p>a<s c="5"/>b<s/></p></table-cell>'
    row = f'<table-row number-rows-repeated="4"><covered-table-cell/>{cell}</table-row>'
    assert in_ods(row) == SheetFacts(rows=4, columns=4, letters=8 * 3 * 4)


def test_hidden_and_spanned_rows_of_an_ods_sheet():
    rows = (
        '<table-row visibility="visible"><table-cell value="1" number-rows-spanned="3"/>'
        '<table-cell value="2"/></table-row><table-row visibility="filter"/>'
    )
    assert in_ods(rows) == SheetFacts(1, 2, hidden_rows=[range(2, 3)], merged={(1, 1): 3})


@pytest.mark.parametrize(
    ("attributes", "faults"),
    [
        ('value-type="error"', {(1, 1): "the error", (1, 2): "the error"}),
        ('formula="=A9" value-type="string"', {}),
    ],
)
def test_an_error_is_a_fault_and_a_formula_that_gives_no_text_is_not(attributes, faults):
    cell = f'<table-cell number-columns-repeated="2" {attributes}/>'
    assert in_ods(f"<table-row>{cell}</table-row>").faults == faults


@pytest.mark.parametrize(("last", "too_large"), [("B1000000", False), ("C666667", True)])
def test_a_sheet_may_have_two_million_cells_and_no_more(last, too_large):
    book = openpyxl.Workbook()
    book.active[last] = 1
    book.save(saved := io.BytesIO())
    assert within_limits(saved.getvalue())[1]["Sheet"].is_too_large is too_large


def test_a_workbook_that_unpacks_too_far_is_refused():
    with pytest.raises(Unreadable) as caught:
        in_xlsx(" " * limits.FILE_BYTES)
    assert caught.value.message == "Unpacked, the workbook is larger than the limit of 10 MiB."


def test_columns_are_lettered_as_in_a_spreadsheet():
    assert [address_of(3, column) for column in (1, 26, 27, 703)] == ["A3", "Z3", "AA3", "AAA3"]
