import pytest

from tests.asking import ask, disputes, notes, refusal

MUST = "--rule removal=must"
MOVES = "morris moves --file -"
FEN = "********/@**OO**@/******** w p p 2 7 2 7 0 0 0 -1 3"


@pytest.mark.parametrize(
    "record",
    [
        "1. 20 5 2. 21 4 3. 19x5",
        "20 5 21 4 19 x5",
        f"{FEN}\n3. b2xd6",
        f"{FEN}\n19x5",
        f"{FEN} ids:nodes\n3. b2xd6",
        '[Event "The “Crossroads” cup"]\n[Site “Here”]\n1. d2 d6 2. f2 b6 3. b2xd6',
        '[Variant "Nine Men’s Morris"]\n1. d2 {a} 1... d6 (1... a1) 2. f2 b6 3. b2 xd6 *',
        '[Variant "standard_9mm"]\n[Result "*"]\n1. d2 2. d6 3. f2 4. b6 5. b2xd6',
    ],
)
def test_every_way_to_write_a_game_gives_the_same_answer_and_no_note(record):
    assert ask(MOVES, input=record) == ask(f"morris moves d2 d6 f2 b6 b2xd6 {MUST}")


@pytest.mark.parametrize("record", ['[Event "a"]\nd2 d6 f2 b6', FEN, "20 5 21 4"])
def test_a_game_from_a_program_is_played_as_programs_play_unless_the_rule_is_set(record, tmp_path):
    (house := tmp_path / "house.toml").write_text('[morris]\nremoval = "may"')
    assert "b2x-" not in ask(MOVES, input=record)["moves"]
    assert "b2x-" in ask(f"{MOVES} --rule removal=may", input=record)["moves"]
    assert "b2x-" in ask([*MOVES.split(), "--house", str(house)], input=record)["moves"]
    assert disputes(
        ask(f"morris validate --file - {19 if record[0] == '2' else 'b2'}", 1, input=record)
    ) == ["removal=may"]


def test_a_set_up_may_be_typed_as_one_word_or_many():
    assert ask(["morris", "moves", FEN]) == ask(["morris", "moves", *FEN.split()])
    assert ask(["morris", "moves", FEN]) == ask(f"morris moves d2 d6 f2 b6 {MUST}")


@pytest.mark.parametrize(
    ("record", "named"),
    [
        ("(d2 d6) f4", "follows no move"),
        ("(2,1) (3,5)", "follows no move"),
        ('[Variant "Nerenchi"]\n1. a1 d7', "not of Nine Men's Morris"),
        ('[Event "a"]\n1. d2 d6\n[Event "b"]\n1. a1 a7', "one game at a time"),
        ('1. d2 d6\n[Event "b"]\na1 a7', "one game at a time"),
        ("1. d2 d6 2. f4 b4\n\n1. a1 a7", "one game at a time"),
        ("1 d2 d6", "'1' is not a point"),
        ("d2; d6; f4", "looks like moves"),
        ("1. d2 d6; 2. f4 b4 1-0 # a short one", "looks like moves"),
        ("d2 d6 ; resign", "looks like moves"),
        ("1. d2 d6 2. f4 3. b4 a1", "Number 2 has 1 move, not 2"),
        ("1. d2 d6 3. f4 b4", "Move 3 follows move 1"),
        ("4. d2 d6 5. f4 b4", "starts at move 4"),
    ],
)
def test_another_game_a_second_one_or_a_lost_move_is_refused(record, named):
    assert named in refusal(MOVES, input=record)


@pytest.mark.parametrize(
    "comment", ["; f4 is better", "; 1998", ";;;", "# f4 b4", "(1... a1 ; f4\n)"]
)
def test_a_comment_is_no_move(comment):
    assert ask(MOVES, input=f"1. d2 d6 {comment}") == ask("morris moves d2 d6")


def test_brackets_without_a_move_number_get_a_note():
    assert "take away the brackets" in notes(MOVES, input="d2 (d6) f4")


@pytest.mark.parametrize(
    "record",
    ['[Result "0-1"]\n1. d2 d6', "d2 resign 0-1", '[Result "1-0"]\n1. d2 d6 0-1'],
)
def test_no_pot_is_paid_against_a_written_result(record):
    assert "to pay by the moves, delete it" in refusal("morris settle --file -", input=record)
    assert "they decide" in notes("morris validate --file -", input=record)


@pytest.mark.parametrize(
    ("record", "winner"),
    [('[Result "1/2-1/2"]\n1. d2 d6', "draw"), ('[Result "0-1"]\n1. d2 d6 0-1', "black")],
)
def test_a_result_that_agrees_is_paid_without_a_note(record, winner):
    answer = ask("morris settle --file -", input=record)
    assert (answer["winner"], "notes" in answer) == (winner, False)
