"""Each seat of a game in progress: what it sees, what it is told to do, and what a bot does.

The mixes of Queen's Ascent are its trained player's, so teaching it anew changes them.
"""

import re
from dataclasses import replace
from itertools import cycle

import pytest

from tavern_cli import Table
from tavern_cli.core.clock import Clock
from tests.games.ascent.test_rules import KINGS, QUEENS, TO_ANN, TO_BOB
from tests.games.captain.test_rules import DEALT, DISCARDED, GIVEN, LED, REDRAWN, WITH_A_JOKER
from tests.games.captain.test_rules import GAME as CAPTAIN
from tests.games.morris.test_rules import GAME as MORRIS
from tests.games.sigils.test_rules import FOUL, LAID, LINE, NEAR
from tests.games.sigils.test_rules import GAME as SIGILS
from tests.games.threes.test_rules import ROUND, THREE, TWO
from tests.tables import answer_to, table

HANDS = "Ann holds A 3 5 7 9 J Jk; Bob holds 2 4 6 8 10 Q K"
ROLLED = "Ann rolls 1 6 7; Bob rolls 2 5 12"
_MARKS = "[{}':]"
CREW = "Ann Bob Cat Dov"
TO_CAT = "Cat shows 9; Ann plays 4; Cat calls lower"


def table_of(record):
    return Table(record.replace("; ", "\n"))


def hint_of(record, name, bots=(), seconds=60):
    """With its options in words."""
    log = table_of(record)._referee.record.log
    hint = log.kind.bot(replace(log.game.view(name), bots=frozenset(bots)), Clock(seconds))
    return replace(hint, options={log.kind.notation.write(a): p for a, p in hint.options.items()})


def in_short(hint):
    """The likeliest move, with its chance if it is one of a mix."""
    move = max(hint.options, key=hint.options.get, default="nothing")
    return move + (f" at {hint.options[move]:.0%}" if len(hint.options) > 1 else "")


def everyone_in(record):
    return table_of(record)._referee.record.log.begin.seats.everyone


def seen(record):
    """What the room is shown, and what each sees alone."""
    table = table_of(record)
    hands = (table.feed(f"hand {name}").data.get("private", {}) for name in everyone_in(record))
    secrets = [f"[{name}: {said}]" for hand in hands for name, said in hand.items()]
    drawn = re.sub("[┌┐└┘─]", "", table.view().text.partition("\n\n")[2])
    return " ".join([*re.sub(" *│+ *", "|", drawn).split(), *secrets])


def hinted(record):
    """The hint of everybody who has one."""
    hints = {name: hint_of(record, name) for name in everyone_in(record)}
    told = [
        f"{name}: {in_short(hint)} ({hint.basis}{', secret' * hint.is_secret}): {hint.reason}."
        for name, hint in hints.items()
        if hint.options or hint.reason
    ]
    return " ".join(told) or "Nothing."


def by_bots(question):
    """What the bots that are named before ` in ` would do, of those who are to act."""
    names, _, record = question.partition(" in ")
    due = [name for name in table_of(record).view().data["view"]["to_act"] if name in names.split()]
    hints = {name: hint_of(record, name, names.split()) for name in due}
    told = [f"{name} {in_short(hint)}." for name, hint in hints.items() if hint.options]
    return " ".join(told) or "Nothing."


def claimed(record):
    """The summary, and what a claim tells scripts."""
    data = answer_to(record, "--brief").data
    fields = ("net", "winner", "scores", "pot", "carry", "exact_match")
    told = "; ".join(f"{key}={data[key]}" for key in fields if key in data)
    return f"{data['summary']} {re.sub(_MARKS, '', told)}".strip()


