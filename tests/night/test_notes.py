"""A night from rough notes: results without the play, debts, seats, and lines as people write."""

import csv
import random

import pytest

from tavern_cli import Table, run
from tavern_cli.cli import app
from tavern_cli.cli.commands.tree import load_game
from tavern_cli.cli.reports.game import told as history
from tests.asking import LINE, ask
from tests.random_games import GAMES
from tests.tables import answer_to, broken, said, table, unread

NIGHT = "players: Ann, Bob, Cat"
THREES = f"{NIGHT}; game: threes"
ROUND = "dice: 2; Ann rolls 1 2 keeps 1; Bob rolls 2 4 keeps 2; Cat rolls 5 6 keeps 5"
HEX = "game: hex; players: Ann, Bob; stake: 2"
SIGILS = f"{NIGHT}, Dee; game: sigils; dealer: Dee"
CAPTAIN = "game: captain; players: Ann, Bob, Cat, Dov; dealer: Dee; stake: 1"
KINGS = "game: kings-ascent; players: Ann, Bob; stake: 2; Ann shows 9; Bob plays 4; Ann calls lower"
FOUL = "mind body soul air earth fire water sun moon"
CARRY = f"rule: odd=carry; {THREES}; Ann and Bob win"
FOLDED = "Ann antes; Ann leaves; Cat leaves"


def net(question):
    result = answer_to(question)
    assert result.exit == 0, result.summary
    return ", ".join(f"{name} {coins:+}" for name, coins in result.data["net"].items())


@table(f"""
    {THREES}; Bob wins
        Ann -1, Bob +2, Cat -1
    {THREES}; {ROUND}; Ann bets 2; Bob calls; Cat folds; Bob and Ann won
        Ann +1, Bob +0, Cat -1
    {CARRY}; again; Cat wins
        Ann -1, Bob -1, Cat +2
    {CARRY}; again; result: Ann +1, Cat -1; again; Cat wins
        Ann +0, Bob -1, Cat +1
    {CARRY}; settled; again; Cat wins
        Ann -1, Bob -1, Cat +2
    {CARRY}; again; {ROUND}; settled; Cat wins
        Ann -2, Bob -1, Cat +3
    {NIGHT}; game: hex; result: Cat +5, Ann −5
        Ann -5, Bob +0, Cat +5
    {HEX}; Ann resigns; result: Ann -2, Bob +2
        Ann -2, Bob +2
    {SIGILS}; Ann peeks 1; Bob peeks 2; Ann and Bob win
        Ann +1, Bob +1, Cat -1, Dee -1
    {SIGILS}; Dee lays {FOUL}; Ann wins; again; Ann wins; again; Ann wins
        Ann +10, Bob -3, Cat -3, Dee -4
    {SIGILS}; double-ante: Bob; result: Ann +1, Bob -1; again; Ann wins
        Ann +4, Bob -2, Cat -1, Dee -1
    {SIGILS}; Ann peeks 1; Ann leaves; Bob reveals 1; Cat reveals 2; Bob ends; Cat wins
        Ann -2, Bob -2, Cat +5, Dee -1
    {CAPTAIN}; the crew wins
        Ann +1, Bob +1, Cat +1, Dov +1, Dee -4
    {CAPTAIN}; Dee wins
        Ann -1, Bob -1, Cat -1, Dov -1, Dee +4
    {CAPTAIN}; Dee shows As Ad 2c 3c 4h; Cat shows Ks Kd 7c 4d 2s
        Ann -1, Bob -1, Cat -1, Dov -1, Dee +4
    {KINGS}; Ann wins
        Ann +2, Bob -2
    {NIGHT}; Ann owes Bob 3; Cat lends Ann 2 for ale; Bob borrows 1 from Cat; Ann paid Bob 2
        Ann -3, Bob +0, Cat +3
    {THREES}; carry: 2; Bob wins
        Ann -1, Bob +4, Cat -1
    {THREES}; Bob wins; Ann owes Cat 4; settled; again; Cat wins
        Ann -1, Bob -1, Cat +2
    {THREES}; Dev joins after Ann; Cat leaves; Dev and Bob win
        Ann -1, Dev +1, Bob +0
    {THREES}; dice: 1; Ann rolls 1 keeps 1; Bob rolls 2; Bob leaves; Cat rolls 5 keeps 5
        Ann +2, Bob -1, Cat -1
    {NIGHT}; {HEX}; Ann plays a1; Ann leaves; game: threes; Bob wins
        Ann -2, Bob +3, Cat -1
    game: threes; players: Ann, Bob; Dev joins; Dev wins
        Ann -1, Bob -1, Dev +2
    players Ann, Old Tom; threes; ante 2; Tom won; hex; stake 1; [Mar 6, 9:04 pm] Tom: resigned
        Ann -1, Old Tom +1
    game: hex; players: <@1>, <@2>; stake: 3; <@!2> wins; again; \u2066<@2>\u2069 resigns
        <@1> +0, <@2> +0
""")
def test_what_each_is_owed(question, answer):
    assert net(question) == answer


