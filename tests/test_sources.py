"""People quote a verdict in an argument, so each must name the authority that it really has."""

import re

import pytest

import tavern_cli
from tavern_cli.cli.commands.tree import load_game
from tavern_cli.games import GAMES
from tests.asking import LINE, ask, disputes
from tests.examples import ROOT
from tests.tables import answer_to

SHEET, RULING, HOUSE = "sheet", "ruling", "house-rule"
FAR_END = "air sun mind body soul fire earth water moon"
FAR_FREE = "air sun fire earth water moon mind body soul"
FOUL = "mind body soul air earth fire water sun moon"
NEAR = "body mind soul air fire earth water sun moon"
SEAL = "4d01-d9c8-9bfa-51de-f686"
SIGILS = "game: sigils; dealer: Dee; players: Ann, Bob"
THREES = "game: threes; players: Ann, Bob; dice: 1; Ann rolls 1 keeps 1; Bob rolls 2 keeps 2"
FIVE_DICE = "game: threes; players: Ann, Bob; Ann rolls 11111 keeps 1; Bob rolls 22222 keeps 2"
KINGS = "game: kings-ascent; players: Ann, Bob, Cat"
POINT = "Ann shows 9; Bob plays 4; Ann calls lower"
EMPTIED = "game: queens-ascent; players: Ann, Bob, Cat, Dov; challenge: free; " + "; ".join(
    f"Bob shows {n}; Ann plays Q; Bob calls higher"
    if n % 2
    else f"Ann shows {n}; Bob plays J; Ann calls lower"
    for n in range(2, 9)
)
CREW = "Ann=Qs,Qd,3c Bob=Qh,8c,2d Cat=6s,6d,9h Dov=6h,5h,4c"
DEALT = (
    "game: captain; dealer: Dee; players: Ann, Bob, Cat, Dov; stake: 1; Ann holds Qs Qd 3c; "
    "Bob holds Qh 8c 2d; Cat holds 6s 6d 9h; Dov holds 6h 5h 4c; Dee holds As Ad Kc Kd 7h"
)
LED = f"{DEALT}; Ann passes; Bob passes; Cat passes; Dov passes; Ann leads"
GIVEN = f"{LED}; Bob gives Qh; Cat gives 6s; Dov gives 6h"
MILL = "d2 d6 f4 b4 f2 g4"
DOUBLE = "--white a4,a7,d1,g1 --black b2,c3,e5 --white-hand 1 --black-hand 1"
BLOCKED = "--white a1,a7,g1,g7 --black a4,d1,d7,g4"


