from fractions import Fraction

import pytest

from tests.asking import ask, exact, refusal

CLEAN = "name,paid,score,folded\nZoë,7,4,no\nBob,3,2,no\nOld Tom,7,4,no\nCat,1,,yes\n"
PAYOUTS = {"Zoë": 4, "Bob": 10, "Old Tom": 4, "Cat": 0}


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        f"```csv\n{CLEAN.replace('7', '７')}```".encode(),
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r").encode(),
        ("sep=;\n" + CLEAN.replace(",", ";").replace("7", "7,00")).encode(),
        ("Friday, late,,\n\n" + CLEAN.upper()[:23] + CLEAN[23:] + ",,,\nTotal,18,,\n").encode(),
        CLEAN.replace("yes", "x").replace("no", "").replace("7", "7.0").encode(),
    ],
)
def test_a_table_reads_the_same_however_it_is_saved(saved, tmp_path):
    (tmp_path / "t.csv").write_bytes(saved)
    assert ask(["pot", "settle", str(tmp_path / "t.csv")])["payouts"] == PAYOUTS


@pytest.mark.parametrize(
    ("table", "named"),
    [
        (CLEAN.replace("Bob,3", "Bob,2.5"), "Line 3"),
        (CLEAN.replace("yes", "perhaps"), "'perhaps'"),
        (CLEAN.replace("Cat", "BOB"), "Line 5"),
        ("name,paid\nAnn,3", "score"),
        ("name;paid;score\nAnn;1.000;1\nBob;2;2", "may be 1 or 1000"),
        ("name,paid,score\nAnn,1,000,1", "more cells"),
        ("name,paid,score,folded\nAnn,1,,yes", "folded"),
    ],
)
def test_a_bad_table_names_its_fault(table, named):
    assert named in refusal("pot settle -", input=table)


def test_thousands_are_read_where_the_table_makes_them_plain():
    assert ask("pot settle -", input='name,paid,score\nA,"1,000",1\nB,"1,000",2')["pot"] == 2000
    assert ask("pot settle -", input="name;paid;score\nA;1.000;1,5\nB;1 000;2")["pot"] == 2000


def test_names_may_come_in_one_argument():
    assert ask("pot split 5 'Ann & Bob'")["payouts"] == {"Ann": 3, "Bob": 2}
    assert ask("pot split 5 'Old Tom, Bob'")["payouts"] == {"Old Tom": 3, "Bob": 2}


def test_a_call_is_priced_exactly():
    answer = ask("pot odds --pot 10 --call 2 --chance 0.1")
    assert exact(answer["break_even"]) == Fraction(1, 6)
    assert exact(answer["call_value"]) == Fraction(-4, 5)
    assert "does not pay" in answer["summary"]


def test_figures_on_paper_are_squared():
    answer = ask("pot square Ann=+7 Bob=−4 Cat=-3 Dov=0")
    assert answer["net"] == {"Ann": 7, "Bob": -4, "Cat": -3, "Dov": 0}
    assert answer["summary"] == "To square up, Bob pays 4 to Ann; Cat pays 3 to Ann."
    assert answer["transfers"][0] == {"from": "Bob", "to": "Ann", "coins": 4}


def test_figures_that_do_not_balance_say_by_how_much():
    (violation,) = ask("pot square Ann=7 Bob=-4", 1)["violations"]
    assert violation["code"] == "balance" and "3 coins more won" in violation["message"]
    assert "Bob's figure" in refusal("pot square Ann=7 Bob=-3.5")
