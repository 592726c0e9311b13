import pytest

from tests.asking import LINE, ask, disputes, refusal
from tests.folders import move_config
from tests.tables import table, unread

HOUSE = "threes odds --house -"
FAR = "sigils validate mind body soul air sun fire earth water moon"


def test_house_rules_come_from_the_flag_then_the_named_file_then_the_users_own(
    tmp_path, monkeypatch
):
    def moon(options=""):
        return ask(f"sigils validate {LINE} {options}")["rules"]["moon"]

    with pytest.MonkeyPatch.context() as patch:
        own = move_config(tmp_path, patch)
    own.parent.mkdir(parents=True)
    for name, value in (
        (own, "both-ends"),
        ("env", "far-free"),
        ("named", "far-end"),
    ):
        (tmp_path / name).write_text(
            f"[Sigils]\nmoon = “{value}”\n[hex]\nsize = 3", encoding="utf-8-sig"
        )
    assert (moon(), disputes(ask(FAR))) == ("far-end", ["moon=both-ends"])
    move_config(tmp_path, monkeypatch)
    assert (moon(), disputes(ask(FAR, 1))) == ("both-ends", [])
    monkeypatch.setenv("TAVERN_HOUSE", str(tmp_path / "env"))
    assert (moon(), moon(f"--house {tmp_path}/named")) == ("far-free", "far-end")
    assert moon("--rule Moon=Both-Ends") == "both-ends"
    ask("hex validate d4", 1)
    ask("hex validate d4 --size 4")
    assert "did you mean 'moon'" in refusal("sigils odds --house -", input="[sigils]\nmon = 1")


@table(f"""
    threes odds --rule zero
        usage: A house rule is written NAME=VALUE, not 'zero'.
    threes odds --rule zero=wins --rule ZERO=loses
        usage: The rule zero is set to both wins and loses.
    threes odds --rule moon=far
        unknown-word: 'moon' is not a house rule of Threes; expected zero or odd.
    threes odds --rule zero=draws
        unknown-word: 'draws' is not a value of the rule zero; expected wins or loses.
    queens-ascent odds 2 --rule wrap=on
        unknown-word: 'wrap' is not a house rule of Queen's Ascent; it has none.
    {HOUSE} < zero = 'loses'
        input: House file '-': 'zero' must stand under a game, such as [threes].
    {HOUSE} < [chess]
        unknown-word: House file '-': 'chess' is not a game; expected sigils, threes, kings-ascent,
        queens-ascent, captain, hex or morris.
    {HOUSE} < [threes]; zero = 'wins'; Zero = 'loses'
        input: House file '-': 'Zero' is set twice.
    {HOUSE} < [threes]; dice = 1.5
        input: House file '-': The value of 'dice' must be a word or a whole number.
    {HOUSE} < [threes]; dice = {10**30}
        limit: House file '-': The number of dice can be 30 at most, not
        '1000000000000000000000000000000'.
    {HOUSE} < [threes]; dice = {10**30 + 1}
        input: House file '-': The value of 'dice' must be a word or a whole number.
    {HOUSE} < [threes]; dices = 3
        unknown-word: House file '-': 'dices' is not a house rule or setting of Threes; did you mean
        'dice'?
    {HOUSE} < [threes]; zero = false
        unknown-word: House file '-': 'off' is not a value of the rule zero; expected wins or loses.
    {HOUSE} < # {"." * 101}; a{".a" * 101} = 1
        limit: House file '-': Line 2: It has more than 100 dots.
""")
def test_what_cannot_be_read(question, answer):
    assert unread(question) == answer


def test_a_house_file_as_people_write_it():
    house = "[Kings_Ascent]\nWRAP = true\n[hex]\nblack_joins = 'left-right'\nswap = false"
    assert ask("kings-ascent odds --house -", input=house)["rules"] == {"wrap": "on"}
    answer = ask("hex validate --size 2 a1 a2 b1 --house -", input=house)
    assert (answer["winner"], answer["rules"]) == ("black", {"swap": "off"})
    assert "It is not TOML: " in refusal(HOUSE, input="[threes")
    assert "64 KiB" in refusal(HOUSE, input="#\n" * 32_769)