VERDICTS = {
    "threes validate '33333 keep 3'": "the rule sheet",
    "threes settle Ann=33123 Bob=11333": "the rule sheet",
    "threes settle Ann=33123 Bob=11133": "a ruling on ties",
    "threes settle Ann=33123 Bob=11133 --pot 3": "a ruling on ties + the house rule on odd coins",
    "threes settle Ann=33123 Bob=fold": "a ruling on folding",
    "threes settle Ann=33333 Bob=66666 --two-tables": "the house rule on a total of 0",
    "threes settle Al=33123 Bo=11333 --paid Al=7,Bo=3": (
        "the rule sheet + a ruling on unequal stakes"
    ),
    "threes validate '333 keep 3' --dice 3": "the house rule on the number of dice",
    "threes settle Ann=333 Bob=113 --dice 3": "the house rule on the number of dice",
    f"{FIVE_DICE}; ante: 1": "the rule sheet",
    f"{FIVE_DICE}; ante: 2": "the rule sheet + the house rule on the ante",
    "threes settle Ann=33123 Bob=11333 --house - < [threes]; ante = 2": (
        "the rule sheet + the house rule on the ante"
    ),
    f"sigils settle --dealer '{LINE}' Ann=dealer --paid Ann --double-ante dealer": "the rule sheet",
    f"game: sigils; players: A; dealer: D; dealer-ante: 3; A ends; A lays {LINE}; D lays {LINE}": (
        "the house rule on the ante"
    ),
    "queens-ascent settle 7 Jk:K higher": "the rule sheet",
    "queens-ascent settle A Jk:K higher": "a ruling on jokers",
    "queens-ascent settle 7 Jk:Jk:K higher": "a ruling on jokers",
    f"{THREES[:-21]}; abandoned": "a ruling",
    f"sigils validate {LINE}": "the rule sheet",
    f"sigils validate {FAR_END}": "the rule sheet",
    f"sigils validate {FAR_FREE} --rule moon=far-free": "the house rule on Moon",
    f"sigils settle --dealer '{LINE}' Ann=dealer --paid Ann": "the rule sheet",
    f"sigils settle --dealer '{LINE}' Ann=dealer Bob=dealer --paid Ann,Bob": "the rule sheet",
    f"sigils settle --dealer '{LINE}' Ann=dealer Bob=dealer Cat='{NEAR}' --paid Cat": (
        "the house rule on odd coins"
    ),
    f"sigils settle --dealer '{LINE}' Ann='{NEAR}' --paid Ann": "the house rule on closest lines",
    f"sigils settle --dealer '{FOUL}' Ann=dealer --paid Ann": "a ruling on fouls",
    "kings-ascent settle 7 9 higher": "the rule sheet",
    "kings-ascent settle 1 12 higher": "the house rule on wrapping",
    "queens-ascent settle A K lower": "the rule sheet",
    "queens-ascent settle Jk:7 K higher": "a ruling on jokers",
    "kings-ascent challenges Ann Ann=0 Bob=1 Cat=3 --free": "the rule sheet",
    "kings-ascent challenges Ann Ann=1 Bob=1 Cat=3 --free": "a ruling on a shared lowest score",
    f"{KINGS}; to: 1; {POINT}": "the rule sheet",
    f"{KINGS}; {POINT}": "a ruling on stopping",
    f"{KINGS}; stake: 2; {POINT}": "a ruling on stakes",
    f"{KINGS}; to: 3; {POINT}; abandoned": "a ruling",
    f"captain validate {CREW} --dealer As,Ad,Kc,Kd,7h": "the rule sheet",
    f"captain validate {CREW} --dealer As,Ad,Kc,Kd,7h --redraw": "a ruling on redrawing",
    "captain settle --captain Kh,Kd,7s,7c,Ah --dealer Ks,Kc,7h,7d,9s": "the rule sheet",
    "captain settle --captain Kh,Kd,7s,7c,9h --dealer Ks,Kc,7h,7d,9s": "the house rule on ties",
    "captain settle --captain KhKdJk2c3c9h --dealer AsAc7h8d9s": "the house rule on jokers",
    "captain settle --captain Ah,2d,3s,4c,5h --dealer Ks,Kc,7h,7d,9s": "a ruling on straights",
    "captain settle --captain Kh,Kd --dealer Qs,Qc,7h,2d,9s": "a ruling on short hands",
    GIVEN: "the rule sheet + a ruling on stakes",
    "hex validate --size 2 a1 b1 a2": "the rule sheet",
    "hex validate --size 3 a1 pass": "a ruling on passing",
    "hex validate --size 3 a1 swap --rule swap=on": "the house rule on swapping",
    "hex validate --size 3 a1 resign": "a ruling on resigning",
    "hex settle --size 2 a1 b1 a2": "the rule sheet",
    "hex settle --size 2 a1 pass a2": "a ruling on passing",
    "hex settle --size 2 a1 swap a2 b1 --rule swap=on": "the house rule on swapping",
    "hex settle --size 2 a1 b1 a2 resign": "the rule sheet",
    "game: hex; players: Ann, Bob; size: 2; a1; Bob passes; a2": "a ruling on passing",
    "game: hex; players: Ann, Bob; size: 2; a1; b1; a2; Bob resigns": "the rule sheet",
    "hex settle --size 3 a1 resign": "a ruling on resigning",
    "game: hex; players: Ann, Bob; Ann resigns": "a ruling on resigning",
    f"morris validate {MILL} b2xd6": "the rule sheet",
    f"morris validate {DOUBLE} a1xb2xc3 --rule double-mill=two": "the house rule on double mills",
    "morris settle --white a1,a4,g7 --black b2,c3,e5 g7-a7xb2": "the rule sheet",
    f"morris settle {BLOCKED}": "a ruling on being blocked",
    "morris settle d2 resign": "a ruling on resigning",
    "morris settle d2 draw": "a ruling on agreed draws",
    "morris settle d2 d6": "a ruling",
    "morris settle d2 d6 --rule removal=must": "a ruling + the house rule on removal",
    "game: morris; players: A, B; rule: repetition=draw; d2; abandoned": (
        "a ruling + the house rule on repetition"
    ),
    f"morris validate {MILL} b2x-": "the rule sheet",
    f"morris settle {DOUBLE} a1xb2xc3 --rule double-mill=two": "the house rule on double mills",
    "pot split 5 Ann Bob": "our ruling on pots",
}

