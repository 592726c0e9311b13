"""`tavern rules`: the sheet, our rulings and the house rules, kept apart."""

from collections.abc import Sequence
from typing import Annotated, Any

from tavern_cli.cli.input.options import HouseFile
from tavern_cli.cli.input.session import Request
from tavern_cli.cli.input.verbs import App, argument
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.page import Page
from tavern_cli.core.prose import spaced
from tavern_cli.core.reading.words import one_of
from tavern_cli.core.refusals import usage
from tavern_cli.core.rules.house import House
from tavern_cli.games import GAMES
from .tree import AnyRule, load_game, whole_game_name

app = App()
POT_RULINGS = (
    "Each distinct stake of a player who has not folded closes a pot, which is open to those "
    "who paid at least that much and have not folded.",
    "Folded players' coins stay in the pots; any above the last level join the last pot.",
    "The part of the largest stake that nobody matched goes back to its owner first.",
    "Each pot is split by itself. Its odd coins go one each to its winners, in listed order.",
)
_GAME = "A game, or pot for side pots (default: list the games)."


@app.verb("rules sigils")
def rules(
    request: Request,
    game: Annotated[str | None, argument("GAME", _GAME, tab=lambda: [*GAMES, "pot"])] = None,
    rule: AnyRule = None,
    house_file: HouseFile = None,
) -> Answer:
    """Read how to play a game, and its full rules."""
    names = [*GAMES, "pot"]
    name = None if game is None else one_of(whole_game_name(game, names), names, "a game")
    if name in GAMES:
        return _one_game(request.load_house(load_game(name).kind.book, rule, house_file))
    if rule:
        raise usage("--rule needs a game that has house rules.")
    if name == "pot":
        summary = "The rule sheets are silent on side pots, so these are our rulings, as in poker."
        return Answer(summary, {"rulings": POT_RULINGS}, lambda page: page.bullets(POT_RULINGS))
    books = (load_game(name).kind.book for name in GAMES)
    return _all_games([request.session.house(book, house_file, GAMES) for book in books])


def _all_games(houses: Sequence[House[Any]]) -> Answer:
    def explain(page: Page) -> None:
        in_force = {h.book: spaced(map("=".join, h.rules.items())) for h in houses}
        rows = [(book.name, book.title, rules) for book, rules in in_force.items()]
        page.table(("GAME", "Title", "House rules in force"), rows, "<<<")

    games = [{"game": h.book.name, "rules": h.rules, **_fields(h)} for h in houses]
    summary = f"There are {len(games)} games; read one with `tavern rules GAME`."
    return Answer(summary, {"games": games}, explain)


def _one_game(house: House[Any]) -> Answer:
    book = house.book

    def explain(page: Page) -> None:
        page.say(book.how_to_play)
        page.say(f"To try it against bots, run `tavern play {book.name}`.")
        page.heading("The game's rule sheet says")
        page.bullets(book.sheet)
        page.heading("Tavern's rulings, where the sheet is silent")
        page.bullets(book.rulings)
        for rule in book.house_rules:
            page.heading(f"House rule {rule.name}: {rule.question}")
            for value, wish in rule.values.items():
                in_force = " (in force)" if house.rules[rule.name] == value else ""
                page.bullets([f"{rule.name}={value}{in_force}: your table {wish}."])

    headline = f"How to play {book.title}"
    return Answer(f"The rules of {book.title}.", _fields(house), explain, headline=headline)


def _fields(house: House[Any]) -> dict[str, object]:
    book = house.book
    house_rules = [
        {"name": r.name, "question": r.question, "default": r.default, "values": r.values}
        for r in book.house_rules
    ]
    return {
        "title": book.title,
        "how_to_play": book.how_to_play,
        "sheet": book.sheet,
        "rulings": book.rulings,
        "house_rules": house_rules,
    }