@table(f"""
    {THREES}; {ROUND}; Cat folds; Cat wins
        result, ruling: Cat cannot win after folding. Write each one's coins instead, as in 'result:
        Ann +2, Bob -2'.
    {THREES}; {ROUND}; Ann bets 2; Ann wins
        result, ruling: The bet of 2 coins is not yet matched. Write each one's coins instead, as in
        'result: Ann +2, Bob -2'.
    {THREES}; {ROUND}; Ann all-in 2; Bob calls; Cat calls; Ann wins
        result, ruling: With somebody all-in, there may be more than one pot. Write each one's coins
        instead, as in 'result: Ann +2, Bob -2'.
    {THREES}; result: Ann +2, Bob -1
        balance, ruling: The figures come to +1, not 0: 1 coin more won than lost.
    {THREES}; {FOLDED}; Ann wins
        result, ruling: The game is finished, and ended otherwise: Bob wins.
    {THREES}; {FOLDED}; result: Ann +1, Bob -1
        result, ruling: The game is finished, and ended otherwise: Ann -1, Bob +2, Cat -1.
    {THREES}; Bob wins; Ann rolls 12345
        after-end, ruling: Ann acts, but the game is already over.
    {HEX}; Ann and Bob win
        result, ruling: Only one of the two can win. Write each one's coins instead, as in 'result:
        Ann +2, Bob -2'.
    {SIGILS}; Dee wins
        result, ruling: Here a win means matching the line, as only a player still in can. Write
        each one's coins instead, as in 'result: Ann +2, Bob -2'.
    {SIGILS}; Dee lays {LINE}; Ann lays {FOUL}; Ann wins
        result, ruling: Here a win means matching the line, and the lines laid differ. Write each
        one's coins instead, as in 'result: Ann +2, Bob -2'.
    {SIGILS}; Ann reveals 1; Dee leaves
        phase, ruling: Dee cannot leave in the middle of this game; finish it, or write 'abandoned'.
    {SIGILS}; Ann reveals 1; Ann leaves; Ann lays {LINE}
        turn, ruling: Ann has left, and is out of the game.
    {CAPTAIN}; Ann wins
        result, ruling: Only 'the crew wins' or 'Dee wins' says who is paid. Write each one's coins
        instead, as in 'result: Ann +2, Bob -2'.
    {CAPTAIN}; Ann shows As; Bob shows Ks
        phase, ruling: That side has already shown its hand.
    {CAPTAIN}; Ann shows As; Dee shows As
        deck, sheet: As appears 2 times, but a deck has one.
    {CAPTAIN}; Ann holds As Ks Qs; Dee shows 2s
        phase, ruling: A record has either the whole game, from 'holds', or only the two 'shows'.
    {KINGS}; Bob wins
        result, ruling: The challenges written down do not put Bob ahead. Write each one's coins
        instead, as in 'result: Ann +2, Bob -2'.
    {KINGS}; settled; Bob shows 3
        after-end, ruling: Bob acts, but the game is already over.
    {NIGHT}; Ann owes Bob 3; Ann pays Bob 4
        balance, ruling: Ann can square up 3 coins with Bob at most. If it repays an earlier night,
        give that file too. If Bob now owes it back, write 'Ann lends Bob 4'.
    {NIGHT}; Ann owes Bob 3; Ann pays Cat 1
        balance, ruling: Ann can square up 0 coins with Cat at most. If it repays an earlier night,
        give that file too. If Cat now owes it back, write 'Ann lends Cat 1'.
""")
def test_what_is_illegal(question, answer):
    assert broken(question) == answer


