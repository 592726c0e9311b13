from tests.asking import ask, refusal


def test_usage_errors_name_their_cause():
    assert "--pot is given twice" in refusal("pot odds --pot 1 --POT=2")
    assert "--dealer" in refusal("sigils settle Ann=dealer")
    assert "'nan'" in refusal("threes odds --time-limit nan")
    assert "both" in refusal("threes odds --two-tables --rule zero=wins")
    assert "differ by more than case" in refusal("pot split 2 Ann ann")


def test_a_name_may_look_like_an_option_after_two_dashes():
    assert list(ask("pot split 4 A -- -E --F")["payouts"]) == ["A", "-E", "--F"]


def test_any_command_takes_a_time_limit():
    assert ask("pot split 2 A B --time-limit 1")["payouts"] == {"A": 1, "B": 1}
    assert "'soon'" in refusal("pot split 2 A B --time-limit soon")


def test_an_option_without_its_value_is_named():
    assert "--pot needs a value" in refusal("pot odds --pot")
