"""Tiles, lines, patterns and seals, as people write them."""

from tests.games.sigils.test_rules import GAME, LINE, SEAL, SETTLE
from tests.tables import answer_to, table, unread


@table(f"""
    sigils validate sun moon pluto
        unknown-word: 'pluto' is not a tile; the tiles are mind body soul air earth fire water sun
        moon.
    sigils seal sun moon pluto
        unknown-word: One of the words is not a tile.
    sigils seal
        usage: Give the line, or run this on a terminal to type it unseen.
    sigils odds sun moon
        input: A pattern has nine places, not 2 places; write _ for each unknown tile, or give
        places, as in 1=sun 4=mind.
    sigils odds 1=sun moon
        input: Give every known tile as PLACE=TILE, or write out all nine places.
    sigils odds 1=sun 1=moon
        input: Place 1 is given two different tiles.
    sigils odds 10=sun
        limit: A place can be 9 at most, not '10'.
    sigils odds 0=sun
        input: A place must be 1 or more, not 0.
    sigils odds 1=
        unknown-word: '' is not a tile; the tiles are mind body soul air earth fire water sun moon.
    sigils odds --pot 3
        usage: --pot needs --players, who would share it.
    sigils validate {LINE} --seal {SEAL}
        usage: --seal and --key go together: give both, or neither.
    sigils validate {LINE} --seal 4d01 --key oak
        input: '4d01' is not a seal, which is 20 digits and letters a to f.
    sigils validate {LINE} --seal {SEAL} --key oak!
        input: A key is letters, digits, dashes and spaces, and not empty.
    {SETTLE} Dealer=dealer
        input: No player may be called 'dealer'; give the dealer's line with --dealer.
    game: sigils; dealer-ante: x
        input: Line 2: The dealer's ante must be a whole number, 0 or more, not 'x'.
    {GAME}; Ann reveals
        input: Line 4: A place must be a whole number, 1 or more, not ''.
    {GAME}; Ann reveals 1 sun moon
        input: Line 4: Name one place and at most one tile, not '1 sun moon'.
    {GAME}; Ann peeks 1 son
        unknown-word: Line 4: What Ann peeks cannot be read; write 'peeks PLACE [TILE]'. 'son' is
        not a tile; did you mean 'sun'?
    {GAME}; double-ante: Eve
        unknown-word: Line 4: 'Eve' is not at this table; did you mean 'Dee'?
    game: sigils; players: Ann
        input: Line 1: The game needs a 'dealer:' line.
""")
def test_what_cannot_be_read(question, answer):
    assert unread(question) == answer


@table(f"""
    sigils validate Mercury,salt,SULFUR 🜁🜂 🜃 🜄 sol ☾
        sigils validate {LINE}
    sigils solve ☉ _ . mind… ? _
        sigils solve 1=sun 4=mind
    sigils solve 1 = sun, 2=_ 4=mind 1=sol
        sigils solve 1=sun 4=mind
    {SETTLE} Ann=DEALER --paid ann
        {SETTLE} Ann='{LINE}' --paid Ann
    {GAME}; Ann reveals 1=sun; Bob reveals 2: moon
        {GAME}; Ann reveals 1 sun; Bob reveals 2 moon
""")
def test_two_ways_to_write_the_same(question, answer):
    assert answer_to(question).exit == 0 and answer_to(question) == answer_to(answer)


def test_an_overlong_line_of_a_stream_is_refused_and_the_next_is_judged():
    lines = answer_to(f"sigils validate - < {'x' * 70_000}; {LINE}").data["answers"]
    assert (lines[0]["error"]["code"], lines[1]["valid"]) == ("limit", True)
