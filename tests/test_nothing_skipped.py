"""Drop or spoil one part of a good input. No reader may then answer as if nothing were wrong."""

import random
from collections.abc import Callable
from typing import NamedTuple

import pytest

import tavern_cli
from tavern_cli.games.morris.play import Game, Setup
from tavern_cli.games.morris.rules import Variant
from tests.random_games import GAMES
from tests.workbooks import ods, xlsx

NAMES = ["Ann", "Bob", "Cat", "Dov", "Eve"]
SPOILERS = [
    *(lambda part, mark=mark: mark + part for mark in '"“([{)~x'),
    *(lambda part, mark=mark: part + mark for mark in '"”(]}~x'),
    *(lambda part, ends=ends: ends[0] + part + ends[1] for ends in ("()", "[]", "<>")),
    lambda part: part[:1] + "~" + part[1:],
    lambda part: "~" * len(part),
]


class Reader(NamedTuple):
    """`parts` draws the players, rows or moves, and `run` asks about them."""

    parts: Callable
    run: Callable


def typed(command):
    return lambda parts: tavern_cli.run([*command.split(), *parts])


def piped(command, write):
    return lambda parts: tavern_cli.run(command, input=write(parts))


def stakes(rng):
    return [f"{name},{rng.randint(1, 9)},{rng.randint(1, 9)},seen" for name in NAMES]


def workbook(write):
    def run(rows):
        table = [row.split(",") for row in ["name,paid,score,note", *rows]]
        with open("table", "wb") as file:
            file.write(write(Sheet=table))
        return tavern_cli.run("pot settle table", files=True)

    return run


def hex_moves(rng):
    return rng.sample([f"{column}{row}" for column in "abcdefg" for row in range(1, 8)], 8)


def sgf_nodes(rng):
    return [f";{'BW'[ply % 2]}[{cell}]" for ply, cell in enumerate(hex_moves(rng))]


def morris_moves(rng):
    game, moves = Game(Setup(), Variant(may_decline=False)), []
    for _ in range(14):
        game.play(move := rng.choice(game.legal_moves()))
        moves.append(str(move))
    return moves


def numbered(moves):
    return " ".join(m if i % 2 else f"{i // 2 + 1}. {m}" for i, m in enumerate(moves))


READERS = {
    "names": Reader(lambda rng: rng.sample(NAMES, 4), typed("pot split 17")),
    "stakes": Reader(
        lambda rng: [f"{name}={rng.randint(1, 9)}:{rng.randint(1, 9)}" for name in NAMES],
        typed("pot settle"),
    ),
    "dice": Reader(
        lambda rng: [f"{name}={''.join(rng.choices('123456', k=5))}" for name in NAMES],
        typed("threes settle"),
    ),
    "cards": Reader(
        lambda rng: rng.sample([rank + suit for rank in "279KA" for suit in "cdh"], 4),
        lambda cards: typed("captain settle --dealer As --captain")([" ".join(cards)]),
    ),
    "csv": Reader(
        stakes, piped("pot settle -", lambda rows: "\n".join(["name,paid,score,note", *rows]))
    ),
    "xlsx": Reader(stakes, workbook(xlsx)),
    "ods": Reader(stakes, workbook(ods)),
    "hex list": Reader(hex_moves, piped("hex validate --size 7 --file -", numbered)),
    "link": Reader(
        hex_moves,
        piped("hex validate --file -", lambda m: f"https://hexworld.org/board/#7c1,{''.join(m)}"),
    ),
    "sgf": Reader(sgf_nodes, piped("hex validate --file -", lambda n: f"(;GM[11]{''.join(n)})")),
    "morris list": Reader(morris_moves, typed("morris validate")),
    "pgn": Reader(
        morris_moves, piped("morris validate --file -", lambda m: f'[Event "a"]\n{numbered(m)} *')
    ),
}


def in_silence(result):
    """The answer, if it came with no refusal and no note."""
    assert result.data.get("error", {}).get("code") != "internal"
    return None if result.exit or "notes" in result.data else (result.data, result.text)


@pytest.mark.parametrize("name", READERS)
def test_a_spoiled_part_is_never_taken_for_a_missing_one(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng, reader = random.Random(name), READERS[name]
    for spoil in SPOILERS * 3:
        parts = reader.parts(rng)
        at = rng.randrange(len(parts))
        whole = reader.run(parts)
        without = in_silence(reader.run(parts[:at] + parts[at + 1 :]))
        spoiled = in_silence(reader.run([*parts[:at], spoil(parts[at]), *parts[at + 1 :]]))
        assert whole.exit == 0 and without != (whole.data, whole.text)
        assert spoiled is None or spoiled != without, (parts, spoil(parts[at]))


@pytest.mark.parametrize("name", READERS)
def test_a_part_spoiled_past_reading_never_gives_the_old_answer(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng, reader = random.Random(name), READERS[name]
    for _ in range(20):
        parts = reader.parts(rng)
        old, at = in_silence(reader.run(parts)), rng.randrange(len(parts))
        cut = rng.randrange(len(parts[at].removesuffix(",seen")))  # that column is ignored
        parts[at] = f"{parts[at][:cut]}~{parts[at][cut + 1 :]}"
        assert old is None or in_silence(reader.run(parts)) != old, parts


@pytest.mark.parametrize("game", GAMES)
def test_a_spoiled_line_of_a_record_is_never_passed_over(game):
    rng, run = random.Random(game), piped("replay -", "\n".join)
    records = [GAMES[game](rng)[0] for _ in range(4)]
    for spoil in SPOILERS:
        lines = rng.choice(records)
        at = rng.choice([i for i, line in enumerate(lines) if ":" not in line])
        old, without = (in_silence(run(kept)) for kept in (lines, lines[:at] + lines[at + 1 :]))
        spoiled = in_silence(run([*lines[:at], spoil(lines[at]), *lines[at + 1 :]]))
        assert spoiled in (None, old) or spoiled != without, spoil(lines[at])
