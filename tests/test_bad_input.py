"""Whatever a reader is fed, it answers or refuses in our own words."""

import io
import os
import random
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tavern_cli.cli.commands.dispatch import answer
from tavern_cli.cli.input.session import Session
from tavern_cli.cli.output.answers import Stream, refused
from tavern_cli.cli.output.page import Page
from tavern_cli.core.refusals import Refusal
from tests.asking import LINE, ask, shell
from tests.random_games import GAMES

# Each command, with something that it reads correctly in place of its last argument.
WORDS = {
    "sigils validate": LINE,
    "sigils odds 1=sun 2=moon 3=mind --mine": LINE,
    "sigils solve --": "1=sun 2=moon 3=mind",
    f"sigils settle --dealer {LINE.replace(' ', ',')} A=dealer --paid": "A,A",
    "threes validate": "1 3 3 5 6 keep 3; 2 4 4 keeps 2",
    "threes odds": "Ann=3,3,1 Bob=⚂",
    "threes solve 1 1 4 --kept": "3,3",
    "threes settle A=33333 B=11111 --paid": "A=7,B=3",
    "pot square Cat=-7": "Ann=+7",
    "sigils seal sun --key": "oak 47",
    f"sigils validate {LINE} --key k --seal": "7f3a-0000",
    "pot split 5": "Ann, Bob",
    "pot settle B=1:1": "Ann=9:4.5",
    "pot odds --pot 3 --chance": "12.5%",
    "pot odds 3 1": "3 to 1 against",
    "dice": "5d6",
    "dice 3d12 --exactly 1 --count": "1,8-12",
    "captain edge --players 4 --deals 9 --mine": "As,Jk,2c",
    "kings-ascent odds --race 3 --scores": "1,2,0",
    "kings-ascent validate --monarch": "2,7,11",
    "queens-ascent odds --holding 2 --seen 2,2": "A,7h,K",
    "queens-ascent settle --calls lower --plays K --shows": "Jk:7",
    "queens-ascent solve --monarch 2,3 --contender": "Jk:7,A",
    "captain settle --dealer As --captain": "Kh,10♠,Jk",
    "captain validate --dealer As": "Ann=Kh,Kd",
    "captain talk": "I have a double up",
    "hex validate": "a1 b2 swap resign",
    "hex validate a1 --size": "5x7",
    "hex validate --": "https://hexworld.org/board/#7c1,e6:sc7:rb,a1",
    "morris moves": "1. d2 d6 2. f2 b6 3. b2 xd6",
    "morris validate --black a1,d1,g1 --white": "a7,d7,g7",
    "hex validate --rule": "swap=on",
    "threes odds --time-limit": "1.5",
}
FILES = [
    ("sigils validate -", f"{LINE}\n☿🜔🜍🜁🜂🜃🜄☉☽\n"),
    ("pot settle -", 'name;paid;score;folded\n"Zoë";7,00;4;no\nCat;1;;x\n'),
    ("hex validate --file -", "(;GM[11]SZ[5:5]AB[a1]AW[a2]PL[B];B[c3];W[swap](;W[b2];B[resign]))"),
    (
        "morris validate --file -",
        '[FEN "********/@**OO**@/******** w p p 2 7 2 7"]\n3. b2xd6 {a} (a1) 1-0',
    ),
    ("threes odds --house -", "[threes]\nzero = 'loses'\ndice = 3\n[hex]\nswap = true\n"),
    (
        "batch --no-files --time-limit 1",
        'pot split 3 "A B"\n["rules"]\n{"id": [1], "args": ["replay", "-"], "input": ""}\n',
    ),
]
NOISE = st.text(max_size=6) | st.sampled_from(
    [*"=:,;-#\n\"'[](){}x0", "9" * 5000, "\ud800", "²", "1e999", " "]
)


@st.composite
def spoiled(draw, text):
    if draw(st.integers(0, 9)) == 0:
        return draw(st.text())
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        cut = text[draw(st.integers(0, len(text))) :][: draw(st.integers(0, 12))]
        text = text[:start] + draw(NOISE | st.just(cut)) + text[start + draw(st.integers(0, 8)) :]
    return text


