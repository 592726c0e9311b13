"""The rules of Sigils: what is illegal, and who is paid."""

import pytest

from tavern_cli.games.sigils import rules
from tests.tables import answer_to, broken, paid, said, table

LINE = "mind body soul air fire earth water sun moon"
NEAR = "body mind soul air fire earth water sun moon"  # two tiles wrong, by a place each
ENDS = "moon body soul air fire earth water sun mind"  # two tiles wrong, by eight places each
THREE_OUT = "body soul mind air fire earth water sun moon"  # by four places in all
FOUL = "mind body soul air earth fire water sun moon"
FAR_END = "air sun mind body soul fire earth water moon"
FAR_FREE = "air sun fire earth water moon mind body soul"
SEAL = "4d01-d9c8-9bfa-51de-f686"
GAME = "game: sigils; dealer: Dee; players: Ann, Bob"
SETTLE = f"sigils settle --dealer '{LINE}'"
LAID = f"Dee lays {LINE}; Ann lays {NEAR}; Bob lays {LINE}"


@pytest.fixture(autouse=True)
def judged_afresh():
    """A verdict remembered from another test would hide a broken rule from mutation testing."""
    for remembering in (rules._judge_tiles, rules.is_legal, rules._fixes, rules.moon_places):
        remembering.cache_clear()


@table(f"""
    sigils validate mind mind soul air fire earth water sun sun
        tiles, sheet: The line must use each tile once, but has Mind 2 times, Sun 2 times, no Body
        and no Moon.
    sigils validate mind body air soul fire earth water sun moon
        primes, sheet: The primes (places 1, 2 and 4) have unequal gaps, of 0 and 1 tiles.
    sigils validate {FOUL}
        air-earth, sheet: Air (place 4) touches Earth (place 5). fire-water, sheet: Fire (place 6)
        touches Water (place 7).
    sigils validate mind body soul air fire sun earth moon water
        sun-moon, sheet: Moon (place 8) is not next to Sun (place 6), nor in place 1.
    sigils validate {FAR_FREE}
        sun-moon, house-rule: Moon (place 6) is not next to Sun (place 2), nor in place 9.
    sigils validate {FAR_END} --rule moon=both-ends
        sun-moon, house-rule: Moon (place 9) is not next to Sun (place 2), nor do they hold the two
        ends.
    sigils validate air fire mind body soul sun earth water moon --rule moon=far-free
        sun-moon, sheet: Moon (place 9) is not next to Sun (place 6), nor in place 1.
    sigils validate air moon fire earth sun water mind body soul
        sun-moon, sheet: Moon (place 2) is not next to Sun (place 5), nor in place 1 or 9.
    sigils validate {LINE} --seal {SEAL} --key oak
        seal, ruling: The seal is broken: line and key do not fit it.
    sigils odds 1=air 2=earth
        no-line, sheet: No legal line fits these tiles; if they are right, it is a foul.
    {SETTLE} Ann='sun moon'
        tiles, sheet: Ann's line must use each tile once, but has no Mind, no Body, no Soul, no Air,
        no Earth, no Fire and no Water.
    sigils settle --dealer '{LINE} sun' Ann='{LINE}'
        tiles, sheet: The dealer's line must use each tile once, but has Sun 2 times.
    game: sigils; dealer: Dee; players: Dee
        players, sheet: Sigils needs at least one player besides the dealer.
    {GAME}; Bob reveals 1
        turn, sheet: It is the turn of Ann, not of Bob.
    {GAME}; Dee ends
        turn, sheet: It is the turn of Ann, not of Dee.
    {GAME}; Ann reveals 1; Bob peeks 2; Bob ends
        turn, sheet: It is the turn of Ann, not of Bob.
    {GAME}; Ann peeks 3; Bob reveals 3
        tile-held, sheet: Ann peeked at place 3, and holds that tile until their next turn.
    {GAME}; Ann peeks 3; Bob peeks 3
        tile-held, sheet: Ann peeked at place 3, and holds that tile until their next turn.
    {GAME}; Ann antes 2
        ante, ruling: Ann's ante is 1 coin, not 2.
    {GAME}; dealer-ante: 2; Dee antes 1
        ante, ruling: Dee's ante is 2 coins, not 1.
    {GAME}; Ann ends; Bob reveals 1
        after-end, sheet: Play has already ended, so Bob cannot do that.
    {GAME}; Ann ends; Bob antes 1
        after-end, sheet: Play has already ended, so Bob cannot do that.
    {GAME}; Ann ends; abandoned
        after-end, ruling: The game has ended, so it cannot be abandoned.
    {GAME}; Ann lays {LINE}; Ann ends; Ann lays {NEAR}
        after-end, sheet: Ann's line has changed after play ended.
    {GAME}; Dee lays {LINE}; Dee lays {LINE}
        phase, sheet: Dee is the dealer, and lays a line only once.
    {GAME}; Ann lays sun moon
        tiles, sheet: Ann's line does not use each tile once.
    {GAME}; Ann reveals 1 sun; Bob reveals 1 moon
        changed, ruling: The dealer's tiles here do not agree with what Ann saw in place 1.
    {GAME}; Ann reveals 1 sun; Bob reveals 1 sun; Ann peeks 2 sun
        changed, ruling: The dealer's tiles here do not agree with what Ann saw in place 1.
    {GAME}; Ann peeks 1 sun; Dee lays {LINE}
        changed, ruling: The dealer's tiles here do not agree with what Ann saw in place 1.
    {GAME}; Ann seals {SEAL}
        turn, ruling: Only the dealer, Dee, seals a line.
    {GAME}; Dee seals {SEAL}; Dee seals {SEAL}
        phase, ruling: The dealer seals once, before the first turn.
    {GAME}; Ann reveals 1; Dee seals {SEAL}
        phase, ruling: The dealer seals once, before the first turn.
    {GAME}; Ann ends; Dee seals {SEAL}
        phase, ruling: The dealer seals once, before the first turn.
    {GAME}; Dee seals {SEAL}; Dee opens oak
        phase, ruling: A line is opened once play has ended.
    {GAME}; Dee seals {SEAL}; Ann ends; Bob opens oak
        turn, ruling: Only the dealer, Dee, opens a line.
    {GAME}; Ann ends; Dee opens oak
        phase, ruling: No line was sealed.
    {GAME}; Dee seals {SEAL}; Ann ends; Dee opens nothing; Dee opens oak
        after-end, ruling: The seal has already been opened.
""")
def test_what_is_illegal(question, answer):
    assert broken(question) == answer


