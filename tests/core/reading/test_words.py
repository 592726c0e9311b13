import pytest

from tavern_cli.core.reading.words import (
    has_open_quote,
    join_quoted,
    look_up,
    normalise,
    shell_words,
    tight,
    unknown,
    unquoted,
    words,
    yes_or_no,
)
from tavern_cli.core.refusals import Unreadable


def test_two_spellings_compare_equal():
    assert normalise("  ZOE\u0308’s\u00a0 –７\u200b Straße") == "zoë's -7 strasse"


@pytest.mark.parametrize(
    ("texts", "items"),
    [
        (["a,b  AND", "& c"], ["a", "b", "c"]),
        (["“a b”", "X，x"], ["a", "b", "X", "x"]),
        (["and"], ["and"]),
    ],
)
def test_the_items_of_a_list(texts, items):
    assert words(*texts) == items


def test_spaces_around_a_mark_go():
    assert tight(" a b = c=d ", "=") == "a b=c=d"


@pytest.mark.parametrize(
    ("typed", "joined"),
    [
        ("“Old Tom”=3 Ann=1", ["“Old Tom”=3", "Ann=1"]),
        ("a,«b c d», e", ["a,«b c d»,", "e"]),
        ("“a” “b c”:1 d", ["“a”", "“b c”:1", "d"]),
        ("‘it’s all’ b", ["‘it’s", "all’", "b"]),
        ("“never closed", ["“never", "closed"]),
    ],
)
def test_what_stands_in_a_phones_quotes_is_put_together(typed, joined):
    assert join_quoted(typed.split()) == joined


def test_only_quotes_around_the_whole_are_taken_off():
    texts = ["“a”", "„a“", "“”", "“a” “b”", "“a", "a”", "", "““a”"]
    assert [*map(unquoted, texts)] == ["a", "a", *texts[2:]]
    assert [*map(has_open_quote, ["“a", "„a", "«a", "“”", "„a“", "‘a", ""])] == [
        1,
        1,
        1,
        0,
        0,
        0,
        0,
    ]


def test_a_command_is_split_as_by_a_shell():
    assert shell_words("""a "b c" d\\ e""") == ["a", "b c", "d e"]
    with pytest.raises(Unreadable, match=r"^The command cannot be split into words: No ") as caught:
        shell_words("a 'b")
    assert caught.value.code == "usage"


@pytest.mark.parametrize(
    ("word", "known", "hint", "rest"),
    [
        ("SUNN", ["Sun"], "a hint", "; did you mean 'Sun'?"),
        ("x", ["Sun"], "a hint", "; a hint."),
        ("x", ["Sun"], "", "; expected Sun."),
        ("x", "abcdefghijklmn", "", "; expected a, b, c, d, e, f, g, h, i, j, k, l, m or n."),
        ("x", "abcdefghijklmno", "", "."),
        ("x", [], "", "."),
        (
            "s\u057dn",
            ["sun"],
            "",
            " (it holds U+057D ARMENIAN SMALL LETTER SEH); did you mean 'sun'?",
        ),
        ("\ue000", [], "", " (it holds U+E000 unnamed)."),
        ("ZÖ", ["zöe"], "", "; did you mean 'zöe'?"),
    ],
)
def test_an_unknown_word_gets_the_best_help_there_is(word, known, hint, rest):
    refusal = unknown(word, "a tile", known, hint)
    assert (refusal.code, refusal.message) == ("unknown-word", f"'{word}' is not a tile{rest}")


def test_a_word_is_looked_up_in_any_case():
    assert (look_up(" A ", {"a": 1}, "it"), yes_or_no("ON"), yes_or_no("n")) == (1, True, False)
    with pytest.raises(Unreadable, match=r"^'perhaps' is not yes or no; expected yes,"):
        yes_or_no("perhaps")
