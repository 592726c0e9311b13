from tests.tables import said, table

MEND = "Add any move that is lost; if none is, take the numbers out."


@table(f"""
    hex validate 1. a1 b2 2. c3 d4 3. e5
        Legal, by the rule sheet: White is to move.
    hex validate 1. a1 2. b2 3. c3 d4
        Legal, by the rule sheet: Black is to move.
    hex validate 1. a1 1... b2 2. c3 d4 3. e5
        Legal, by the rule sheet: White is to move.
    hex validate 1... a1 2. b2 c3 3. d4
        Legal, by the rule sheet: Black is to move.
    hex validate 1. a1 b2 c3
        Legal, by the rule sheet: White is to move.
    hex validate 1. b a1, w b2 2. Black: c3, white d4 3. b e5
        Legal, by the rule sheet: White is to move.
    hex validate --black a1 --white b2 2. c3 d4
        Legal, by the rule sheet: Black is to move.
    hex validate 1. a1 b2 3. c3 d4
        Move 3 follows move 1. {MEND}
    hex validate 1. a1 b2 2. c3 d4 3. f6 g7 2. e5
        Move 2 follows move 3. {MEND}
    hex validate 2. a1 b2
        The game starts at move 2. {MEND}
    hex validate 1. a1 b2 2. c3 3. d4 e5
        Number 2 has 1 move, not 2. {MEND}
    hex validate 1. a1 2. b2 3. c3 d4 4. e5
        Number 3 has 2 moves, not 1. {MEND}
    hex validate 1. a1 b2 2. c3 d4 1. e5
        The numbers start again after 2; give one game at a time.
""")
def test_the_numbers_show_where_a_move_is_lost(question, answer):
    assert said(question) == answer