VIOLATIONS = [
    ("players", SHEET, "threes settle Ann=33123"),
    ("players", RULING, "game: queens-ascent; players: A, B, C, D, E, F, G, H"),
    ("turn", SHEET, f"{SIGILS}; Bob ends"),
    ("turn", RULING, f"{SIGILS}; Ann seals {SEAL}"),
    ("result", RULING, f"{KINGS}; stake: 1; Ann wins"),
    ("phase", SHEET, f"{KINGS}; Ann calls lower"),
    ("phase", RULING, f"{SIGILS}; Dee opens oak"),
    ("after-end", SHEET, "hex validate --size 2 a1 b1 a2 b2"),
    ("after-end", RULING, "game: hex; players: Ann, Bob; Ann resigns; Bob plays a1"),
    ("after-end", RULING, f"{THREES}; Ann folds; Bob checks"),
    ("after-end", RULING, f"morris validate {BLOCKED} a1-d1"),
    (
        "after-end",
        HOUSE,
        "morris validate --white a1,b2,c3,g7 --black e5,f6,d7,f2 --rule repetition=draw "
        + "a1-a4 e5-e4 a4-a1 e4-e5 " * 2
        + "a1-a4",
    ),
    ("ante", RULING, f"{SIGILS}; Ann antes 2"),
    ("unfinished", RULING, "players: Ann, Bob; game: hex; game: hex"),
    ("balance", RULING, "pot square Ann=1 Bob=-2"),
    ("dice-count", SHEET, "threes validate '3333 keep 3'"),
    ("dice-count", HOUSE, "threes validate '3333 keep 3' --dice 3"),
    ("dice-count", HOUSE, "threes settle Ann=33 Bob=113 --dice 3"),
    ("dice-count", HOUSE, "threes solve 1 1 --dice 3"),
    ("turn", SHEET, "morris validate --to-move black d6"),
    ("not-rolled", SHEET, "threes validate '33333 keep 2'"),
    ("mixed-keep", SHEET, "threes validate '33321 keep 2 1'"),
    ("partial-keep", SHEET, "threes validate '33321 keep 3 3'"),
    ("bet", RULING, f"{THREES}; Ann bets 2; Bob checks"),
    ("unmatched-bet", RULING, f"{THREES}; Ann bets 2; Bob rolls 1"),
    ("carry", RULING, f"players: Ann, Bob; {THREES}; game: threes; carry: 1"),
    ("tiles", SHEET, "sigils validate " + "sun " * 9),
    ("primes", SHEET, "sigils validate mind body air soul fire earth water sun moon"),
    ("air-earth", SHEET, f"sigils validate {FOUL}"),
    ("fire-water", SHEET, "sigils validate mind body soul air fire water earth sun moon"),
    ("sun-moon", SHEET, "sigils validate mind body soul air fire sun earth moon water"),
    ("sun-moon", HOUSE, f"sigils validate {FAR_FREE}"),
    ("sun-moon", HOUSE, f"sigils validate {FAR_END} --rule moon=both-ends"),
    ("no-line", SHEET, "sigils odds 1=air 2=earth"),
    ("no-line", HOUSE, "sigils odds 2=sun 6=moon"),
    ("tile-held", SHEET, f"{SIGILS}; Ann peeks 1; Bob reveals 1"),
    ("changed", RULING, f"{SIGILS}; Ann reveals 1 sun; Bob reveals 1 moon"),
    ("seal", RULING, f"sigils validate {LINE} --seal {SEAL} --key oak"),
    ("hand-size", SHEET, "kings-ascent validate --monarch 1,2 --contender 1,2,3"),
    ("not-held", SHEET, f"{KINGS}; Ann rolls 1 2 3; Ann shows 4"),
    ("challenge", SHEET, f"{KINGS}; Ann shows 4; Cat plays 5"),
    ("challenge", RULING, f"{EMPTIED}; Cat shows K; Ann plays K"),
    ("deck", SHEET, "captain settle --captain Kh,Kh --dealer 2c"),
    ("hand-cards", SHEET, f"captain validate {CREW},2c --dealer As,Ad,Kc,Kd,7h"),
    ("hand-cards", RULING, f"captain validate {CREW[:-3]} --dealer As,Ad,Kc,Kd,7h"),
    ("dealer-cards", SHEET, f"captain validate {CREW} --dealer As"),
    ("discard-count", SHEET, f"{DEALT}; Ann discards Qs Qd 3c"),
    ("silence", SHEET, f"{DEALT}; Ann says hello"),
    ("table-talk", SHEET, "captain talk I have a pair"),
    ("table-talk", RULING, "captain talk I like spades"),
    ("gift", SHEET, f"{LED}; Ann gives Qs"),
    ("swap", SHEET, f"{GIVEN}; Bob swaps 8c for 2c"),
    ("swap", HOUSE, "hex validate a1 swap"),
    ("occupied", SHEET, "hex validate a1 a1"),
    ("off-board", SHEET, "hex validate --size 3 d4"),
    ("stone-count", RULING, "hex validate --black a1,a2"),
    ("stone-count", SHEET, "morris validate --white a1 --white-hand 9 --black-hand 9"),
    ("not-yours", SHEET, f"morris validate {BLOCKED},b2 --to-move black a1-b4"),
    ("not-adjacent", SHEET, f"morris validate {BLOCKED[:-3]} g1-c3"),
    ("no-mill", SHEET, "morris validate d2 d6xd2"),
    ("no-mill", HOUSE, f"morris validate {DOUBLE} a1xb2xc3"),
    ("must-remove", HOUSE, f"morris validate {MILL} b2 --rule removal=must"),
    ("not-enemy", SHEET, f"morris validate {MILL} b2xd2"),
    ("protected", SHEET, "morris validate --white a1,a4,g7 --black b2,d2,f2,e5 g7-a7xb2"),
]


