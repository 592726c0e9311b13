import warnings

import pytest

from tests.asking import ask, codes, notes, refusal

VALIDATE = "hex validate --file -"
GOLEM = "(;FF[4]EV[null]PB[{}]PW[{}]SZ[2]SO[https://www.littlegolem.net];W[ba];B[aa];W[bb])"


@pytest.mark.parametrize(
    ("record", "winner", "to_move"),
    [
        ("(;GM[11]SZ[5]RE[W+Resign];B[c3];W[a1];B[d1])", "white", None),
        ("(;GM[11]SZ[5];B[c3];W[a1]RE[B+T])", "black", None),
        ("(;GM[11]SZ[5]RE[B+F];B[c3];W[forfeit])", "black", None),
        ("(;GM[11]SZ[2]RE[W+Time];B[a1];W[b1];B[a2])", "black", None),
        ("(;GM[11]SZ[5]RE[W+];B[c3])", None, "white"),
        ("(;GM[11]SZ[3]AB[a1:a3]PL[W])", "black", None),
        ("(;GM[11]SZ[3]AB[];B[a1]AW[])", None, "white"),
        ("(;GM[11]SZ[3]AB[a1])", None, "white"),
        ("(;AP[HexGui:0.10]GM[11]SZ[3]AB[a1])", None, "black"),
        ("(;AP[HexGui:0.10]GM[11]SZ[3]AB[a1];C[x];PL[W])", None, "white"),
        ("(;GM[11]SZ[3]AB[a1]PL[W];B[b2])", None, "white"),
        ("(;GM[11]SZ[2];B[a1]IP[];W[b1];B[a2])", None, "white"),
        ("(;GM[11]SZ[2];B[a1];W[];B[a2])", "black", None),
        ("(;GM[11];SZ[2];B[a1];W[pass];B[a2])", "black", None),
        (GOLEM.format("[a]x]", "b\\"), "black", None),
        ("(;FF[4]SZ[13]RE[B]SO[littlegolem.com];W[gg])", "black", None),
        ("(;FF[4]SZ[13]RE[W]SO[littlegolem.com];W[gg];B[swap];W[aa])", "white", None),
        ("(;FF[4]SZ[13]RE[W]SO[littlegolem.com])", "white", None),
        ("(;FF[4]SZ[3]KM[0];B[a1])", None, "white"),
        ("https://hexworld.org/board/#2r9mc1,a1:pa2", "black", None),
        ("a1 pass a2 passes", None, "black"),
    ],
)
def test_every_property_that_bears_on_the_game_is_used(record, winner, to_move):
    answer = ask(VALIDATE, input=record)
    assert (answer["winner"], answer["to_move"]) == (winner, to_move)


@pytest.mark.parametrize("encoding", ["shift_jis", "utf-8", "utf-8-sig", "utf-16"])
def test_the_named_encoding_is_used_unless_the_file_was_saved_again(encoding, tmp_path):
    # In Shift JIS, the comment ends in the byte of a backslash.
    text = "(;GM[11]CA[Shift_JIS]SZ[2];B[a1]C[可能];W[b1];B[a2])"
    (tmp_path / "g.sgf").write_bytes(text.encode(encoding))
    assert ask(["hex", "validate", "--file", str(tmp_path / "g.sgf")])["winner"] == "black"


@pytest.mark.parametrize(
    ("record", "named"),
    [
        ("(;FF[4]SZ[24];b[kg];r[ki])", "TwixT"),
        ("(;FF[4]SZ[8]SO[littlegolem.net];W[E1];B[D4])", "another game"),
        ("(;FF[4]SZ[9]AB[cc][dd]AW[gg][ee])", "another game"),
        ("(;FF[4]SZ[9]KM[6.5];W[cc];B[dd])", "another game"),
        ("(;GM[11];B[a1]);W[b2])", "in no game"),
        ("(;GM[11]SZ[5];SZ[7])", "two values of SZ"),
        ("(;GM[11];B[a1];AW[b2])", "after play has begun"),
        ("(;GM[11]AB[a1:z9999])", "larger than any board"),
        ("https://hexworld.org/board/#5a1b2", "after its size"),
        ("https://hexworld.org/board/#5," + "a1" * 10_000, "limit"),
        ("1. a1 b2 2. c3 d4\n1. e5 a2", "one game at a time"),
    ],
    ids=range(11),
)
def test_what_is_not_understood_is_refused(record, named):
    assert named in refusal(VALIDATE, input=record)


@pytest.mark.parametrize(
    ("record", "said"),
    [
        ("(;GM[11]RE[B];B[a1])", "the moves decide"),
        ("(;GM[11]RE[Ann won];B[a1])", "'ann won' is ignored"),
        ("(;GM[11];B[a1];X[b2])", "X is unknown"),
        ("(;GM[11];B[a1]PL[B])", "moved last"),
        ("(;GM[11];B[a1]) b2", "outside the SGF game"),
    ],
)
def test_what_is_passed_over_gets_a_note(record, said):
    assert said in notes(VALIDATE, input=record)


def test_no_pot_is_paid_against_the_result_of_an_unfinished_game():
    settle, game = "hex settle --file -", "(;GM[11]SZ[3]RE[{}];B[b2];W[a1])"
    assert "write RE[W+R]" in refusal(settle, input=game.format("W+"))
    assert ask(settle, input=game.format("W+R"))["winner"] == "white"
    assert ask(settle, input=game.format("B+"))["winner"] == "black"


def test_the_advice_for_a_set_up_with_odd_counts_can_be_followed():
    record = "(;GM[11]SZ[4];AB[b2]AW[a1][c3][d1])"
    assert "add --to-move" in ask(VALIDATE, 1, input=record)["summary"]
    assert ask(f"{VALIDATE} --to-move white", input=record)["to_move"] == "white"


def test_a_pass_leaves_nothing_to_swap():
    assert codes("hex validate pass swap --rule swap=on") == ["swap"]
    record = "game: hex\nplayers: Ann, Bob\nsize: 2\nAnn plays a1\nBob passes\nAnn plays a2"
    assert ask("replay -", input=record)["winners"] == ["Ann"]


def test_reading_sgf_leaves_the_warning_filters_of_a_program_alone(monkeypatch):
    """To swap them, even for a moment, is not safe among threads."""
    monkeypatch.setattr(warnings, "catch_warnings", None)
    before = [*warnings.filters]
    ask(VALIDATE, input="(;GM[11];B[a1])")
    monkeypatch.undo()
    assert warnings.filters == before


def test_a_file_with_too_many_nodes_is_refused_before_it_is_parsed():
    nodes = (";" * 1000 + "\n") * 2000
    assert "limit of 2,000,000 nodes" in refusal(VALIDATE, input=f"(;GM[11]{nodes})")