@table(f"""
    {SETTLE} Ann=dealer Bob='{NEAR}' --paid Bob
        Ann 4, Bob 0, dealer 0
    {SETTLE} Ann=dealer Bob=dealer --paid Bob,Ann
        Ann 3, Bob 2, dealer 0
    {SETTLE} Ann=dealer Bob=dealer Cat='{NEAR}' --paid Cat
        Ann 2, Bob 3, Cat 0, dealer 0
    {SETTLE} Ann=dealer Bob=dealer Cat='{NEAR}' --paid Cat --rule extra=anyone
        Ann 2, Bob 2, Cat 1, dealer 0
    {SETTLE} Ann='{NEAR}' Bob='{THREE_OUT}' --paid Ann,Bob
        Ann 2, Bob 0, dealer 3
    {SETTLE} Ann='{NEAR}' Bob='{ENDS}' --paid Ann,Bob,Ann,Bob,Ann,Bob,Ann,Bob,Ann,Bob
        Ann 4, Bob 4, dealer 5
    {SETTLE} A='{NEAR}' B='{ENDS}' --paid A,B,A,B,A,B,A,B,A,B --rule share=half
        A 3, B 3, dealer 7
    {SETTLE} Ann='{ENDS}' Bob='{THREE_OUT}' --paid Ann
        Ann 2, Bob 0, dealer 2
    {SETTLE} Ann='{ENDS}' Bob='{THREE_OUT}' --paid Ann --rule closest=distance
        Ann 0, Bob 2, dealer 2
    sigils settle --dealer '{FOUL}' Ann='{LINE}' Bob='{LINE}' --paid Bob,Ann
        Ann 3, Bob 2, dealer 0
    {SETTLE} Ann='{NEAR}' --paid Ann --seal {SEAL} --key oak
        Ann 3, dealer 0
    {SETTLE} Ann=dealer --paid Ann --double-ante Ann,dealer
        Ann 5, dealer 0
    {GAME}; Ann peeks 1; Bob reveals 2; Ann peeks 1; Bob ends; {LAID}
        Ann -3, Bob +4, Dee -1
    {GAME}; double-ante: ann; dealer-ante: 2; Ann ends; {LAID}; Bob lays {LINE}
        Ann -3, Bob +5, Dee -2
    {GAME}; Ann lays {LINE}; Ann lays {NEAR}; Ann ends; Dee lays {LINE}; Bob lays {THREE_OUT}
        Ann +0, Bob -1, Dee +1
    {GAME}; Ann peeks 1; Bob peeks 2; Ann reveals 3; Bob peeks 1; abandoned
        Ann +0, Bob +0, Dee +0
""")
def test_who_is_paid(question, answer):
    assert paid(question) == answer


