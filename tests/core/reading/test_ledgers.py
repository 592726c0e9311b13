from tests.asking import ask, shell
from tests.tables import paid, table, unread
from tests.workbooks import xlsx

LEDGER = "pot square - < name,net"


@table(f"""
    {LEDGER}; Ann,5; Bob,-5
        Ann +5, Bob -5
    pot square - < Friday; Player|Buy-in|Net (gp); Ann|20|5,00; Bob|20|(20); BOB|10|€12; Cat|20|3
        Ann +5, Bob -8, Cat +3
    pot square - < name,player,net; Thorn,Ann,5; Mira,Ann,-5; Dov,Bob,-
        Thorn +5, Mira -5, Dov +0
    {LEDGER}; Ann,5; Sum,5; Bob,-10; Total,0
        Ann +5, Sum +5, Bob -10
    pot square - < player_nickname,player_id,buy_in,stack,net; ann,x1,20,35,15; bob,x2,20,5,-15
        ann +15, bob -15
    pot square - < Player Name,Balance; Ann,6; Bob,-6
        Ann +6, Bob -6
    pot square - < Player,Profit,Net,Balance; Ann,1,6,26; Bob,-1,-6,14
        Ann +6, Bob -6
    pot square - < Stakes,5; Player,Profit; Ann,6; Bob,-6
        Ann +6, Bob -6
    pot square - < Game,Date,Name,'=Bob; 1. Hex,,5,-5; 2. Hex,,,-; Won,,5,-5; Debts,,-2,2; Net,,3,-3
        Name +3, =Bob -3
    pot square Ann=12.00 'Bob=(1,000.00)' Cat=12- Dov=1000
        Ann +12, Bob -1000, Cat -12, Dov +1000
    pot square Ann 1,200.00 Bob -1200
        Ann +1200, Bob -1200
    pot square Ann:0
        Ann +0
""")
def test_each_persons_net(question, answer):
    assert paid(question) == answer


@table(f"""
    pot square - < player,paid; Ann,5
        input: The table has no net column; it needs name and net.
    {LEDGER}
        input: The table has a header but no players.
    {LEDGER},Net; Ann,5,5
        input: Line 1: The table has two columns for net.
    {LEDGER}; Ann,5; Bob,
        input: Line 3: The net column must be a number, not ''.
    {LEDGER}; Ann,5; Bob,-4.5
        input: Line 3: The net column must be whole coins, such as 7 or -4, not '-4.5'.
    {LEDGER}; Ann,5; ,-5
        input: Line 3: The name column is empty.
    {LEDGER}; Ann,5; Bob,-5; Total,3
        input: Line 4: 'Total' is no player, but the rows come to 0, which does not give its 3.
    {LEDGER}; {"; ".join(f"P{n},0" for n in range(101))}
        limit: Line 102: A table seats 100 at most, not 101.
    {LEDGER}; Ann,$5; Bob,-€5
        input: $ and € cannot be added up; convert them to one unit.
    {LEDGER},currency; Ann,6,USD; Bob,-6,USD; Bob,500,JPY; Ann,-500,JPY
        input: JPY and USD cannot be added up; convert them to one unit.
    pot square Ann=$5 Bob=-€5
        input: $ and € cannot be added up; convert them to one unit.
    pot square - < Cat,4; Dov,-4; name,net; Ann,5; Bob,-5
        input: Line 1: 'Cat' stands above the header. Move the row down if it is a player's, or else
        delete it.
    pot square - < Cat,4; name,net; Ann,1; Bob,-5
        input: Line 1: 'Cat' stands above the header. Move the row down if it is a player's, or else
        delete it.
    pot square - < name,profit,balance; Ann,5,25; Bob,-5,15
        input: Line 1: Either profit or balance may be what is owed; head the one that is net.
    pot square - < name,balance; Ann,5; Bob,-5; Ann,2; Bob,-2
        input: Line 4: Ann has a second balance, which may replace the first or add to it. Keep the
        last alone, or head the column net to add them up.
    pot square - < Game,Date,Ann,Bob; 1. Hex,,5,-5; Net,,3,-3
        input: Line 3: It is not the sum of the rows above it. Mend it, or delete it.
    pot square - < Game,Date,Ann,Bob; 1. Hex,,5,-4,-1
        input: Line 2: The row is hidden, or has a figure under no name; show it, or delete it.
    pot square Ann=1.000 Bob=-1.000
        input: Ann's figure has '1.000', which may be 1 or 1000; write it without the separator.
    pot square Ann=7 Bob=-3.5
        input: Bob's figure must be whole coins, such as 7 or -4, not '-3.5'.
    pot square Ann={10**15 + 1} Bob=-1
        limit: Ann's figure can be 1,000,000,000,000,000 at most, not '1000000000000001'.
    pot square Ann=1 Bob=-1 --sheet Friday
        usage: --sheet chooses among the sheets of a workbook.
""")
def test_what_cannot_be_read(question, answer):
    assert unread(question) == answer


def test_what_replay_prints_for_a_spreadsheet_is_a_ledger():
    night = "players: +Ann, Old Tom; game: threes; ante: 2; +Ann wins; Old Tom owes +Ann 3"
    printed = shell("replay - --csv", night.replace("; ", "\n")).stdout
    assert ask("pot square -", input=printed)["net"] == {"+Ann": 5, "Old Tom": -5}


def test_a_ledger_may_be_one_sheet_of_a_workbook(tmp_path):
    rows = [["Player", "Net"], ["Ann", 3], ["Bob", -3]]
    (tmp_path / "l").write_bytes(xlsx(May=rows, June=[*rows, ["ann", -1], ["Cat", 1]]))
    net = ask(["pot", "square", str(tmp_path / "l"), "--sheet", "june"])["net"]
    assert net == {"Ann": 2, "Bob": -3, "Cat": 1}
