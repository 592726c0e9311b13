"""`tavern rules`: the sheet, our rulings and the house rules, kept apart."""

from typing import Annotated

from tavern_cli.commands.games import load_game
from tavern_cli.core.reading.words import one_of
from tavern_cli.core.referee.house import House
from tavern_cli.core.referee.refusals import Unreadable
from tavern_cli.games import GAMES
from tavern_cli.terminal.answers import Answer
from tavern_cli.terminal.page import Page
from tavern_cli.terminal.request import Request
from tavern_cli.terminal.verbs import Verbs, argument

app = Verbs("rules")
POT_RULINGS = (
    "Each distinct stake of a player who has not folded closes a pot, which is open to those "
    "who paid at least that much and have not folded.",
    "Folded players' coins stay in the pots; any above the last level join the last pot.",
    "The part of the largest stake that nobody matched goes back to its owner first.",
    "Each pot is split by itself. Its odd coins go one each to its winners, in listed order.",
)


@app.verb("sigils", takes_rules=True)
def rules(
    request: Request,
    game: Annotated[str | None, argument("[GAME]", "A game, or pot (default: a list).")] = None,
) -> Answer:
    """Read a game's rules: what the sheet says, what we rule, and what tables differ on."""
    name = None if game is None else one_of(game, [*GAMES, "pot"], "a game")
    if name in GAMES:
        request.take_up(load_game(name).book, GAMES)
        return _one_game(request.house)
    if request.rule_texts:
        raise Unreadable("--rule needs a game that has house rules.", "usage")
    if name == "pot":
        summary = "The sheets are silent on side pots, so these are our rulings, as in poker."
        return Answer(summary, {"rulings": POT_RULINGS}, lambda page: page.bullets(POT_RULINGS))
    return _all_games(request)


def _all_games(request: Request) -> Answer:
    houses = [request.session.house(load_game(n).book, request.house_path, GAMES) for n in GAMES]

    def explain(page: Page) -> None:
        rows = [
            (h.book.name, h.book.title, " ".join(f"{k}={v}" for k, v in h.rules.items()))
            for h in houses
        ]
        page.table(("GAME", "Title", "House rules in force"), rows, "<<<")

    games = [{"game": h.book.name, "rules": h.rules, **_fields(h)} for h in houses]
    summary = f"There are {len(games)} games; read one with `tavern rules GAME`."
    return Answer(summary, {"games": games}, explain)


def _one_game(house: House) -> Answer:
    book = house.book

    def explain(page: Page) -> None:
        page.heading("The sheet says")
        page.bullets(book.sheet)
        page.heading("Our rulings, where the sheet is silent")
        page.bullets(book.rulings)
        for rule in book.house_rules:
            page.heading(f"House rule {rule.name}: {rule.question}")
            page.bullets(
                f"{rule.name}={value}{' (in force)' * (house.rules[rule.name] == value)}: "
                f"your table {wish}."
                for value, wish in rule.values.items()
            )

    return Answer(f"The rules of {book.title}.", _fields(house), explain)


def _fields(house: House) -> dict[str, object]:
    book = house.book
    house_rules = [
        {"name": r.name, "question": r.question, "default": r.default, "values": r.values}
        for r in book.house_rules
    ]
    return {
        "title": book.title,
        "sheet": book.sheet,
        "rulings": book.rulings,
        "house_rules": house_rules,
    }
