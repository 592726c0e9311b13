"""Random legal nights, of all seven games."""

import random
from functools import cache

from tests.random_games import GAMES


@cache
def written_game(game, seed):
    lines = GAMES[game](random.Random(seed))[0]
    headers = sum(":" in line for line in lines)
    return lines[:headers], lines[headers:]


def random_game(game, chance, may_abandon=True):
    headers, events = written_game(game, chance.randrange(6))
    more = {"threes": ["rule: odd=carry"], "captain": ["stake: 3"]}.get(game, [])
    if may_abandon and game not in ("hex", "morris") and chance.random() < 0.25:
        ends = next((i for i, line in enumerate(events) if line.endswith(" ends")), len(events) - 1)
        events = [*events[: chance.randint(0, min(ends, 3))], "abandoned"]
    return [*headers, *more, *events, ""]


def random_night(chance, games=9):
    order = [*GAMES, *chance.choices(["sigils", "threes"], k=games - len(GAMES))]
    chance.shuffle(order)
    return ["format: 1", *(line for game in order for line in random_game(game, chance))]


def long_night(lines, games=tuple(GAMES)):
    chance, night = random.Random(0), []
    while len(night) < lines:
        night += filter(None, random_game(chance.choice(games), chance, may_abandon=False))
    return night


def random_notes(chance, lines=150):
    """Lines as a game master might jot them down. Many are illegal where they stand."""
    names = ["Ann", "Bob", "Cat", "Old Tom", "Dev"]
    jotted = [
        *["game: threes", "threes", "again", "again", "game hex", "sigils", "game: kings-ascent"],
        *["ante 2", "dice: 1", "stake: 3", "rule: odd=carry", "players: {a}, {b}", "{a} deals"],
        *["{a} wins"] * 4,
        *["{a} and {b} win", "result: {a} +{n}, {b} -{n}", "abandoned", "settled"],
        *["{a} owes {b} {n}", "{a} lent {b} {n} for ale", "{a} pays {b} 1", "{a} pays {n} to {b}"],
        *["{a} joins", "{a} joins after {b}", "{a} leaves", "date: 2026-03-0{n}", "note: {a}"],
        *["{a} rolled {n} and kept {n}"] * 4,
        *["{a} bets {n}", "calls", "{a} folds", "a{n}", "reveals {n}", "shows {n} and calls high"],
    ]
    notes = ["players: Ann, Bob, Cat"]
    for line in chance.choices(jotted, k=lines):
        a, b = chance.sample(names, 2)
        notes.append(line.format(a=a, b=b, n=chance.randint(1, 4)))
    return notes
