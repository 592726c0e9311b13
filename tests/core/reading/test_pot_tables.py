import pytest

from tests.asking import ask, refusal
from tests.tables import paid, said, table, unread
from tests.workbooks import ods, xlsx

HEAD = "name,paid,score\n"
CSV = "pot settle - < name,paid,score"
TOTAL = (
    "may be a total, or a player. Delete the row if it is a total. For a player, move the row to "
    "the top, under a name that no total would have."
)
ROWS = [["Name", "Paid", "Score", "Fold?"], ["Zoë", 7, 4.5], ["Bob", 3, 2], ["Cat", 1, None, "x"]]


def payouts(text):
    return ask("pot settle -", input=text)["payouts"]


@pytest.mark.parametrize("heading", ["fold", "Folds", "Has folded?", "did_fold"])
def test_a_player_who_folded_is_not_paid_under_any_heading(heading):
    assert payouts(f"name,paid,score,{heading}\nAnn,3,1,yes\nBob,3,2,") == {"Ann": 0, "Bob": 6}


@pytest.mark.parametrize("total", ["Total,6,", "Pot,6,3", "Grand total,6,3", ",6,", "Average,3,1"])
@pytest.mark.parametrize("place", range(3))
def test_a_row_of_totals_is_not_seated_wherever_it_stands(total, place):
    rows = ["Ann,2,1", "Bob,4,2"]
    rows.insert(place, total)
    assert payouts(HEAD + "\n".join(rows)) == {"Ann": 4, "Bob": 2}


@pytest.mark.parametrize("stake", ["₹3", "3 zł", "US$3.00", "CHF 3.–", '"3,00 €"', " £ 3 "])
def test_a_currency_is_no_part_of_the_number(stake):
    assert payouts(f"{HEAD}Ann,{stake},1\nBob,3,2") == {"Ann": 6, "Bob": 0}


def test_accounts_write_minus_in_brackets_and_nothing_as_a_dash():
    assert payouts(f"{HEAD}Ann,3,1\nBob,3,(2)\nCat,$ -,5") == {"Ann": 0, "Bob": 6, "Cat": 0}


def test_a_name_may_start_as_a_comment_does():
    assert payouts(f"{HEAD}# a remark\n#1 Ann,3,1\nBob,3,2") == {"#1 Ann": 6, "Bob": 0}


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('name,paid,score,note\nAnn,3,2,"oh\nBob,3,1,\n', "never closed"),
        ('name,paid,score,note\nAnn,3,2,"oh\nBob,3,1,\nCat,3,3,no"\n', "swallows"),
        ("name,paid,score,status\nAnn,3,1,folded\nBob,3,2,in", "column called folded"),
        ("name,paid,score,not folded\nAnn,3,1,yes\nBob,3,2,", "did not fold"),
        ("name,paid,score,Paid\nAnn,3,1,4", "two columns"),
        (f"{HEAD}Ann,3,1\nBob,3,2\nTotal,9,", "come to 6"),
        (f"{HEAD}Ann,(3),1\nBob,3,2", "whole coins"),
        (f"{HEAD}Ann,3,1\nBob,3,2\nSumme,6,3", "may be a total"),
        (f"{HEAD}Ann,4,4\nBob,6,2\nKitty,10,0", "may be a total"),
        (f"{HEAD}Ann,3,1\nPot,5,2\nBob,3,3", "may be a total"),
        (f"{HEAD}Ann,3,1\nBob,3,2\nSum,5,0", "may be a total"),
        (f"{HEAD}# Ann,3,1\nBob,3,2", "struck out"),
        (f"Cat,3,0\n{HEAD}Ann,3,1\nBob,3,2", "above the header"),
        (f"Cat,3,fold\n{HEAD}Ann,3,1\nBob,3,2", "above the header"),
        ("Cat,3,,x\nname,paid,score,folded\nAnn,3,1\nBob,3,2", "above the header"),
        (f"{HEAD}Ann,$3,1\nBob,€3,2", "$ and € cannot be added up"),
        (f"{HEAD}Ann,$3,1\nBob,3 kr,2\nCat,3,3", "$ and kr cannot be added up"),
        ("name,paid,score,ccy\nAnn,3,1,zorkmid\nBob,3,2,groat", "cannot be added up"),
        ("name,paid,in,score\nAnn,3,gp,1\nBob,3,sp,2", "cannot be added up"),
        ("name,paid,score,currency\nAnn,€3,1,\nBob,3,2,USD", "cannot be added up"),
        ("name,paid,score,note\nAnn,3,1,folded early\nBob,3,2,", "column called folded"),
        ("name,paid,score,folded,fold\nAnn,3,1,,1\nBob,3,2,,", "column called folded"),
        ("name,paid,score,folded,did_fold\nAnn,3,1,,yes\nBob,3,2,,", "column called folded"),
        ("name,paid,score,folded\nAnn,5,4,#N/A\nBob,5,5,", "the payout depends"),
        ("name,paid,score,folded\nAnn,5,4,#N/A\nBob,5,5,#N/A", "the payout depends"),
    ],
)
def test_what_would_pay_the_wrong_person_is_refused(text, named):
    assert named in refusal("pot settle -", input=text)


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
        lambda: xlsx(Wide=[*ROWS, {"XFD": 1}, *[[1]] * 200]),
        lambda: ods(repeated=10**9, Tall=ROWS),
    ],
)
def test_a_small_workbook_cannot_unpack_past_the_limits(workbook, tmp_path):
    (tmp_path / "t").write_bytes(workbook())
    assert ask(["pot", "settle", str(tmp_path / "t")], 2)["error"]["code"] == "limit"


