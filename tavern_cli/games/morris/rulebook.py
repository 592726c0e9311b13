"""The rules of Nine Men's Morris, in words."""

from tavern_cli.core.rules.house import House
from tavern_cli.core.rules.rulebook import HouseRule, Rulebook
from .rules import Variant

BOOK = Rulebook(
    name="morris",
    title="Nine Men's Morris",
    how_to_play=(
        "Take turns to place nine stones each, and then to slide one along a line to the next "
        "point. Three of yours in a line are a mill, and take one enemy stone, from outside a "
        "mill if there is one. With three stones left you may move anywhere. You lose with two, "
        "or with no move."
    ),
    variant=Variant.under,
    sheet=(
        "Players may bet before the start. White plays first.",
        "The sides alternate, each bringing one of its nine stones onto an empty point. None moves "
        "before all of its side's are placed.",
        "Then they take turns sliding one of their own stones to the next empty point on a line. A "
        "player left with three may move to any empty point.",
        "A move that completes a line of three, a mill, may remove one enemy stone, from a mill "
        "only when all enemy stones are in mills.",
        "A player left with two stones loses, and play stops.",
    ),
    rulings=(
        "The board is the usual one: 24 points on 16 lines of three, with no diagonals.",
        "The removal is part of the move. Stones in hand count as stones left.",
        "A player with no legal move loses.",
        "Play that neither side can force to an end is a draw. A draw shares the pot, with the odd "
        "coin to White.",
        "A player may resign, and both may agree on a draw.",
        "An unfinished game is awarded as best play would end it.",
    ),
    house_rules=(
        HouseRule(
            "removal",
            "Must a mill take a stone?",
            {
                "may": "goes by the rule sheet, which lets a mill take nothing",
                "must": "plays the standard game, in which a mill must take a stone",
            },
        ),
        HouseRule(
            "double-mill",
            "What does a placement take that completes two mills?",
            {
                "one": "takes one stone for a double mill",
                "two": "takes two stones for a double mill, one after the other",
            },
        ),
        HouseRule(
            "repetition",
            "Does repeating a position end the game?",
            {
                "off": "lets positions repeat",
                "draw": "calls the third occurrence of a position a draw",
            },
        ),
    ),
)


def doubts_bare_mills(house: House[Variant]) -> bool:
    """A removal is far more often forgotten than declined, unless the table has set that rule."""
    return house.variant.may_decline and not house.is_set("removal")