@pytest.mark.parametrize("question", VERDICTS, ids=lambda question: question[-50:])
def test_a_verdict_names_all_that_it_rests_on_and_nothing_else(question):
    result = answer_to(question)
    named = re.findall(
        r"\b[Bb]y (the rule sheet|(?:an?|our|the house) rul\w+(?: on [^,:;.]+)?)", result.summary
    )
    assert (result.exit, " + ".join(named)) == (0, VERDICTS[question]), result.summary


@pytest.mark.parametrize(("code", "source", "question"), VIOLATIONS, ids=lambda text: text[-30:])
def test_a_violation_has_its_true_source(code, source, question):
    result = answer_to(question)
    first = result.data["violations"][0]
    assert (first["code"], first["source"]) == (code, source)
    assert ("by the rule sheet" in result.summary) == (source == SHEET)


def test_the_table_of_codes_has_each_code_with_its_sources():
    page = (ROOT / "docs" / "scripting.md").read_text("utf-8")
    table = page.partition("## Violation codes")[2].partition("\n## ")[0]
    listed = {
        (code, source)
        for codes, sources in re.findall(r"^\| (`[^|]+)\|[^|]+\|([^|]+)\|$", table, re.MULTILINE)
        for code in re.findall(r"`(.+?)`", codes)
        for source in re.findall(r"[a-z-]+", sources)
    }
    assert listed == {(code, source) for code, source, _ in VIOLATIONS}
    program = "".join(file.read_text("utf-8") for file in ROOT.glob("tavern_cli/**/*.py"))
    raised = re.findall(r'\b(?:illegal|Violation)\(\s*"([a-z-]+)"', program)
    assert raised and set(raised) <= {code for code, _ in listed}


@pytest.mark.parametrize("name", GAMES)
def test_the_rules_have_no_codes(name):
    codes = "|".join(code for code, _, _ in VIOLATIONS)
    assert not re.search(rf"\(({codes})[,)]", tavern_cli.run(["rules", name]).text)


def test_the_morris_sheet_says_only_that_a_mill_may_take_a_stone():
    (mills,) = (rule for rule in load_game("morris").kind.book.sheet if "mill" in rule)
    assert "may remove" in mills


def test_people_are_not_offered_both_ends_against_a_line_that_the_sheet_allows():
    question = f"sigils validate {FAR_END}"
    assert disputes(ask(question)) == ["moon=both-ends"]
    assert "it goes by Sun's place" in ask(question)["disputed"][0]["message"]
    assert "both-ends" not in tavern_cli.run(question).text