@table(f"""
    pot settle - < name,stake; Ann,3
        input: The table has no paid or score column; it needs name, paid and score.
    pot settle - --sheet Friday < name,paid,score
        usage: --sheet chooses among the sheets of a workbook.
    {CSV}
        input: The table has a header but no players.
    {CSV},Score (best); Ann,3,1,1
        input: Line 1: The table has two columns for score.
    {CSV},never folded; Ann,3,1,x
        input: Line 1: The column 'never folded' may say who did not fold; head it folded, with yes
        for those who did.
    {CSV},status; Ann,3,1,Folded
        input: Line 2: The column 'status' has 'Folded' for Ann. If they folded, say so in a column
        called folded; if not, clear the cell.
    {CSV},folded; Ann,3,1,perhaps
        unknown-word: Line 2: 'perhaps' is not a value of the folded column; expected yes, no, true,
        false, 1, 0 or x.
    {CSV}; Ann,1,000,1
        input: Line 2: It has more cells than the header; put quotes around any ','.
    {CSV}; Ann,-3,1
        input: Line 2: The paid column must hold whole coins, not '-3'.
    {CSV}; Ann,three,1
        input: Line 2: The paid column must be a number, not 'three'.
    {CSV}; Ann,{10**15 + 1},1
        limit: Line 2: The paid column can be 1,000,000,000,000,000 at most, not '1000000000000001'.
    {CSV}; Ann,3,n/a
        input: Line 2: Ann has not folded, so the score column needs a number.
    {CSV}; Ann,3,best
        input: Line 2: The score column must be a number, not 'best'.
    {CSV}; Ann,3,1; ,4,2
        input: Line 3: The name column is empty.
    {CSV}; Ann,3,1; ANN,3,2
        input: Line 3: Two players are called 'ANN'; names must differ by more than case.
    {CSV}; Ann,3,1; Bob,4,2; Total,9,
        input: Line 4: 'Total' is no player, but the rows come to 7, which does not give its 9.
    {CSV}; Ann,3,1; Bob,4,2; Average,4.1,
        input: Line 4: 'Average' is no player, but the rows come to 7, which does not give its 4.1.
    {CSV}; Ann,3,"1; Bob,4,2
        input: Line 2: A quote is opened here, and never closed.
    {CSV},note; Ann,3,1,"a; Bob,4,2,b"
        input: Line 2: A quoted cell swallows 'Bob,4,2,b', which looks like a row. Take out the
        stray quotes.
    pot settle - < name|paid|score; Ann|1.000|1
        input: Line 2: The paid column has '1.000', which may be 1 or 1000; write it without the
        separator.
""")
def test_what_cannot_be_read(question, answer):
    assert unread(question) == answer


