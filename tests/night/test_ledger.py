"""A night cannot be misread: every word is used or checked, and two readings are refused."""

import json
from pathlib import Path

import pytest

from tavern_cli import Table, run
from tavern_cli.cli import app
from tavern_cli.night.file import RecordFile
from tests.asking import ask, shell
from tests.tables import broken, paid, said, table, unread

THREE = "players: Ann, Bob, Cat"
WON = f"{THREE}; game: threes; Bob wins"
HEX = "players: Ann, Bob; game: hex; stake: 1"
ROUND = "game: threes; players: Ann, Bob; dice: 2; Ann rolls 3 3 keeps 3; Bob rolls 5 6 keeps 5"
ZERO = "dice: 1; Ann rolls 3 keeps 3; Bob rolls 1 keeps 1"
STORED = Path(__file__).parent / "stored"


@table(f"""
    players: Old Tom, Bob; game: threes; Bob wins; Tom leaves; Tom rejoins; again; Tom wins
        Old Tom +0, Bob +0
    players: Old Tom, Bob, Cat; game: hex; players: Tom, Bob; stake: 8; Bob wins
        Old Tom -8, Bob +8
    players: Tom, Old Tom; game: threes; Tom wins
        Tom +1, Old Tom -1
    game: sigils; dealer: Tom; players: Old Tom, Bob; Bob wins
        Bob +1, Old Tom -1
    players: Ann;Bob & Cat.; game: threes; Cat wins
        Ann -1, Bob -1, Cat +2
    {WON}; [9:04\u202fPM] then Dev & Eve join after Ann; again; 21:30 Eve wins
        Ann -2, Bob +1, Cat -2, Dev -1, Eve +4
    game: threes; players: Ann, Bob; Bob wins; later Dev joins; again; Bob wins
        Ann -2, Bob +3, Dev -1
    players: Ann, Bob and then Cat; game: threes; Cat leaves; Cat later rejoins; Cat wins
        Ann -1, Bob -1, Cat +2
    {THREE}, Dev, Eve; game: captain; stake: 1; dealer is now Cat; dealer wins
        Dev -1, Eve -1, Ann -1, Bob -1, Cat +4
    players: Ann, Just Bob; game: sigils; dealer: Just Bob; Ann wins
        Ann +1, Just Bob -1
    {THREE}; game: sigils; Ann owes Bob 3 for the line he dealt; Cat deals; Bob wins
        Ann -4, Bob +5, Cat -1
    {THREE}, Dev; game: captain; stake: 1; Eve deals; Ann says I hate how Eve deals; the crew wins
        Ann +1, Bob +1, Cat +1, Dev +1, Eve -4
    {THREE}; Ann owes Bob 3 for ale and a stew for Cat (not paid yet)
        Ann -3, Bob +3, Cat +0
    {HEX}; Bob wins; Dev joins; again; Bob wins
        Ann -2, Bob +2, Dev +0
    {HEX}; Bob wins; Ann leaves; Dev joins; again; Bob wins
        Ann -1, Bob +2, Dev -1
    {THREE}; game: threes; players: Ann, Bob; Bob wins; Dev joins; again; Bob wins
        Ann -2, Bob +2, Cat +0, Dev +0
    {THREE}; game: threes; players: Ann, Bob; Bob wins; players: Bob, Cat; again; Bob wins
        Ann -1, Bob +2, Cat -1
    {ROUND}; Ann all-in 6; Bob calls; Ann leaves; Bob rolls 4 keeps 4
        Ann +7, Bob -7
    {THREE}; game: threes; ante: 1; Bob wins; ante: 5; again; Ann wins
        Ann +9, Bob -3, Cat -6
    players: Ann, Bob; game: hex; Ann wins; stake 4; game: threes; Bob wins
        Ann +3, Bob -3
    players: Ann, Bob; game: threes; Ann wins; stake 4; game: hex; Bob wins
        Ann -3, Bob +3
    {WON}; settled; ante: 5; again; Ann wins
        Ann +10, Bob -5, Cat -5
    players: Ann, Bob; game: threes; {ZERO}; rule: zero=loses; game: threes; {ZERO}
        Ann -2, Bob +2
    players: Ann, Bob; game: threes; {ZERO}; settled; rule: zero=loses; game: threes; {ZERO}
        Ann -1, Bob +1
    {WON}; game: sigils
        Ann -1, Bob +2, Cat -1
    {WON}; game: hex
        Ann -1, Bob +2, Cat -1
    {ROUND}; Bob bets $1,000, and has paid 1,001 coins in all; Ann folds
        Ann -1, Bob +1
    {THREE}; Bob loans Ann 1,000 gp; Ann pays Bob back 3 gold; Ann repays 2 coins to Bob
        Ann -995, Bob +995, Cat +0
    {THREE}; Ann owes Bob 3 for 2 beers and 3 pies; Bob owes Cat 1 for Ann's drink in round 2
        Ann -3, Bob +2, Cat +1
    {THREE}; Bob lends Ann 10; game: threes; result: Ann +1,200, Cat -1,200; Ann pays Bob 10
        Ann +1200, Bob +0, Cat -1200
    {THREE}; Ann owes Bob 3 for ale; Ann pays back Bob 3 for ale
        Ann +0, Bob +0, Cat +0
""")
def test_what_each_is_owed(question, answer):
    assert paid(question) == answer