@table(f"""
    {THREES}; Ann antes; players: Cat, Ann; Bob wins
        input: Line 4: This would change the players of a game that has begun. For the next game,
        put it below that game's 'game:' line.
    {SIGILS}; Ann wins; again; Bob wins; dealer: Ann
        input: Line 7: This would change the dealer of a game that has begun. For the next game, put
        it below that game's 'game:' line.
    {NIGHT}; {HEX}; Bob wins; Bob leaves; again; Ann wins
        input: Line 7: The game needs a 'players:' line, as somebody has left.
    {NIGHT}; again
        input: Line 2: 'again' repeats the last game, and there has been none.
    {THREES}; Ann joins
        input: Line 3: Ann is already at the table.
    {THREES}; Cat leaves; Cat leaves
        input: Line 4: Cat has already left.
    {THREES}; Ann owes Zed 2
        unknown-word: Line 3: 'Zed' is not at this table; expected Ann, Bob or Cat.
    {THREES}; Ann owes Ann 2
        input: Line 3: That needs two people, and names Ann twice.
    {THREES}; Ann borrows Bob 2
        input: Line 3: Write it as in 'Ann borrows 3 from Bob'.
    {THREES}; result: Ann +1, Ann -1
        input: Line 3: The result names Ann twice.
    {THREES}; result: Ann won a lot
        input: Line 3: 'Ann won a lot' is not a name and its coins, as in 'Ann +5, Bob -5'.
    {THREES}; rolls 12345
        input: Line 3: Write who: Ann rolls, Bob rolls or Cat rolls.
    {THREES}; keeps 3
        input: Line 3: Nobody is due to do that now; write who keeps.
    {HEX}; resigns
        input: Line 4: Write who: Ann resigns or Bob resigns.
    game: threes; players: Old Tom, Young Tom; Tom rolls 12345
        input: Line 3: 'Tom' could be Old Tom or Young Tom; write which.
    {SIGILS}; Dee sun moon air
        unknown-word: Line 4: A line needs a name and then a verb: antes, seals, lays, reveals,
        peeks, ends or opens.
    {SIGILS}; Dee reveals {LINE}
        input: Line 4: What Dee reveals cannot be read; write 'reveals PLACE [TILE]'. Name one place
        and at most one tile, not 'mind body soul air fire earth water sun ...'.
    {CAPTAIN}; Qs Qd 3c
        unknown-word: Line 5: A line needs a name and then a verb: holds, discards, passes, shows,
        draws, says, votes, leads, gives or swaps.
""")
def test_what_cannot_be_read(question, answer):
    assert unread(question) == answer


@table(f"""
    {THREES}; ante is 0; Bob wins
        By the table's word, Bob wins.
    {SIGILS}; Bob wins
        By the table's word, Bob matched the dealer's line: Ann -1, Bob +3, Cat -1 and Dee -1.
    game: hex; players: Ann, Bob; Ann resigns; stake: 5
        Bob wins, by a ruling on resigning: Black has resigned; Bob gets 10.
    {HEX}; Ann resigns; size: 5
        Bob wins, by a ruling on resigning: Black has resigned; Bob gets 4.
    {HEX}; Ann wins; game: hex; players: Anne, Bob; Bob wins
        After 2 games, Bob pays 2 to Ann. Line 6: 'Anne' and 'Ann' are read as two people.
    {NIGHT}; Ann owes Bob 3; Ann pays Bob 1 for ale
        With no game yet, Ann pays 2 to Bob.
    players: Ann, Bob #3; game: threes; Ann wins
        By the table's word, Ann wins: Ann +1 and Bob -1. Line 1: '#3' starts a comment, so it is
        nobody's name.
""")
def test_what_is_said_and_noted(question, answer):
    assert said(question) == answer


def test_a_later_file_takes_over_the_rules_of_the_first(tmp_path):
    game = "game: threes\ndice: 1\nA rolls 3 keeps 3\nB rolls 2 keeps 2\n"
    (tmp_path / "a").write_text(f"players: A, B\nrule: zero=loses\n{game}")
    (tmp_path / "b").write_text(game)
    assert ask(["replay", str(tmp_path / "a"), str(tmp_path / "b")])["net"] == {"A": -2, "B": 2}


