"""The rules of Threes, in words."""

from tavern_cli.core.rules.rulebook import HouseRule, Rulebook, Setting, in_coins
from .notation import read_dice_count
from .rules import SHEET_ANTE, SHEET_DICE, Variant

DICE = Setting("dice", read_dice_count, SHEET_DICE)
ANTE = in_coins("ante", SHEET_ANTE)

BOOK = Rulebook(
    name="threes",
    title="Threes",
    how_to_play=(
        "Roll five dice, and aim for the lowest total: a three counts 0, and any other die its "
        "face. After each roll you keep every die of one face, and then roll the rest. Between "
        "rounds anyone may bet, and the others must call or fold. The lowest total takes the pot."
    ),
    variant=Variant.under,
    sheet=(
        "Two or more players ante one coin and roll five six-sided dice.",
        "In each round a player rolls the dice not yet set aside, picks one face that shows and "
        "sets aside every die with it.",
        "Players bet between rounds, until nobody has dice left.",
        "A three scores 0, and any other die its face. The lowest total wins.",
    ),
    rulings=(
        "Tied winners share the pot.",
        "If every remaining player has a losing 0, nobody wins and they share the pot equally.",
        "Betting works as in poker, in any order of speaking: check, bet, call, raise, fold, "
        "all-in. A check or bet against a standing bet, or an empty raise, is illegal.",
        "Everyone still in must have matched the bet, or be all-in, before the next roll or the "
        "showdown.",
        "The last player not to fold wins without a showdown. Unequal stakes make side pots.",
    ),
    house_rules=(
        HouseRule(
            "zero",
            "What is a total of 0 worth?",
            {
                "wins": "counts 0 as the best total",
                "loses": "plays that a total of 0 loses, as at the Two Tables tavern",
            },
        ),
        HouseRule(
            "odd",
            "Where do the coins go that cannot be shared?",
            {
                "seat": "gives odd coins to the sharers in seat order",
                "carry": "leaves odd coins on the table for the next game",
            },
        ),
    ),
    settings=(DICE, ANTE),
)