@table(f"""
    {WON}; Bob wins
        Line 4: This game already has its result. Write 'again' to start another.
    {WON}; ante: 5; game: threes
        Line 4: 'ante: 5' stands after a game, and either game could take it.
    {THREE}; game: threes; ante: 1; Bob wins; ante: 5; again; ante: 2
        Line 5: 'ante: 5' stands after a game, and neither game could take it.
    {WON}; settled; ante: 5
        Line 5: 'ante: 5' stands after a game, and neither game could take it.
    players: Mary Ann, Bob; game: threes; Bob wins; Ann joins
        Line 4: Mary Ann is already at the table.
    players: Old Tom, Big Tom; game: hex; players: Tom, Bob
        Line 3: 'Tom' could be Old Tom or Big Tom; write which.
    players: Tom, Old Tom, Bob; game: hex; players: Old Tom, Bob; Tom wins
        Line 4: 'Tom' is not at this table
    {WON}; Cat leaves and Dev joins
        Line 4: Write it as in 'Cat leaves'.
    {WON}; again; Cat wins and Dev joins
        Line 5: 'Cat wins and Dev' looks like more than a name.
    {WON}; Dev also joins
        Line 4: 'Dev also' looks like more than a name.
    players: Ann, #3; game: threes
        Line 1: '#3' starts a comment, so it is nobody's name.
    players: Note, Ann; game: threes
        Line 1: 'Note' would be misread as a name.
    players: Ann, Bob, ante 2; game: threes
        Line 1: 'ante 2' would be misread as a name.
    players: Ann, Bob, dealer: Dee; game: sigils
        Line 1: 'dealer: Dee' would be misread as a name.
    players: Ann, Bob, Ann owes Bob 3; game: threes
        Line 1: 'Ann owes Bob 3' would be misread as a name.
    players: Ann, Bob, etc.; game: threes
        Line 1: 'etc' would be misread as a name.
    {WON}; Hooray, Dev joins
        Line 4: 'joins' is for one name alone. For several, write 'Dev and Eve join'.
    {WON}; Bob wins again
        Line 4: Write 'Bob wins' alone, below 'again' if it is another game.
    {THREE}; game: sigils; dealer wins
        Line 2: The game needs a 'dealer:' line.
    {THREE}; Ann owes Bob 3 for ale, as does Cat
        Line 2: 'ale, as does Cat' may hold another debt or payment.
    {THREE}; Ann owes Bob 3 for ale (already paid back)
        Line 2: 'ale (already paid back)' may hold another debt or payment.
    {THREE}; Ann owes Bob 3 for ale and Cat for stew
        Line 2: 'ale and Cat for stew' may hold another debt or payment.
    {THREE}; Ann owes Bob 3 for ale and pays it back
        Line 2: 'ale and pays it back' may hold another debt or payment.
    {THREE}; note Dev joins
        Line 2: 'note Dev' looks like more than a name.
    {THREE}; Ann owes Bob 3 for ale, Dev joins
        Line 2: 'ale, Dev joins' may hold another debt or payment.
    players: Ann, Player 2; Ann owes Player 2
        Line 2: Write it as in 'Ann owes Bob 3'.
    {THREE}; Ann owes Bob 3 for ale, Cat owes Bob 2
        Line 2: 'ale, Cat owes Bob 2' may hold another debt or payment.
    {THREE}; Ann owes Bob 3 for ale and 2 for stew
        Line 2: 'ale and 2 for stew' may hold another debt or payment.
    {THREE}; Ann owes Bob 3 for ale, and so does Cat
        Line 2: 'ale, and so does Cat' may hold another debt or payment.
    {THREE}; Ann owes Bob 3 for ale Cat 2
        Line 2: 'ale Cat 2' may hold another debt or payment.
    {THREE}; game: threes; ante: 2 cp; Ann owes Bob 3 gp
        cp and gp cannot be added up
    {ROUND}; Bob bets $2; Ann calls 2 euros
        Line 7: $ and euros cannot be added up
""")
def test_what_could_mean_two_payouts_is_refused(question, answer):
    assert answer in unread(question)


