"""Workbooks as spreadsheets and libraries save them, and as nobody should."""

import io
import json
from zipfile import ZipFile

import openpyxl
import pytest
import xlsxwriter

import tavern_cli
from tests.asking import shell
from tests.workbooks import ods, xlsx

HEAD, ANN, BOB = ["name", "paid", "score", "folded", "note"], ["Ann", 5, 4], ["Bob", 5, 2]
SHEET = "xl/worksheets/sheet1.xml"
UNCOMPUTED = "holds a formula with no computed value; open the workbook in a spreadsheet, and save"


@pytest.fixture
def settle(tmp_path):
    def run(data, *options):
        (tmp_path / "t").write_bytes(data)
        command = ["pot", "settle", str(tmp_path / "t"), "--brief", *options]
        answer = tavern_cli.run(command, files=True).data
        return " ".join([answer["summary"], *answer.get("notes", ())])

    return run


def rewritten(data, *changes, part=SHEET, moved_to=None):
    """The workbook, with text replaced in one part."""
    with ZipFile(io.BytesIO(data)) as old, ZipFile(saved := io.BytesIO(), "w") as new:
        for name in old.namelist():
            text = old.read(name)
            for before, after in changes if name == part else ():
                assert before.encode() in text
                text = text.replace(before.encode(), after.encode(), 1)
            new.writestr(moved_to or name if name == part else name, text)
    return saved.getvalue()


