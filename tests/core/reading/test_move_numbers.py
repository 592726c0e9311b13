from tests.tables import said, table


@table("""
    hex validate 1. a1 b2 2. c3 d4 3. e5
        Legal, by the rule sheet: White is to move.
    hex validate 1. a1 2. b2 3. c3 d4
        Legal, by the rule sheet: Black is to move.
    hex validate 1. a1 1... b2 2. c3 d4 3. e5
        Legal, by the rule sheet: White is to move.
    hex validate 1... a1 2. b2 c3 3. d4
        Legal, by the rule sheet: Black is to move.
    hex validate 1. a1 b2 3. c3 d4
        Legal, by the rule sheet: Black is to move. Move 3 follows move 1. The moves are read in the
        order written.
    hex validate 2. a1 b2 3. c3 d4 2. e5
        Legal, by the rule sheet: White is to move. Move 2 follows move 3. The moves are read in the
        order written.
    hex validate 1. a1 b2 2. c3 3. d4 e5
        Legal, by the rule sheet: White is to move. Number 2 has 1 move. The sides are read as
        taking turns.
    hex validate 1. a1 2. b2 3. c3 d4 4. e5
        Legal, by the rule sheet: White is to move. Number 3 has 2 moves. The sides are read as
        taking turns.
    hex validate 1. a1 b2 c3
        Legal, by the rule sheet: White is to move. Number 1 has 3 moves. The sides are read as
        taking turns.
    hex validate 1. a1 b2 2. c3 d4 1. e5
        The numbers start again after 2; give one game at a time.
""")
def test_the_numbers_show_where_a_move_is_lost(question, answer):
    assert said(question) == answer