@pytest.mark.parametrize(
    ("remark", "is_only_a_remark"),
    [
        ("the hand Cat won", True),
        ("ale, left on the table", True),
        ("ale and stew for Cat", True),
        ("Cat too", True),
        ("ale, stew too", True),
        ("round 2", True),
        ("darts Cat won 2 of", False),
        ("ale (Cat paid)", False),
        ("ale, Cat also", False),
        ("ale, Cat likewise.", False),
        ("ale, same for Cat", False),
        ("ale and Cat another", False),
        ("ale and Cat a coin", False),
        ("ale (stew 2)", False),
        ("ale, two more", False),
    ],
)
def test_a_remark_holds_no_second_debt(remark, is_only_a_remark):
    record = f"{THREE}; Ann owes Bob 3 for {remark}"
    if is_only_a_remark:
        assert paid(record) == "Ann -3, Bob +3, Cat +0"
    else:
        assert "may hold another debt or payment" in unread(record)


@pytest.mark.parametrize(
    ("loose", "plain"),
    [
        ("then Bob won.", "Bob wins"),
        ("Bob & Ann won the pot", "Ann and Bob win"),
        ("Cat: left the table", "Cat leaves"),
        ("Dev joined the game after Ann", "Dev joins after Ann"),
        ("Dev later joins", "Dev joins"),
        ("@Dev joined", "@Dev joins"),
        ("result: Ann=2 and Bob -2.", "result: Ann +2, Bob -2"),
        ("Ann borrowed 2 from Bob for ale", "Ann borrows 2 from Bob for ale"),
    ],
)
def test_a_loose_note_is_stored_in_its_plain_form(loose, plain):
    live = Table()
    assert [live.feed(line).exit for line in (THREE, "game: threes", loose)] == [0, 0, 0]
    assert live.text.splitlines()[-1] == plain


PROSE = """nobody|She|no one|Dev never|Dev did not|Dev won’t|Dev has|Dev wants to|Dev arrives and
    |Afterwards Dev|after dinner Dev|Dev this time|Dev with Eve|Dev + Eve|3. Dev|Cat again|same"""


@pytest.mark.parametrize("line", ["{} joins", "{} deals", "dealer: {}"])
@pytest.mark.parametrize("words", [words.strip() for words in PROSE.split("|")])
def test_prose_brings_in_nobody(line, words):
    refusal = unread(f"{THREE}; game: sigils; {line.format(words)}; dealer: Cat; Bob wins")
    assert f"Line 3: '{words}' looks like more than a name." in refusal


@pytest.mark.parametrize("name", ["Will Smith", "Old Will", "Tom the Red", "AC/DC", "big dave"])
def test_a_name_of_several_words_is_no_prose(name):
    assert paid(f"players: Ann; {name} joins; game: threes; Ann wins") == f"Ann +1, {name} -1"
    assert paid(f"players: Ann; game: sigils; {name} deals; Ann wins") == f"Ann +1, {name} -1"


@pytest.mark.parametrize(
    "lead", ["At 9:30", "(21:04)", "12/30/26, 9:04 PM -", "2026-12-30 21:04", "*", "• then"]
)
def test_a_time_or_a_bullet_is_no_part_of_a_name(lead):
    record = f"players: Ann; {lead} Dev joins; game: threes; {lead} Ann wins"
    assert paid(record) == "Ann +1, Dev -1"


