"""What the live table says to somebody who has not read the manual: its greeting, and `help`."""

from collections.abc import Collection
from dataclasses import replace

from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.page import Page
from tavern_cli.core.prose import listed
from tavern_cli.night.headers import own_keys
from tavern_cli.night.kinds import AnyKind

_ASKING = "Type help to see what you can write, and quit to leave."
_LINES = [
    ("players: Ann, Bob", "seats people; later, Dev joins or Bob leaves"),
    ("game: threes", "starts a game, and again starts another like it"),
    ("Bob wins", "ends it; so do result: Ann +2, Bob -2 and abandoned"),
    ("Ann owes Bob 3", "is a debt; Ann pays Bob 3 or settled squares up"),
    ("net, board, odds", "say who pays whom, how the game stands, and its odds"),
    ("hint, undo, quit", "give advice, take back a line (or undo 3), and leave"),
]
_DEALING = [
    ("deal, Ann rolls", "have tavern deal the hands, or throw the dice"),
    ("hand Ann", "shows what only Ann can see"),
]


def greeting(standing: Answer | None, deals: bool) -> Answer:
    """`standing` is the answer for a record that already has a game."""
    if standing is None:
        first = "'deal'" if deals else "what happens"
        begin = f"To begin, type 'players: Ann, Bob', then 'game: threes', then {first}."
        return Answer(f"{begin} {_ASKING}")

    def explain(page: Page) -> None:
        standing.lay_out(page)

    return replace(standing, headline=f"The record goes on. {_ASKING}", explain=explain)


def help_answer(kind: AnyKind | None, games: Collection[str], deals: bool) -> Answer:
    verbs = [verb.usage for verb in kind.notation.verbs.values()] if kind else []
    lines = _LINES + _DEALING * deals

    def explain(page: Page) -> None:
        page.terms(lines)
        page.gap()
        page.say(f"The games are {listed(games)}.")
        if kind:
            page.say(f"In {kind.book.title}, write a name and then: {'; '.join(verbs)}.")
            settings = listed((f"{key}:" for key in own_keys(kind)), "or")
            page.say(f"Before its first move you may set {settings}")

    fields = {"lines": dict(lines), "verbs": verbs}
    summary = "Write what happens, one thing a line; each is checked, and then kept."
    return Answer(summary, fields, explain)
