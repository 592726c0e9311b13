import pytest

from tests.asking import ask, notes, refusal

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
    assert ask(MOVES, input=record) == ask("morris moves d2 d6 f2 b6 b2xd6")


def test_a_set_up_may_be_typed_as_one_word_or_many():
    assert ask(["morris", "moves", FEN]) == ask(["morris", "moves", *FEN.split()])
    assert ask(["morris", "moves", FEN]) == ask("morris moves d2 d6 f2 b6")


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
    ],
)
def test_another_game_or_a_second_one_is_refused(record, named):
    assert named in refusal(MOVES, input=record)


@pytest.mark.parametrize(
    ("record", "said"),
    [
        ("d2 (d6) f4", "take away the brackets"),
        ("d2; d6; f4", "as a comment"),
        ('[Result "0-1"]\n1. d2 d6', "end the moves with 0-1"),
        ("1. d2 d6 2. f4 3. b4 a1", "Number 2 has 1 move"),
        ("d2 resign 0-1", "closing result is ignored"),
    ],
)
def test_what_is_passed_over_gets_a_note(record, said):
    assert said in notes(MOVES, input=record)