@table(f"""
    pot settle - < Friday,3,late; Total,6,3; name,paid,score; Ann,3,1; Bob,3,2
        Of 6 coins, Ann gets 6, by our ruling on pots. Line 1 is ignored, being above the header.
        Line 2 is ignored, being above the header.
    {CSV},folded,fold rate; Ann,3,1,no,1; Bob,3,2,0.0,1
        Of 6 coins, Ann gets 6, by our ruling on pots.
    {CSV},folded,status; Ann,3,1,1.0,folded; Bob,3,fold,,folded; Cat,3,2,-,did not fold
        Of 9 coins, Cat gets 9, by our ruling on pots.
    {CSV}; Ann,3,1; Sum,4,2; Bob,3,3
        Of 10 coins, Ann gets 9 and Sum gets 1, by our ruling on pots. 'Sum' is read as a player. If
        it is a total, delete line 3.
    {CSV},a,b; Ann,3,1; ,,,1,2; ,,,1,x; Name,Paid,Score,A,B; Bob,-,2
        Of 3 coins, Ann gets 3, by our ruling on pots. Line 3 is ignored, having nothing under name,
        paid or score. Line 4 is ignored, having nothing under name, paid or score.
    {CSV}; # a remark,on,this; Ann,3,1; Bob,3,2; Cat,6,4
        Of 12 coins, Ann gets 9 and Cat gets 3, by our ruling on pots.
    {CSV}; Ann,3,1; Bob,4,2; Subtotal,7,; Cat,1,3; Dov,1,3; Subtotal,2,; Total,9,; Mean,2,
        Of 9 coins, Ann gets 8 and Bob gets 1, by our ruling on pots. Line 4 is left out, as a
        total. Line 7 is left out, as a total. Line 8 is left out, as a total. Line 9 is left out,
        as an average.
    {CSV},unit; Ann,$3,1,USD; Bob,3 coins,2,dollars; Cat,3,3; Total,€9
        Of 9 coins, Ann gets 9, by our ruling on pots. Line 5 is left out, as a total.
    pot settle - < sep=:; Name (full):Paid*:Score?; ="Ann":1 000:1,5; "Bob":1.000:1,25
        Of 2,000 coins, Bob gets 2,000, by our ruling on pots.
    {CSV}; "Old; Tom",1e1,4-; Ann,10,(3)
        Of 20 coins, Old\\nTom gets 20, by our ruling on pots.
""")
def test_what_is_read_and_what_is_noted(question, answer):
    assert said(question) == answer


@table(f"""
    {CSV}; Ann,5,4; Total Tilt,5,1; Cat,5,6
        Ann 0, Total Tilt 15, Cat 0
    {CSV}; Ann,5,4; Sum,5,4; Cat,5,6; Total,15,
        Ann 8, Sum 7, Cat 0
    {CSV},folded; Ann,5,4; Sum,5,,yes; Cat,5,6
        Ann 15, Sum 0, Cat 0
    {CSV}; Ann,5,4; Bob,5,2; Total,10,1
        Ann 0, Bob 10
    {CSV}; Ann,5,4; Bob,5,2; Total balance,10,6
        Ann 0, Bob 10
    {CSV},folded; Ann,5,4,FALSCH; Bob,5,2,VRAI; Cat,5,1,ИСТИНА; Dov,5,9,YANLIŞ
        Ann 20, Bob 0, Cat 0, Dov 0
    {CSV}; Ann,"₹1,00,000",4; Bob,"12,34,567.00",2
        Ann 0, Bob 1334567
    {CSV}; Ann,1.200E+03,4; Bob,"1,200E+03",2
        Ann 0, Bob 2400
""")
def test_who_is_seated_and_paid(question, answer):
    assert paid(question) == answer


@table(f"""
    {CSV}; Ann,5,4; ,5,1; Bob,5,3
        input: Line 3: The name column is empty.
    {CSV}; Ann,5,4; ,5,4; Bob,5,3
        input: Line 3: The name column is empty.
    {CSV}; Ann,5,4; Total,5,1; Bob,5,3
        input: Line 3: 'Total' {TOTAL}
    {CSV}; Ann,2,4; Bob,3,3; Pot,5,1
        input: Line 4: 'Pot' {TOTAL}
    {CSV}; Ann,2,4; Bob,3,3; Total paid,6,7
        input: Line 4: 'Total paid' is no player, but the rows come to 5, which does not give its 6.
    {CSV},note; Ann,2,4,cash; Bob,2,5,"; Cat,2,1,"
        input: Line 3: A quoted cell swallows 'Cat,2,1,', which looks like a row. Take out the stray
        quotes.
    pot settle - < name,note,paid,score; Ann,cash,2,4; Bob,",2,5; Cat,",2,1
        input: Line 3: A quoted cell swallows ',2,5', which looks like a row. Take out the stray
        quotes.
""")
def test_a_row_that_could_be_a_player_never_vanishes(question, answer):
    assert unread(question) == answer


@table(f"""
    {CSV},table; Ann,5,4,1; Bob,5,2,1; ,,,2; ,10,6,
        Of 10 coins, Bob gets 10, by our ruling on pots. Line 4 is ignored, having nothing under
        name, paid or score. Line 5 is left out, as a total.
    pot settle - --highest < name,paid,score,folded; Ann,5,4,#N/A; Bob,5,5,
        Of 10 coins, Bob gets 10, by our ruling on pots.
""")
def test_every_row_with_figures_that_is_left_out_gets_a_note(question, answer):
    assert said(question) == answer