def edited(change, **sheets):
    book = openpyxl.load_workbook(io.BytesIO(xlsx(**sheets)))
    change(book)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def written(rows, more=lambda sheet: None):
    with xlsxwriter.Workbook(saved := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        more(sheet)
    return saved.getvalue()


def ods_with(attributes, text=""):
    """Bob's cell under folded."""
    cell = '<table:table-cell office:value-type="string"><text:p>@</text:p>'
    data = ods(Friday=[HEAD, ANN, [*BOB, "@"], ["Cat", 5, 1]])
    return rewritten(data, (cell, f"<table:table-cell {attributes}>{text}"), part="content.xml")


@pytest.mark.parametrize(
    ("workbook", "said"),
    [
        (lambda: xlsx(S=[HEAD, ANN, [*BOB, "#REF!"]]), "Line 3: Cell D3 holds the error #REF!."),
        (lambda: xlsx(S=[HEAD, ANN, BOB, ["#N/A"] * 3]), "Line 4: Cell A4 holds the error #N/A."),
        (lambda: xlsx(S=[HEAD, ANN, [*BOB, "=1>0"]]), f"Line 3: Cell D3 {UNCOMPUTED}"),
        (lambda: written([HEAD, ANN, ["Bob", 5, "=2+7"]]), f"Line 3: Cell C3 {UNCOMPUTED}"),
        (lambda: ods_with('table:formula="of:=1"'), f"Line 3: Cell D3 {UNCOMPUTED}"),
        (
            lambda: ods_with('table:formula="of:=1/0"', "<text:p>#DIV/0!</text:p>"),
            "Line 3: Cell D3 holds the error #DIV/0!.",
        ),
    ],
)
def test_a_cell_with_no_value_is_refused_by_its_address(settle, workbook, said):
    assert settle(workbook()).startswith(said)


@pytest.mark.parametrize(
    "workbook",
    [
        lambda: xlsx(S=[HEAD, [*ANN, None, "#REF!"], [*BOB, None, "=1+1"]]),
        lambda: written([HEAD, ANN, BOB], lambda sheet: sheet.write_formula("C3", "=1+1", None, 2)),
        lambda: written(
            [HEAD, ANN, BOB], lambda sheet: sheet.insert_button("G1", {"caption": "a\nb"})
        ),
        lambda: rewritten(
            rewritten(
                written([HEAD, ANN, [*BOB, "=0"]]),
                ("<f>0</f><v>0</v>", "<f>0</f><v></v>"),
                ('<c r="D3"', '<c t="str" r="D3"'),
            ),
            (' fullCalcOnLoad="1"', ""),
            part="xl/workbook.xml",
        ),
        lambda: edited(lambda book: book.create_chartsheet(), S=[HEAD, ANN, BOB]),
    ],
    ids=["an unused column", "a computed formula", "a button", "computed as empty", "a chart"],
)
def test_what_does_not_touch_the_table_is_no_fault(settle, workbook):
    assert settle(workbook()) == "Of 10 coins, Bob gets 10, by our ruling on pots."


def test_a_drawing_need_not_be_xml(settle):
    data = written([HEAD, ANN, BOB], lambda sheet: sheet.insert_button("G1", {"caption": "Go"}))
    spoiled = rewritten(data, (">Go<", ">G<br>o<"), part="xl/drawings/vmlDrawing1.vml")
    assert "Bob gets 10" in settle(spoiled)


def test_a_merged_cell_holds_for_all_its_rows(settle):
    rows = [HEAD, ANN, [*BOB, "yes"], ["Cat", 5, 1]]
    in_xlsx = edited(lambda book: book.active.merge_cells("D3:D4"), S=rows)
    in_ods = ods_with(
        'office:value-type="string" table:number-rows-spanned="2"', "<text:p>yes</text:p>"
    )
    assert settle(in_xlsx) == settle(in_ods) == "Of 15 coins, Ann gets 15, by our ruling on pots."


def test_a_header_may_be_merged_over_two_rows(settle):
    def merge(book):
        for column in "ABCD":
            book.active.merge_cells(f"{column}1:{column}2")

    assert "Bob gets 10" in settle(edited(merge, S=[HEAD, [None] * 4 + ["early"], ANN, BOB]))


def test_a_hidden_row_with_coins_is_refused(settle):
    in_xlsx = written([HEAD, BOB, ANN], lambda sheet: sheet.set_row(1, options={"hidden": True}))
    row = "</table:table-row><table:table-row "
    hide = row, f'{row}table:visibility="collapse" '
    in_ods = rewritten(ods(S=[HEAD, BOB, ANN]), hide, part="content.xml")
    assert settle(in_xlsx) == settle(in_ods)
    assert settle(in_ods).startswith("Line 2: The row of 'Bob' is hidden. Show it if it counts")
    rows = [HEAD, ["Cat", 0, 9], ANN, BOB]
    idle = written(rows, lambda sheet: sheet.set_row(1, options={"hidden": True}))
    assert settle(idle) == "Of 10 coins, Bob gets 10, by our ruling on pots."


@pytest.mark.parametrize(
    ("formats", "said"),
    [
        (['"$"0', "[$€-407]0.00"], "$ and € cannot be added up"),
        (["[$JPY] 0", "£0"], "JPY and £ cannot be added up"),
        (['"$"0', "[$$-409]0"], "Bob gets 10"),
        (["[$-409]0", "€0"], "Bob gets 10"),
    ],
)
def test_a_number_is_in_the_currency_that_its_format_shows(settle, formats, said):
    def show(book):
        book.active["B2"].number_format, book.active["B3"].number_format = formats

    assert said in settle(edited(show, S=[HEAD, ANN, BOB]))


def test_an_ods_cell_names_its_currency(settle):
    five = 'office:value-type="float" office:value="5"'
    changes = [
        (five, f'office:value-type="currency" office:currency="{code}" office:value="5"')
        for code in ("USD", "JPY")
    ]
    data = rewritten(ods(S=[HEAD, ANN, BOB]), *changes, part="content.xml")
    assert settle(data).startswith("JPY and USD cannot be added up")


def test_a_macro_is_no_matter(settle):
    with ZipFile(saved := io.BytesIO(xlsx(S=[HEAD, ANN, BOB])), "a") as archive:
        archive.writestr("xl/vbaProject.bin", b"\xd0\xcf\x11 Dim sheetData As Range")
    assert "Bob gets 10" in settle(saved.getvalue())


@pytest.mark.parametrize(("other", "said"), [(["Far"], "Bob gets 10"), (HEAD, "each have a table")])
def test_a_far_off_cell_on_another_sheet_is_no_matter(settle, other, said):
    def spread(book):
        book["Notes"]["XFD1048576"] = "here"

    sheets = {"Notes": [other, ["@"]], "S": [HEAD, ANN, BOB]}
    cell = '<table:table-cell office:value-type="string"><text:p>@'
    gap = (
        '</table:table-row><table:table-row table:number-rows-repeated="1000000">'
        "<table:table-cell/></table:table-row><table:table-row>"
        '<table:table-cell table:number-columns-repeated="16000"/>'
    )
    assert said in settle(edited(spread, **sheets))
    assert said in settle(rewritten(ods(**sheets), (cell, gap + cell), part="content.xml"))


def test_a_hidden_sheet_is_never_chosen_in_silence(settle):
    def hide(book):
        book["Old"].sheet_state = "hidden"

    data = edited(hide, New=[["player"]], Old=[HEAD, ANN, BOB])
    assert settle(data).startswith("Only the hidden sheet 'Old' has a table.")
    assert "hidden" not in settle(data, "--sheet", "old")


def test_a_panic_in_calamine_does_not_end_a_batch(tmp_path):
    def far_date(book):
        book.active["E2"], book.active["E2"].number_format = -1e18, "yyyy-mm-dd"

    (tmp_path / "t").write_bytes(edited(far_date, S=[HEAD, ANN, BOB]))
    done = shell("batch", "pot settle t\npot split 1 A\n", cwd=tmp_path)
    first, second = map(json.loads, done.stdout.splitlines())
    assert second["exit"] == 0 and first.get("error", {}).get("code") in ("file", None)


@pytest.mark.parametrize("start", ["", "\t", "\ufeff\n"])
@pytest.mark.parametrize("part", [SHEET, "xl/media/picture.png"])
def test_the_size_guard_sees_every_sheet(settle, start, part):
    far = '<row r="3000"><c r="XFD3000"><v>1</v></c></row></sheetData>'
    changes = ("</sheetData>", far), ("<worksheet", f"{start}<worksheet")
    data = rewritten(xlsx(S=[HEAD, ANN]), *changes, moved_to=part)
    data = rewritten(data, (SHEET, part), part="xl/_rels/workbook.xml.rels")
    assert "more than the limit of 2,000,000 cells" in settle(data)