def assert_answered(args, stdin=b""):
    session = Session(io.BytesIO(stdin), time_cap=1, files=False)
    result = answer(args, session)
    try:
        answers = list(result.answers) if isinstance(result, Stream) else [result]
    except Refusal as refusal:
        answers = [refused(refusal)]
    for each in (each for each in answers if each):
        assert '"code": "internal"' not in each.to_json()
        assert each.summary and each.exit in range(4)
        each.lay_out(Page())


@pytest.mark.parametrize("command", WORDS)
@given(st.data())
def test_any_word_is_answered_or_refused(command, data):
    assert_answered([*command.split(), data.draw(spoiled(WORDS[command]))])


@pytest.mark.parametrize(("command", "text"), FILES, ids=[command for command, _ in FILES])
@given(st.data())
def test_any_file_is_answered_or_refused(command, text, data):
    encoding = data.draw(st.sampled_from(["utf-8", "utf-8", "utf-16", "cp1252"]))
    assert_answered(command.split(), data.draw(spoiled(text)).encode(encoding, "replace"))
    assert_answered(command.split(), data.draw(st.binary()))


@pytest.mark.parametrize("game", GAMES)
@given(st.data())
def test_any_record_is_answered_or_refused(game, data):
    lines = list(record_of(game))
    for _ in range(data.draw(st.integers(1, 3))):  # events out of order reach the games' own steps
        lines.insert(data.draw(st.integers(0, len(lines))), data.draw(st.sampled_from(lines[2:])))
        del lines[data.draw(st.integers(2, len(lines) - 1))]
    assert_answered(["replay", "-"], "\n".join(lines).encode())
    assert_answered(["replay", "-"], data.draw(spoiled("\n".join(lines))).encode(errors="replace"))


@cache
def record_of(game):
    return GAMES[game](random.Random(0))[0][:30]


@pytest.mark.parametrize(
    ("command", "at_limit", "past_it"),
    [
        ("threes odds --dice 2 --players", "100", "101"),
        ("threes odds --dice", "30", "31"),
        ("hex validate --size", "26", "27"),
        ("pot odds --pot", str(10**15), str(10**15 + 1)),
        ("kings-ascent odds --race", "100", "101"),
        ("captain talk", "a" * 65536, "a" * 65537),
        ("pot split 1", ",".join(map(str, range(100))), ",".join(map(str, range(101)))),
        ("pot split 1 Ann", "b" * 500, "b" * 501),
        ("pot odds 3 1", "0." + "1" * 3998, "0." + "1" * 3999),
    ],
    ids=range(9),
)
def test_each_limit_is_reached_and_not_passed(command, at_limit, past_it):
    ask([*command.split(), at_limit])
    assert ask([*command.split(), past_it], 2)["error"]["code"] == "limit"


def test_work_just_below_a_limit_stops_at_the_time_limit():
    ask(f"kings-ascent odds --race 100 --scores {'0,' * 100} --time-limit 0.2", 3)
    ask("threes odds --players 100 --dice 30 --time-limit 0.2", 3)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no endless file")
@pytest.mark.parametrize(
    "command", ["replay", "pot settle", "batch", "hex validate --file", "rules hex --house"]
)
def test_an_endless_file_is_refused(command):
    done = shell(f"{command} /dev/zero --json", timeout=60)
    assert (done.returncode, '"limit"' in done.stdout) == (2, True)


@pytest.mark.parametrize("house", ["a." * 101 + "b = 1", "# a remark\n" * 7000])
def test_a_house_file_is_bounded(house):
    assert ask("threes odds --house -", 2, input=house)["error"]["code"] == "limit"


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("replay -", "game: hex\nplayers: A, B\n" + "A passes\nB passes\n" * 100),
        ("hex validate --file -", "pass " * 100),
        ("morris validate --file -", "d2 d6"),
        ("pot settle -", "name,paid,score\nAnn,1,1"),
    ],
    ids=range(4),
)
def test_reading_stops_when_the_time_is_up(command, text, monkeypatch):
    monkeypatch.setattr("tavern_cli.core.clock.GRACE", 0)
    assert ask(command, 3, input=text, time_limit=1e-9)["error"]["code"] == "time"