@table(f"""
    {TWO}
        Ann|||total 0, paid 1 Bob|||total 0, paid 1 The pot holds 2 coins.
    {THREE}; Bob bets 2; Ann folds
        Ann|1||folded, paid 1 Bob|2||total 2, paid 3 Cat|4||total 4, paid 1, 2 to call The pot holds
        5 coins.
    {SIGILS}
        1 2 3 4 5 6 7 8 9 Dee laid|?|?|?|?|?|?|?|?|?| The pot holds 3 coins.
    {SIGILS}; {LAID}; Ann peeks 7; Bob reveals 2; Ann peeks 1; Bob peeks 3
        1 2 3 4 5 6 7 8 9 Dee laid|?|Body|?|?|?|?|?|?|?| The pot holds 6 coins. Ann holds place 1.
        Bob holds place 3. [Ann: Only you have seen Mind in place 1 and Water in place 7.] [Bob:
        Only you have seen Soul in place 3.] [Dee: Your line is mind body soul air fire earth water
        sun moon.]
    {SIGILS}; Ann peeks 7; Bob peeks 2 body
        1 2 3 4 5 6 7 8 9 Dee laid|?|?|?|?|?|?|?|?|?| The pot holds 5 coins. Ann holds place 7. Bob
        holds place 2. [Bob: Only you have seen Body in place 2.]
    {KINGS}; to: 3; {TO_ANN}; Bob rolls 7 1 12
        Scores: Ann 1, Bob 0, Cat 0. The first to 3 wins. Bob is the Monarch, against Cat. [Bob:
        Your hand is 1 7 12.]
    {QUEENS}; {HANDS}; Ann shows Jk:4
        Scores: Ann 0, Bob 0. Ann, Monarch|Jk| [Ann: Your hand is A 3 5 7 9 J. Your joker drew the
        4.] [Bob: Your hand is 2 4 6 8 10 Q K.]
    {DEALT}
        Dee is the dealer. [Ann: Your hand is Qs Qd 3c.] [Bob: Your hand is Qh 8c 2d.] [Cat: Your
        hand is 6s 6d Ah.] [Dov: Your hand is 6h Jk 4c.] [Dee: Your hand is As Ad Kc Kd Jk.]
    {GIVEN}
        Discards|3♣|2♦|A♥| Dee is the dealer. Ann is the captain. [Ann: Your hand is Qs Qd Qh 6s
        6h.] [Bob: Your hand is 8c.] [Cat: Your hand is 6d.] [Dov: Your hand is Jk 4c.] [Dee: Your
        hand is As Ad Kc Kd Jk.]
""")
def test_what_is_in_view_and_what_each_sees_alone(question, answer):
    assert seen(question) == answer


@table(f"""
    {SIGILS}; {LAID}; Ann ends
        1 2 3 4 5 6 7 8 9 Dee laid|Mind|Body|Soul|Air|Fire|Earth|Water|Sun|Moon|
        Ann|body|mind|Soul|Air|Fire|Earth|Water|Sun|Moon|
        Bob|Mind|Body|Soul|Air|Fire|Earth|Water|Sun|Moon| The pot holds 4 coins.
    {LED}
        Discards|3♣|2♦|A♥| Dee is the dealer. Ann is the captain.
    {WITH_A_JOKER}; Dee passes; Ann passes
        Ann|Q♠|Q♦|Q♥|6♠|Jk|three queens Dee|A♠|A♦|K♣|K♦|Jk|aces and kings Dee is the dealer. Ann is
        the captain.
    {WITH_A_JOKER}; Dee passes; Ann passes; rule: jokers=wild
        Ann|Q♠|Q♦|Q♥|6♠|Jk|four queens Dee|A♠|A♦|K♣|K♦|Jk|aces full of kings Dee is the dealer. Ann
        is the captain.
    {CAPTAIN}; Bob shows Qs Qd Qh 6s 6h; Dee shows As Ad Kc Kd 2c
        Bob|Q♠|Q♦|Q♥|6♠|6♥|queens full of sixes Dee|A♠|A♦|K♣|K♦|2♣|aces and kings Dee is the dealer.
        Bob is the captain.
""")
def test_what_the_end_turns_over(question, answer):
    assert seen(question).partition(" [")[0] == answer