@table(f"""
    {ROUND}; Bob bets 2, and has paid 7 coins in all
        result, ruling: The line says '7', where the record has 3.
    game: kings-ascent; players: Ann, Bob; Ann shows 3 and calls low; Bob plays 4: a point to Ann
        result, ruling: The line says 'Ann', where the record has Bob.
    game: threes; players: Ann, Bob; Ann rolls 1 2 3 4 5 and sets aside 1, for 2 so far
        result, ruling: The line says '2', where the record has 1.
    {ROUND}; Bob all-in 6; Ann calls; Bob leaves
        phase, ruling: Bob is all-in, and cannot leave with dice still to roll.
    {WON}; Ann pays Bob 1 for the beer
        balance, ruling: Ann has written debts of 0 to Bob, so this may be a purchase. If it is, and
        is paid for, nothing is owed: leave the line out. If it squares up, write 'Ann pays Bob 1'.
    {THREE}; Bob lends Ann 2; settled; Ann pays Bob 2
        balance, ruling: Ann can square up 0 coins with Bob at most. If it repays an earlier night,
        give that file too. If Bob now owes it back, write 'Ann lends Bob 2'.
""")
def test_what_is_untrue_is_illegal(question, answer):
    assert broken(question) == answer


def test_a_record_with_a_debt_is_a_night_and_carries_nothing_in():
    lone = Table("players: Ann, Bob\ngame: threes\ncarry: 5\nBob wins\n")
    refused = lone.feed("Ann owes Bob 1").data
    assert (refused["violations"][0]["code"], refused["written"]) == ("carry", False)


def test_a_name_that_differs_only_by_punctuation_gets_a_note():
    assert "'zeddy' and 'zeddy_'" in said("players: zeddy_, Bob; zeddy joins; game: threes")


@pytest.mark.parametrize(
    ("files", "net"),
    [
        ([WON, "players: Ann, Dev", "game: threes; Ann wins"], "Ann 0, Bob 2, Cat -1, Dev -1"),
        (
            [f"{THREE}; game: hex; players: Ann, Bob; Ann wins", "threes; Cat wins"],
            "Ann -1, Bob -1, Cat 2",
        ),
        ([WON, "threes; Ann wins; settled tonight"], "Ann -1, Bob 2, Cat -1"),
        ([WON, "threes; Ann wins; settled"], "Ann 0, Bob 0, Cat 0"),
        ([f"{THREE}; Ann owes Bob 3", "Ann pays Bob 2; settled tonight"], "Ann -1, Bob 1, Cat 0"),
        (
            [f"{THREE}; Ann owes Bob 3", "Ann owes Bob 5; Ann pays Bob 6; settled tonight"],
            "Ann -2, Bob 2, Cat 0",
        ),
        (
            [f"{THREE}; Bob lends Ann 3", "threes; ante 9; Ann wins; Ann pays Bob 3"],
            "Ann 18, Bob -9, Cat -9",
        ),
    ],
)
def test_what_passes_from_file_to_file(files, net, tmp_path):
    for number, text in enumerate(files):
        (tmp_path / str(number)).write_text(text.replace("; ", "\n"))
    answer = ask(["replay", *(str(tmp_path / str(number)) for number in range(len(files)))])
    assert ", ".join(f"{name} {coins}" for name, coins in answer["net"].items()) == net


def test_a_campaign_of_three_files_gives_the_same_coins_under_any_house_file(tmp_path):
    (tmp_path / "ours").write_text(
        '[threes]\nante = 3\nzero = "loses"\n[kings-ascent]\nfree = true'
    )
    (tmp_path / "theirs").write_text("[threes]\nante = 50\n[hex]\nsize = 3")
    nights = [
        f"{THREE}; Bob lends Ann 10; threes; Bob wins; hex; players: Ann, Bob; stake 1; k11"
        "; Bob resigns",
        "Dev joins; threes; ante 1; Ann wins; kings-ascent; Ann shows 3; Cat plays 4; abandoned",
        "Ann repays Bob 10; threes; Dev wins; settled tonight",
    ]
    for number, typed in enumerate(nights, 1):
        command = f"table {' '.join('abc'[:number])} --house ours --json"
        done = shell(command, typed.replace("; ", "\n"), cwd=tmp_path)
        answers = [*map(json.loads, done.stdout.splitlines())]
        assert all(answer["written"] for answer in answers), done.stdout
    assert answers[-1]["net"] == {"Ann": 1, "Bob": 4, "Cat": -4, "Dev": -1}
    for house in "", "--house theirs":
        replayed = json.loads(shell(f"replay a b c --json {house}", cwd=tmp_path).stdout)
        assert replayed["net"] == answers[-1]["net"]