def test_the_csv_has_dates_and_standings_and_no_formula(tmp_path, capsys):
    night = "players: =1+1, @b\ndate: -3 May\nthrees\n=1+1 wins\n@b pays =1+1 1\n"
    (tmp_path / "night").write_text(night)
    assert app.run(["replay", str(tmp_path / "night"), "--csv"]) == 0
    assert [*csv.reader(capsys.readouterr().out.splitlines())] == [
        ["Game", "Date", "'=1+1", "'@b"],
        ["1. Threes", "'-3 May", "1", "-1"],
        ["Won", "", "1", "-1"],
        ["Debts, payments", "", "-1", "1"],
        ["Net", "", "0", "0"],
    ]


@pytest.mark.parametrize("game", GAMES)
def test_what_tavern_says_that_each_did_can_be_typed_back(game):
    """Where its sentence keeps a secret, the line is written as it was."""
    secret = ("dealt a hand", "has a hand", "written down", "gives", "has drawn")
    for seed in range(6):
        told, typed, echoed = Table(), Table(), 0
        for line in GAMES[game](random.Random(seed))[0]:
            known = 0 if (log := told._referee.record.log) is None else len(log.course.facts)
            last = told.feed(line).data
            steps = (
                history(load_game(game), told._referee.record.log.course, known)
                if ":" not in line
                else []
            )
            if not steps or any(words in steps[0].sentence for words in secret):
                assert typed.feed(line).exit == 0
            elif "ascent" not in game or not steps[0].minor:  # a challenge is told as a whole
                assert typed.feed(steps[0].sentence).exit == 0, steps[0].sentence
                echoed += 1
        again = ask("replay -", input=typed.text)
        assert (
            echoed and (again["net"] == last["net"]) and last["summary"].endswith(again["summary"])
        )


@pytest.mark.parametrize(
    ("start", "plain", "loose"),
    [
        (THREES, "Ann rolls 33456 keeps 3", "Ann rolled 3 3 4 5 6 and kept the threes."),
        (f"{THREES}; {ROUND}", "Ann all-in 4", "Ann is all in 4"),
        (f"{THREES}; {ROUND}", "Ann bets 4", "ann: bet 4cp"),
        (SIGILS, "Ann reveals 3", "flipped the tile at place 3"),
        (SIGILS, "Ann ends", "ends play"),
        ("game: queens-ascent; players: A, B; A shows 7", "B plays Jk:5", "plays joker draws a 5"),
        ("game: queens-ascent; players: A, B", "A shows A", "A shows the a"),
        ("game: morris; players: A, B; a1; d2; d1; d3", "A plays g1xd2", "g1 takes d2"),
        ("game: morris; players: A, B", "A accepts draw", "draw"),
        (HEX, "Ann plays b2", "Ann b2"),
        ("game: kings-ascent; players: A, B", "to: 3", "First to 3"),
        (f"{NIGHT}; game: sigils", "dealer: Bob", "Bob deals"),
    ],
)
def test_a_line_as_people_write_it(start, plain, loose):
    answers = [answer_to(f"{start}; {line}").data for line in (plain, loose)]
    assert answers[0] == answers[1] and answers[0]["valid"]


def test_while_a_swap_is_open_nobody_is_told_who_is_ahead():
    hands = "A holds As Ad 2c; B holds Ah 3d 4d; C holds Ac 5d 6d; D holds Ks 7d 8d"
    played = "A discards 2c; passes; C keeps all; D passes; A is the captain; B gives A Ah"
    game = f"game: captain; players: A, B, C, D; E deals; stake 1; {hands}; E holds 2s 3s 9h Jh Qc"
    lines = f"{game}; {played}; C gives Ac; D gives Ks".replace("; ", "\n")
    for record in lines, f"{lines}\nA owes B 1":
        result = run("replay - --full", input=record)
        assert not any(word in result.text for word in ("wins", "aces", "+4", "-4", "E pays"))
        assert result.data["net"]["E"] == -4
    assert ask("replay -", input=f"{lines}\nE passes")["summary"].startswith("The captain wins")
    assert "The captain wins" in run("replay -", input=f"{lines}\nagain").text