@table(f"""
    {TWO}; Ann rolls 3 6
        Ann: keeps 3 (estimate): no face gives more than its 66.7% of the pot. Bob: rolls (exact):
        there is nothing to decide.
    {TWO}; rule: zero=loses; Ann rolls 3 3
        Ann: keeps 3 (exact): no other face shows. Bob: rolls (exact): there is nothing to decide.
    {ROUND}
        Ann: bets 3 (exact): no smaller bet gains as much. Bob: checks (exact): no bet would gain.
    {ROUND}; Ann checks
        Ann: rolls (exact): there is nothing to decide. Bob: checks (exact): no bet would gain.
    {THREE}; Ann bets 9
        Bob: folds (estimate): calling 9 loses 2.07 (199/96) on average, counting later bets. Cat:
        folds (estimate): calling 9 loses 6.89 (661/96) on average, counting later bets.
    {SIGILS}
        Ann: peeks 7 (estimate): a lone winner gets the coin back, and a reveal would help the rival
        too. Dee: nothing (exact): `tavern sigils deal` draws a fair line.
    {SIGILS}; {LAID}; Ann peeks 1
        Bob: peeks 7 (estimate): a lone winner gets the coin back, and a reveal would help the rival
        too.
    {SIGILS}; {LAID}; Ann peeks 1; Bob peeks 4
        Ann: lays mind earth soul water body air fire sun moon (estimate, secret): its chance to
        equal the dealer's is 0.1%.
    {SIGILS}; Ann peeks 1; Bob reveals 2 body
        Ann: peeks 6 (estimate, secret): a lone winner gets the coin back, and a reveal would help
        the rival too. Dee: nothing (exact): `tavern sigils deal` draws a fair line.
    {SIGILS}; Ann reveals 1 mind; Bob peeks 4 air; Ann ends
        Ann: lays mind earth soul water body air fire sun moon (estimate, secret): its chance to
        equal the dealer's is 0.1%. Bob: lays mind water soul air body earth moon sun fire
        (estimate, secret): its chance to equal the dealer's is 0.8%. Dee: nothing (exact): `tavern
        sigils deal` draws a fair line.
    {SIGILS}; {LAID}; Ann ends
        Nothing.
    {KINGS}
        Ann: rolls (exact): each challenge takes new dice. Bob: rolls (exact): each challenge takes
        new dice.
    {KINGS}; {ROLLED}
        Ann: shows 1 (exact, secret): it wins 100% of challenges.
    {KINGS}; {ROLLED}; Ann shows 6
        Ann: calls higher at 50% (exact): this wins 50.0% of challenges, however the Contender
        picks. Bob: plays 2 at 55% (exact, secret): this hand wins 50% against the Monarch's best
        calls.
    {KINGS}; rule: wrap=on; {ROLLED}; Ann shows 1; Ann calls higher
        Bob: plays 12 (exact, secret): this hand wins 100% against the Monarch's best calls.
    {KINGS}; {ROLLED}; Ann shows 7; Bob plays 2
        Ann: calls higher at 50% (exact): this wins 50.0% of challenges, however the Contender
        picks.
    {QUEENS}; {HANDS}
        Ann: shows Jk (estimate, secret): it plays for the whole game, and not for this challenge
        alone.
    {QUEENS}; {HANDS}; Ann shows Jk:4
        Ann: calls higher (estimate, secret): it plays for the whole game, and not for this
        challenge alone. Bob: plays 10 at 55% (estimate, secret): it plays for the whole game, and
        not for this challenge alone.
    {QUEENS}; {HANDS}; Ann shows 9; Bob plays 4; Ann calls lower; Bob shows 8
        Ann: plays 7 at 54% (estimate, secret): it plays for the whole game, and not for this
        challenge alone. Bob: calls higher at 64% (estimate, secret): it plays for the whole game,
        and not for this challenge alone.
    {QUEENS}; stake: 1; {HANDS}; Ann shows 9; Bob plays 4; Ann calls lower; Bob shows 8
        Ann: plays J at 50% (estimate, secret): it plays for the whole game, and not for this
        challenge alone. Bob: calls higher at 65% (estimate, secret): it plays for the whole game,
        and not for this challenge alone.
    {QUEENS}, Cat; challenge: free; {HANDS}; Cat holds 2 3 4 5 6 7 8; Ann shows 7; Cat plays 8
        Ann: calls lower at 63% (estimate, secret): it plays for the whole game, and not for this
        challenge alone.
    {REDRAWN}
        Ann: draws (exact): the table replaces discards. Bob: discards nothing (estimate): a discard
        would give the dealer a swap.
    {DISCARDED}
        Ann: says nobody will do better than me (estimate, secret): leading would add about 31
        points of chance. Bob: says I could lead at a pinch (estimate, secret): leading would add
        about 1 point of chance. Cat: says nobody will do better than me (estimate, secret): leading
        would add about 26 points of chance. Dov: says trust me on this one, and I have the luck
        tonight (estimate, secret): leading would add about 17 points of chance, with gifts of
        clubs.
    {LED}
        Bob: gives Qh (estimate, secret): it does most for a hand that you cannot see. Cat: gives 6d
        (estimate, secret): it does most for a hand that you cannot see. Dov: gives Jk (estimate,
        secret): it does most for a hand that you cannot see.
    {DISCARDED}; Dov leads; Ann gives Qs
        Bob: gives Qh (estimate, secret): it does most for a hand that you cannot see. Cat: gives 6d
        (estimate, secret): it does most for a hand that you cannot see.
    {GIVEN}
        Ann: nothing (exact, secret): no swap betters the hand. Dee: swaps Jk for Ah (estimate,
        secret): it leads to aces full of kings.
    {WITH_A_JOKER}; rule: jokers=wild
        Ann: nothing (exact, secret): no swap betters the hand. Dee: swaps Kc for Ah (estimate,
        secret): it leads to four aces.
    {GIVEN}; Dee swaps Jk for Ah
        Ann: nothing (exact, secret): no swap betters the hand.
    {GIVEN}; Dee swaps Kc for Ah
        Ann: nothing (exact, secret): no swap betters the hand.
""")
def test_what_each_is_told_to_do(question, answer):
    assert hinted(question) == answer


