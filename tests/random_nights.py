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
