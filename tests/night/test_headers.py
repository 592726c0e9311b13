"""Headers, and where in a record they may stand."""

from tests.tables import paid, table, unread

HEX = "game: hex; players: Ann, Bob"


@table(f"""
    players: Ann, Bob
        input: The record does not name its game; start it with, say, 'game: threes'.
    game: chess
        unknown-word: Line 1: 'chess' is not a game; expected sigils, threes, kings-ascent,
        queens-ascent, captain, hex or morris.
    game: hex
        input: Line 1: The game needs a 'players:' line.
    game: sigils
        input: Line 1: The game needs a 'players:' line and a 'dealer:' line.
    game: hex; player: Ann, Bob
        unknown-word: Line 2: 'player' is not a header of this game; did you mean 'players'?
    game: sigils; players: Ann; dealer:
        input: Line 3: The dealer needs a name.
    {HEX}; format: 2
        format: Line 3: This tavern reads records of format 1, not '2'.
    {HEX}; size: 3; Size: 3
        input: Line 4: The header size is given twice. For the next game, put it below that game's
        'game:' line.
    {HEX}, ANN
        input: Line 2: Two players are called 'ANN'; names must differ by more than case.
    {HEX}; rule: swap=on; rule: swap=off
        usage: Line 4: The rule swap is set to both on and off.
    {HEX}; dice: 3
        unknown-word: Line 3: 'dice' is not a header of this game; expected players, rule, house,
        size, pot, stake, first or black-joins.
    players: Ann, Bob; size: 3; game: hex; Ann resigns; game: hex
        input: Line 2: Above the first game of a night, no header but players, rule and format may
        stand. Move it below a 'game:' line.
    {HEX}; Ann
        input: Line 3: Nothing says what Ann does.
    {HEX}; Ann: pleys a1
        unknown-word: Line 3: 'pleys' is not a verb of this game; did you mean 'plays'?
    {HEX}; abandond
        unknown-word: Line 3: 'abandond' is not an event; did you mean 'abandoned'?
    {HEX}; xyz
        unknown-word: Line 3: 'xyz' is not an event; write a name and a verb.
    {HEX}; Old Tom plays a1
        unknown-word: Line 3: 'Old Tom' is not at this table; expected Ann or Bob.
    {HEX}; Eve jumps
        unknown-word: Line 3: 'Eve' is not at this table; expected Ann or Bob.
    {HEX}; Ann quickly plays a1
        unknown-word: Line 3: 'quickly' is not a verb of this game; expected plays, swaps, passes or
        resigns.
    game: hex; players: Ann, Old Tom; Ann Marie plays a1
        unknown-word: Line 3: 'Ann Marie' is not at this table; expected Ann or Old Tom.
""")
def test_what_cannot_be_read(question, answer):
    assert unread(question) == answer


@table(f"""
    game: Nine Men’s Morris.; [9:41] - @Stake ： 2.; players: Ann、Old  Tom，; old tom, resigns
        Ann +2, Old Tom -2
    game: Captain, O' Captain; players: A, B, C, D; dealer: E; - abandoned.
        A +0, B +0, C +0, D +0, E +0
    {HEX}; Black_Joins: left-right; size: 1; stake: 1; format: 1; Ann: plays: a1
        Ann +1, Bob -1
    game: hex; players: Ann, Ann Marie; stake: 1; Ann Marie resigns
        Ann +1, Ann Marie -1
    game: hex; players: @stake, Bob; stake: 1; @stake: resigns
        @stake -1, Bob +1
""")
def test_headers_and_names_as_people_write_them(question, answer):
    assert paid(question) == answer