@table(f"""
    Ann Bob in {TWO}
        Ann rolls. Bob rolls.
    Ann Bob in {ROUND}; Ann checks
        Bob checks.
    Ann Bob in {ROUND}; Ann checks; Bob checks
        Ann rolls. Bob rolls.
    Ann in {SIGILS}
        Nothing.
    Ann Bob in {SIGILS}; {LAID}
        Ann peeks 7.
    Ann Bob in {SIGILS}; Ann ends; Bob lays {LINE}
        Ann lays earth water sun soul body mind air fire moon.
    Ann Bob Cat in {KINGS}
        Ann rolls.
    Ann Bob Cat in {KINGS}; {ROLLED}; Ann shows 6
        Bob plays 2 at 55%.
    Ann Bob Cat in {KINGS}; Ann shows 1; Bob plays 2
        Ann calls higher.
    Bob in {KINGS}; challenge: free; {ROLLED}; Ann shows 6
        Nothing.
    Bob Cat in {KINGS}; challenge: free; {ROLLED}; Ann shows 6
        Bob plays 2 at 55%. Cat rolls.
    Ann Bob Cat in {KINGS}; {TO_ANN}; {TO_BOB}; {TO_CAT}
        Nothing.
    Ann Bob in {KINGS}; {TO_ANN}; {TO_BOB}; {TO_CAT}
        Ann rolls.
    Ann Bob Cat in {KINGS}; to: 3; {TO_ANN}; {TO_BOB}; {TO_CAT}
        Ann rolls.
    Ann Bob in {QUEENS}
        Nothing.
    Ann Bob in {QUEENS}; {HANDS}; Ann shows 7
        Bob plays 6 at 60%.
    {CREW} Dee in {DEALT}
        Ann discards nothing.
    {CREW} Dee in {DISCARDED}
        Ann says nobody will do better than me. Bob says I could lead at a pinch. Cat says nobody
        will do better than me. Dov says trust me on this one, and I have the luck tonight.
    {CREW} Dee in {DISCARDED}; Ann says hm; Bob says leave it to me; Cat says hm; Dov says hm
        Ann votes Bob. Bob votes Bob. Cat votes Bob. Dov votes Bob.
    Bob Cat Dov in {DISCARDED}; Bob says leave it to me; Cat says hm; Dov says hm
        Nothing.
    Bob Cat Dov in {DISCARDED}; Bob says leave it to me; Cat says hm; Dov says hm; Ann votes Cat
        Bob votes Cat. Cat votes Cat. Dov votes Cat.
    {CREW} in {LED}; Cat gives 6s
        Bob gives Qh. Dov gives Jk.
    {CREW} Dee in {WITH_A_JOKER}
        Dee swaps Jk for Ah.
    {CREW} Dee in {WITH_A_JOKER}; Dee passes
        Ann swaps Jk for Ah.
    {CREW} Dee in {GIVEN}; Dee swaps Jk for Ah
        Ann passes.
""")
def test_what_bots_do(question, answer):
    assert by_bots(question) == answer


