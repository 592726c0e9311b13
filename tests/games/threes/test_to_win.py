import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

import tavern_cli
from tavern_cli.core.clock import Clock
from tavern_cli.games.threes.odds import odds
from tavern_cli.games.threes.rules import FACES, Play, Scoring, Variant, total
from tavern_cli.games.threes.settle import Showdown, settle
from tests.asking import ask, exact, refusal


@cache
def rolls_of(dice):
    return Counter(tuple(sorted(roll)) for roll in product(FACES, repeat=dice))


class PlainGame:
    """Every roll is listed. A seat is its dice left and its points."""

    def __init__(self, scoring):
        self.scoring = scoring
        self.endings, self.choice, self.at_best = map(
            cache, (self.endings, self.choice, self.at_best)
        )

    def share(self, totals, seat):
        ranks = [*map(self.scoring.rank, totals)]
        return Fraction(ranks[seat] == min(ranks), ranks.count(min(ranks)))

    def to_act(self, seats, turn):
        return next(
            (s % len(seats) for s in range(turn, turn + len(seats)) if seats[s % len(seats)][0]),
            None,
        )

    def options(self, seats, turn, roll):
        left, scored = seats[turn]
        for face, shown in Counter(roll).items():
            yield (
                *seats[:turn],
                (left - shown, scored + total([face] * shown)),
                *seats[turn + 1 :],
            )

    def choice(self, seats, turn, roll):
        def merit(after):
            share = sum(
                p * self.share(end, turn) for end, p in self.endings(after, turn + 1).items()
            )
            return -share, after[turn]

        return min(self.options(seats, turn, roll), key=merit)

    def endings(self, seats, turn):
        if (turn := self.to_act(seats, turn)) is None:
            return {tuple(scored for _, scored in seats): Fraction(1)}
        endings = Counter()
        for roll, ways in rolls_of(seats[turn][0]).items():
            for end, chance in self.endings(self.choice(seats, turn, roll), turn + 1).items():
                endings[end] += chance * ways / 6 ** len(roll)
        return endings

    def at_best(self, seats, turn, rebel):
        """The most that one seat can get, playing as it likes while the others do not change."""
        if (turn := self.to_act(seats, turn)) is None:
            return self.share([scored for _, scored in seats], rebel)
        worth = 0
        for roll, ways in rolls_of(seats[turn][0]).items():
            open_to = (
                self.options(seats, turn, roll)
                if turn == rebel
                else [self.choice(seats, turn, roll)]
            )
            worth += ways * max(self.at_best(after, turn + 1, rebel) for after in open_to)
        return worth / 6 ** seats[turn][0]


@pytest.mark.parametrize("zero_loses", [False, True])
@pytest.mark.parametrize(
    "lefts", [(3,), (3, 2), (2, 0, 2), (1, 2, 1), (2, 1, 0, 1), (0, 0)], ids=str
)
def test_play_to_win_agrees_with_every_roll_and_no_seat_gains_by_leaving_it(lefts, zero_loses):
    chance, scoring = random.Random(str(lefts)), Scoring(4, zero_loses)
    game = PlainGame(scoring)
    for faces in ((3,), (3, 3, 1, 2), FACES):
        hands = {f"P{i}": tuple(chance.choices(faces, k=4 - left)) for i, left in enumerate(lefts)}
        seats = tuple((4 - len(kept), total(kept)) for kept in hands.values())
        endings, found = game.endings(seats, 0), odds(hands, scoring, Clock(), Play.WIN).seats
        assert sum(seat.share for seat in found) == 1
        for number, seat in enumerate(found):
            totals, won = Counter(), Counter()
            for end, p in endings.items():
                totals[end[number]] += p
                if end[number] or not zero_loses:
                    won[game.share(end, number)] += p
            assert (seat.totals, seat.win) == (totals, won[1])
            assert seat.tie == sum(p for share, p in won.items() if 0 < share < 1)
            assert seat.mean == sum(p * (n or 12 * zero_loses) for n, p in totals.items())
            assert seat.share == game.at_best(seats, 0, number)


def test_under_two_tables_a_losing_zero_counts_as_twelve():
    answer = ask("threes solve 3 3 3 3 1 --two-tables")
    assert (answer["best"], exact(answer["options"]["3"])) == (
        [3],
        Fraction(1 + 2 + 12 + 4 + 5 + 6, 6),
    )


@pytest.mark.parametrize(
    ("table", "play"),
    [
        ("A=33 B=1", "mean"),
        ("A=33 B=1 --play WIN", "win"),
        ("A=33 B=1 C=11111 --two-tables", "win"),
        ("A=33 B=1 C=1111 --two-tables", "mean"),
        ("A=33 --two-tables", "mean"),
        ("A= B=3333 --dice 6 --two-tables", "mean"),
    ],
)
def test_the_answer_names_its_model(table, play):
    assert ask(f"threes odds {table}")["play"] == play


@pytest.mark.parametrize(
    ("table", "code"),
    [
        ("--players 3", "time"),
        ("--players 4", "size"),
        ("--players 2 --dice 20", "size"),
        ("--players 100 --dice 30", "size"),
    ],
)
def test_what_cannot_be_worked_out_is_known_at_once_and_names_the_cheaper_model(table, code):
    answer = ask(f"threes odds {table} --play win --time-limit 0.05", 3)
    assert answer["error"]["code"] == code and "--play mean" in answer["summary"]


def test_solve_adds_rivals_who_have_not_rolled():
    solve = "threes solve 3 1 1 5 6 --against Bob=33"
    assert ask(f"{solve} --players 3") == ask(f"{solve} --against Cat=")
    assert "counts you" in refusal(f"{solve} --against Cat= --players 2")


RECORD = """game: threes
players: Ann, Bob, Cat, Dov, Eve
dice: 2
carry: 1
Ann rolls 1 5 keeps 1
Bob rolls 3 4 keeps 3
Cat rolls 2 6 keeps 2
Dov rolls 1 1 keeps 1
Eve rolls 6 6 keeps 6
Eve bets 1
Bob all-in 2
Eve folds
Cat raises to 5"""


def test_a_call_in_a_record_is_worth_what_the_showdowns_would_pay():
    calls = ask("replay -", input=RECORD)["calls"]
    assert {name: call["call"] for name, call in calls.items()} == {"Ann": 5, "Dov": 5}
    for caller, call in calls.items():
        # In twelfths of a coin no split leaves an odd one.
        paid = {"Ann": 12, "Bob": 36, "Cat": 72, "Dov": 12, "Eve": 24, caller: 72}
        won = 0
        for a, b, c in product(FACES, repeat=3):
            hands = {"Ann": (1, a), "Bob": (3, b), "Cat": (2, c), "Dov": (1, 1), "Eve": None}
            won += settle(Showdown(hands, paid, 12, 2), Variant()).division.payouts[caller]
        assert exact(call["call_value"]) == Fraction(won, 12 * 6**3) - 5


def test_the_live_table_says_on_request_whether_each_call_pays():
    said = tavern_cli.Table(RECORD).feed("odds").text
    assert "For Ann, calling 5 pays" in said and "For Dov, calling 5" in said
