"""A record of Hex or Morris, given to that game's own verbs."""

from tests.tables import answer_to, broken, paid, table, unread

HEX = "game: hex; players: Ann, Bob; size: 2"
WON = "Ann plays a1; Bob plays b1; Ann plays a2"


@table(f"""
    hex settle --file - < {HEX}; stake: 2; {WON}
        Ann +2, Bob -2
    hex settle --file - --pot 5 < {HEX}; pot: 5; {WON}
        Ann +2, Bob -2
    hex settle --file - --pot 7 < {HEX}; Ann plays a1; Ann resigns
        Ann -4, Bob +4
    morris settle --file - < players: Ann, Bob; game: morris; pot: 5; draw
        Ann +0, Bob +0
""")
def test_the_players_are_paid_by_name(question, answer):
    assert paid(question) == answer


@table(f"""
    hex settle --file - --pot 3 < {HEX}; stake: 2; {WON}
        input: --pot disagrees with the record, whose pot is 4.
    hex settle --file - < {HEX}; stake: 2; pot: 4; {WON}
        input: Line 5: Give the pot or each player's stake, not both.
    hex validate --file - < {HEX}; {WON}; again; again
        input: The file holds 3 games; `tavern replay` reads a night.
    morris validate --file - < {HEX}
        input: The record is of 'hex', not of morris.
    hex validate --file - < {HEX}; Ann owes Bob 2
        input: The record has more than moves; `tavern replay` reads it.
    hex validate --file - < players: Ann, Bob; Ann owes Bob 2; game: hex
        input: The record has more than moves; `tavern replay` reads it.
""")
def test_what_is_no_lone_game_of_that_kind_is_refused(question, answer):
    assert unread(question) == answer


def test_an_illegal_move_has_its_step_and_the_position_before_it():
    question = f"hex validate --file - < {HEX}; Ann plays a1; Bob plays b1; Ann plays b1"
    assert broken(question).startswith("step 3, occupied")
    before = answer_to("hex validate --size 2 a1 b1 b1").text.splitlines()
    assert answer_to(question).text.splitlines()[-4:] == before[-4:]