@table(f"""
    {THREE}; Bob wins
        By the table's word, Bob wins: Ann -1, Bob +2 and Cat -1. net=Ann -1, Bob 2, Cat -1; pot=3;
        carry=0
    {THREE}; rule: odd=carry; Ann and Bob win
        By the table's word, Ann and Bob win: Cat -1. net=Ann 0, Bob 0, Cat -1; pot=3; carry=1
    {THREE}; carry: 4; Cat bets 1; Ann calls; Bob folds; Ann wins
        By the table's word, Ann wins: Ann +7, Bob -1 and Cat -2. net=Ann 7, Bob -1, Cat -2; pot=9;
        carry=0
    {THREE}; Cat bets 1; Ann calls; Bob folds; Bob wins
        Illegal at line 10, by a ruling: Bob cannot win after folding. Write each one's coins
        instead, as in 'result: Ann +2, Bob -2'.
    {THREE}; Cat bets 2; Ann wins
        Illegal at line 8, by a ruling: The bet of 2 coins is not yet matched. Write each one's
        coins instead, as in 'result: Ann +2, Bob -2'.
    {THREE}; Cat all-in 2; Ann calls; Bob calls; Ann wins
        Illegal at line 10, by a ruling: With somebody all-in, there may be more than one pot. Write
        each one's coins instead, as in 'result: Ann +2, Bob -2'.
    {SIGILS}; Ann peeks 1; Bob wins
        By the table's word, Bob matched the dealer's line: Ann -2, Bob +3 and Dee -1. net=Ann -2,
        Bob 3, Dee -1; pot=4; exact_match=True
    {SIGILS}; {LAID}; Ann wins
        Illegal at line 7, by a ruling: Here a win means matching the line, and the lines laid
        differ. Write each one's coins instead, as in 'result: Ann +2, Bob -2'.
    {SIGILS}; Dee lays {FOUL}; Bob lays {NEAR}; Dee wins
        Illegal at line 6, by a ruling: Here a win means matching the line, as only a player still
        in can. Write each one's coins instead, as in 'result: Ann +2, Bob -2'.
    {KINGS}; stake: 2; {TO_ANN}; Ann wins
        By the table's word, Ann wins: Ann +2 and Bob -2. net=Ann 2, Bob -2, Cat 0; scores=Ann 1,
        Bob 0, Cat 0
    {KINGS}; stake: 2; to: 2; {TO_ANN}; Bob wins
        Illegal at line 8, by a ruling: The challenges written down do not put Bob ahead. Write each
        one's coins instead, as in 'result: Ann +2, Bob -2'.
    {QUEENS}; Bob wins
        By the table's word, Bob wins. net=Ann 0, Bob 0; scores=Ann 0, Bob 0
    {CAPTAIN}; stake: 2; the crew wins
        By the table's word, Ann, Bob, Cat and Dov win: Ann +2, Bob +2, Cat +2, Dov +2 and Dee -8.
        net=Ann 2, Bob 2, Cat 2, Dov 2, Dee -8; winner=captain
    {CAPTAIN}; stake: 2; Dee wins
        By the table's word, Dee wins: Ann -2, Bob -2, Cat -2, Dov -2 and Dee +8. net=Ann -2, Bob
        -2, Cat -2, Dov -2, Dee 8; winner=dealer
    {CAPTAIN}; Ann wins
        Illegal at line 4, by a ruling: Only 'the crew wins' or 'Dee wins' says who is paid. Write
        each one's coins instead, as in 'result: Ann +2, Bob -2'.
    {MORRIS}; Bob wins
        By the table's word, Bob wins. net=Ann 0, Bob 0; winner=black
    {MORRIS}; Ann and Bob win
        Illegal at line 3, by a ruling: Only one of the two can win. Write each one's coins instead,
        as in 'result: Ann +2, Bob -2'.
""")
def test_what_a_claim_comes_to(question, answer):
    assert claimed(question) == answer


@pytest.mark.parametrize(
    ("laps", "bots", "move"),
    [(1, "Ann Bob", "plays"), (2, "Ann Bob", "accepts"), (2, "Ann", "plays")],
)
def test_morris_bots_alone_accept_a_draw_when_a_position_comes_a_third_time(laps, bots, move):
    placed = "a1 d1 g1 b2 d2 f2 c3 d3 e3 a4 b4 c4 e4 f4 g4 c5 d5 e5".split()
    moves = placed + "b4-b6 a4-a7 b6-b4 a7-a4".split() * laps
    lines = (f"{name} plays {each}" for name, each in zip(cycle(["Ann", "Bob"]), moves))
    hint = hint_of("; ".join([MORRIS, *lines]), "Ann", bots.split(), 0.01)
    assert in_short(hint).split()[0] == move