@table(f"""
    sigils validate {FAR_FREE}
        Foul, by a house rule: Moon (place 6) is not next to Sun (place 2), nor in place 9. But if
        your table wants Moon as far from Sun as any place that no prime holds (--rule
        moon=far-free), it is legal.
    {SETTLE} Ann='{ENDS}' Bob='{THREE_OUT}' --paid Ann
        Ann is closest, so by the house rule on closest lines, Ann gets 2 and the dealer gets 2. But
        if your table adds up how far each tile is from its place (--rule closest=distance), Bob
        gets 2 and the dealer gets 2.
    sigils settle --dealer '{FAR_FREE}' Ann='{LINE}' --paid Ann
        The dealer's line is a foul, and Ann is closest, so by a ruling on fouls and the house rules
        on Moon and closest lines, Ann gets 3. But if your table wants Moon as far from Sun as any
        place that no prime holds (--rule moon=far-free), the dealer's line is legal; Ann gets 1 and
        the dealer gets 2.
    sigils settle --dealer '{FAR_FREE}' Ann='{LINE}' --paid Ann --rule moon=far-free
        Ann is closest, so by the house rules on Moon and closest lines, Ann gets 1 and the dealer
        gets 2.
    {SETTLE} Ann=dealer Bob=dealer Cat=dealer --paid Ann
        Ann, Bob and Cat matched the dealer's line, so by a ruling on odd coins, Ann gets 2, Bob
        gets 1 and Cat gets 2.
    {SETTLE} Ann=dealer Bob=dealer --pot 3
        Ann and Bob matched the dealer's line, so by a ruling on odd coins, Ann gets 1 and Bob gets
        2.
    {GAME}; Dee lays {FAR_FREE}; abandoned
        The game is abandoned, so by a ruling all coins go back; Dee still owes two for a foul line.
        But if your table wants Moon as far from Sun as any place that no prime holds (--rule
        moon=far-free), the dealer's line is legal.
    {GAME}; Dee lays {FAR_END}; abandoned
        The game is abandoned, so by a ruling all coins go back. But if your table wants Sun and
        Moon at the two ends (--rule moon=both-ends), the dealer's line is a foul. That is not what
        the rule sheet says: it goes by Sun's place.
""")
def test_the_verdict_and_its_disputes(question, answer):
    assert said(question) == answer


def test_a_foul_line_is_marked_where_it_breaks_a_rule():
    def marked(line):
        rows = answer_to(f"sigils validate {line}").text.splitlines()
        marks = next(row for row in rows if "^" in row)
        return [place + 1 for place in range(9) if "^" in marks[7 * place : 7 * place + 7]]

    assert marked("mind body soul air earth sun moon fire water") == [4, 5, 8, 9]
    assert marked("mind body soul air fire earth water mind moon") == [1, 8]
