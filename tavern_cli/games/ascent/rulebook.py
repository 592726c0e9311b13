"""The rules of King's and Queen's Ascent, in words."""

from tavern_cli.core.reading.words import yes_or_no
from tavern_cli.core.rules.rulebook import HouseRule, Rulebook, Setting, in_coins
from .notation import read_challenge, read_target
from .rules import Order

_SHEET = (
    "The Monarch shows one {0} from a hidden hand. The Contender secretly picks one, and the "
    "Monarch calls it higher or lower.",
    "A right call, or an equal value whatever the call, scores a point for the Monarch. Otherwise "
    "the Contender scores.",
    "The Contender is the next Monarch, and challenges the player to the left.",
    "With free challenges, the Monarch may challenge anyone whose score is not higher, and a "
    "Monarch with the lowest score may challenge anyone.",
)
_SHARED_LOWEST = "A shared lowest score counts as lowest."
_STAKES = "The loser of each challenge pays any stake to its winner."
_TIES = "Players who tie for the highest score all win."
CHALLENGE = Setting("challenge", read_challenge, False)
FREE = Setting(
    "free", yes_or_no, False, as_header=lambda free: f"challenge: {'free' if free else 'left'}"
)
"""Another way to write `challenge` in a house file."""
STAKE = in_coins("stake", None)
TARGET: Setting[int | None] = Setting("to", read_target, None)
WITH_JOKERS = Setting("jokers", yes_or_no, True)

KINGS_BOOK = Rulebook(
    name="kings-ascent",
    title="King's Ascent",
    how_to_play=(
        "The Monarch shows one die from a hidden hand, the Contender secretly picks one of "
        "theirs, and the Monarch calls it higher or lower. A right call, or an equal value, "
        "scores for the Monarch, and a wrong one for the Contender, who is the next Monarch. Both "
        "roll three twelve-sided dice for each challenge."
    ),
    variant=Order.of_dice,
    sheet=(
        "A hand is three twelve-sided dice.",
        *(rule.format("die") for rule in _SHEET),
        "Play goes on for stakes until the players stop, or to an agreed score.",
    ),
    rulings=(
        _SHARED_LOWEST,
        _STAKES,
        _TIES,
        "Both players roll afresh for each challenge.",
        "If the players stop with no agreed score, the highest score wins.",
    ),
    house_rules=(
        HouseRule(
            "wrap",
            "Do 1 and 12 behave as Ace and King do in Queen's Ascent?",
            {
                "off": "plays the dice at face value, so that a shown 1 or 12 cannot lose",
                "on": "counts 12 as lower than a shown 1, and 1 as higher than a shown 12",
            },
        ),
    ),
    settings=(CHALLENGE, FREE, STAKE, TARGET),
)

QUEENS_BOOK = Rulebook(
    name="queens-ascent",
    title="Queen's Ascent",
    how_to_play=(
        "The Monarch shows one card from a hidden hand, the Contender secretly picks one of "
        "theirs, and the Monarch calls it higher or lower. A right call, or an equal value, "
        "scores for the Monarch, and a wrong one for the Contender, who is the next Monarch. Each "
        "has seven cards and plays each once, and the highest score wins. Ace is low, but it "
        "beats a shown King, and a King is below a shown Ace. A joker draws a card in its place."
    ),
    variant=Order.of_cards,
    sheet=(
        "A hand starts as seven cards of one deck, with two jokers or none. Suits do not matter.",
        *(rule.format("card") for rule in _SHEET),
        "Ace is low, but against a shown Ace a King is lower, and against a shown King an Ace is "
        "higher.",
        "A Monarch who shows a joker draws a card, looks at it and keeps it hidden. A Contender "
        "who plays a joker draws one at the reveal, and that card is compared.",
        "Played cards are gone, and play ends when the hands are empty. The highest score wins.",
    ),
    rulings=(
        _SHARED_LOWEST,
        _STAKES,
        _TIES,
        "A drawn card stands in for its joker in every other way too. A drawn joker is drawn "
        "again.",
        "At most seven play.",
        "Empty hands are passed over, also when scores are compared for a free challenge, and play "
        "ends when fewer than two hold cards.",
    ),
    settings=(CHALLENGE, FREE, STAKE, WITH_JOKERS),
)
