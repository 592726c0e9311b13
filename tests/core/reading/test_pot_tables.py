import pytest

from tests.asking import ask, notes, refusal
from tests.workbooks import ods, xlsx

HEAD = "name,paid,score\n"
ROWS = [["Name", "Paid", "Score", "Fold?"], ["Zoë", 7, 4.5], ["Bob", 3, 2], ["Cat", 1, None, "x"]]


def payouts(table):
    return ask("pot settle -", input=table)["payouts"]


@pytest.mark.parametrize("heading", ["fold", "Folds", "Has folded?", "did_fold"])
def test_a_player_who_folded_is_not_paid_under_any_heading(heading):
    assert payouts(f"name,paid,score,{heading}\nAnn,3,1,yes\nBob,3,2,") == {"Ann": 0, "Bob": 6}


@pytest.mark.parametrize("total", ["Total,6,", "Pot,6,0", "Grand total,6,3", ",6,", "Average,3,1"])
@pytest.mark.parametrize("place", range(3))
def test_a_row_of_totals_is_not_seated_wherever_it_stands(total, place):
    rows = ["Ann,2,1", "Bob,4,2"]
    rows.insert(place, total)
    assert payouts(HEAD + "\n".join(rows)) == {"Ann": 4, "Bob": 2}


@pytest.mark.parametrize("paid", ["₹3", "3 zł", "US$3.00", "CHF 3.–", '"3,00 €"', " £ 3 "])
def test_a_currency_is_no_part_of_the_number(paid):
    assert payouts(f"{HEAD}Ann,{paid},1\nBob,3,2") == {"Ann": 6, "Bob": 0}


def test_accounts_write_minus_in_brackets_and_nothing_as_a_dash():
    assert payouts(f"{HEAD}Ann,3,1\nBob,3,(2)\nCat,$ -,5") == {"Ann": 0, "Bob": 6, "Cat": 0}


def test_a_name_may_start_as_a_comment_does():
    assert payouts(f"{HEAD}# a remark\n#1 Ann,3,1\nBob,3,2") == {"#1 Ann": 6, "Bob": 0}


@pytest.mark.parametrize(
    ("table", "named"),
    [
        ('name,paid,score,note\nAnn,3,2,"oh\nBob,3,1,\n', "never closed"),
        ('name,paid,score,note\nAnn,3,2,"oh\nBob,3,1,\nCat,3,3,no"\n', "swallows"),
        ("name,paid,score,status\nAnn,3,1,folded\nBob,3,2,in", "column called folded"),
        ("name,paid,score,not folded\nAnn,3,1,yes\nBob,3,2,", "did not fold"),
        ("name,paid,score,Paid\nAnn,3,1,4", "two columns"),
        (f"{HEAD}Ann,3,1\nBob,3,2\nTotal,9,", "come to 6"),
        (f"{HEAD}Ann,(3),1\nBob,3,2", "whole coins"),
    ],
)
def test_what_would_pay_the_wrong_person_is_refused(table, named):
    assert named in refusal("pot settle -", input=table)


@pytest.mark.parametrize(
    ("table", "said"),
    [
        (f"{HEAD}Ann,3,1\nBob,3,2\nSumme,6,3", "call it Total"),
        (f"{HEAD}Ann,3,1\nPot,5,2\nBob,3,3", "read as a player"),
        (f"Cat,3,0\n{HEAD}Ann,3,1\nBob,3,2", "above the header"),
        (f"{HEAD}Ann,$3,1\nBob,€3,2", "the same coin"),
    ],
)
def test_a_doubtful_reading_gets_a_note(table, said):
    assert said in notes("pot settle -", input=table)


@pytest.mark.parametrize("write", [xlsx, ods])
def test_a_workbook_is_read_as_it_is(write, tmp_path):
    file = tmp_path / "night"
    settle = ["pot", "settle", str(file)]
    file.write_bytes(write(Notes=[["Bring dice"]], Friday=[["Friday"], [None], *ROWS]))
    assert ask(settle)["payouts"] == {"Zoë": 4, "Bob": 7, "Cat": 0}

    file.write_bytes(write(Friday=ROWS, Sunday=ROWS[:3]))
    assert "--sheet" in refusal(settle)
    assert ask([*settle, "--sheet", "sunday"])["payouts"] == {"Zoë": 4, "Bob": 6}

    file.write_bytes(write(Friday=ROWS)[:-40])
    assert "not a workbook that can be read" in refusal(settle)


@pytest.mark.parametrize(
    "workbook",
    [
        lambda: xlsx(Long=[["x" * 30_000 + str(row)] for row in range(400)]),
        lambda: xlsx(Wide=[{"XFD": 1}, *[[1]] * 200]),
        lambda: ods(repeated=10**9, Tall=ROWS),
    ],
)
def test_a_small_workbook_cannot_unpack_past_the_limits(workbook, tmp_path):
    (tmp_path / "t").write_bytes(workbook())
    assert ask(["pot", "settle", str(tmp_path / "t")], 2)["error"]["code"] == "limit"