def test_a_record_from_elsewhere_gets_only_what_a_house_file_sets(tmp_path):
    (tmp_path / "ours").write_text("[threes]\nante = 3")
    (record := tmp_path / "r").write_text(start := "players: Ann, Bob\ngame: hex\n")
    shell(
        "table r --house ours", "Ann wins\nthrees\nBob wins\nagain\nAnn wins\nundo 3", cwd=tmp_path
    )
    assert record.read_text() == f"{start}Ann wins\ngame: threes\n"
    shell("table r --house ours", "Bob wins", cwd=tmp_path)
    assert record.read_text().endswith("game: threes\nante: 3\nhouse: none\nBob wins\n")


@table("""
    - tom: rolled 3 3 and kept the threes.  # lucky
        Old Tom rolls 3 3 keeps 3 # lucky
    [21:04] Ann antes and Tom antes
        Ann antes / Old Tom antes # [21:04]
    ann ROLLS 56 keeps 5
        ann ROLLS 56 keeps 5
    Ann paid Tom back 0 gp for Tom's ale
        Ann pays Old Tom 0 gp for Tom's ale
    then Dev & Eve join after Tom
        Dev joins after Old Tom / Eve joins after Dev
    ante 2.
        ante: 2
    players: Tom and Ann
        players: Old Tom, Ann
    result: tom 3, ann -3
        result: Old Tom +3, Ann -3
    all settled
        settled tonight
""")
def test_a_loose_line_is_stored_in_its_plain_form(question, answer):
    live = Table(start := "players: Ann, Old Tom\ngame: threes\ndice: 2\n")
    assert live.feed(question).data["written"]
    assert " ".join(" / ".join(live.text.removeprefix(start).splitlines()).split()) == answer
    assert live.undo().exit == 0 and live.text == start


def test_every_answer_of_the_table_has_the_same_shape():
    live = Table()
    for line in [
        "players: A, B",
        "help",
        "hex",
        "stake: 2",
        "b9 x",
        "B a1",
        "a1",
        "hand A",
        "undo",
    ]:
        answer = live.feed(line).data
        assert answer["net"] == {"A": 0, "B": 0} and len(answer["games"]) == ("hex" in live.text)
    answer = live.feed("A resigns").data
    assert answer["summary"].startswith("A resigns. B wins") and answer["winner"] == "white"
    assert "Start the next game first" in live.feed("size: 5").summary


def test_a_line_and_the_bots_replies_are_written_together_or_not_at_all(tmp_path, monkeypatch):
    written, append = [], RecordFile.append

    def fail_once(file, lines):
        written.append(len(lines))
        append(file, lines * (100 if len(written) == 2 else 1))

    monkeypatch.setattr("tavern_cli.core.limits.FILE_BYTES", 1000)
    monkeypatch.setattr(RecordFile, "append", fail_once)
    (record := tmp_path / "r").write_text(start := "bots: Bob\nplayers: Ann, Bob\ngame: morris\n")
    (tmp_path / "in").write_text("d2\nAnn resigns\nundo\n")
    with (tmp_path / "in").open() as typed:
        monkeypatch.setattr("sys.stdin", typed)
        app.run(["table", str(record), "-q", "--time-limit", "0.05"])
    assert (written, record.read_text()) == ([2, 1], start)


@pytest.mark.parametrize("name", json.loads((STORED / "nets.json").read_text()))
def test_what_release_1_stored_opens_with_the_same_coins(name):
    text, nets = (STORED / name).read_text("utf-8"), json.loads((STORED / "nets.json").read_text())
    assert run("replay -", input=text).data["net"] == nets[name]
    assert Table(text).feed("net").data["games"][-1]["finished"]
