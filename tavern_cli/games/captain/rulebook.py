"""The rules of Captain, O' Captain, in words."""

from tavern_cli.core.reading.words import yes_or_no
from tavern_cli.core.rules.rulebook import HouseRule, Rulebook, Setting
from .rules import Variant

REDRAW = Setting("redraw", yes_or_no, False)

BOOK = Rulebook(
    name="captain",
    title="Captain, O' Captain",
    how_to_play=(
        "You are one of a crew, each with three hidden cards, which must beat the dealer at "
        "poker. Each may discard up to two cards, face up. Then the crew elects a captain, "
        "without naming cards, and the others each give the captain one card. The dealer may swap "
        "a card for a discard, and a captain may swap a joker. The better poker hand wins."
    ),
    variant=Variant.under,
    sheet=(
        "Four to eight players play as a crew against a dealer, with 52 cards and two jokers.",
        "Each player gets three cards, and the dealer one more card than there are players.",
        "Once round the table, in silence, each discards up to two cards face up.",
        "The crew elects a captain. They may talk, but not name a card or a poker hand, or use an "
        "obvious stand-in for one.",
        "Every other player gives the captain one card.",
        "The dealer may swap one card for a discard.",
        "If that moved a joker, the captain may swap any one card for a discard. Besides that, a "
        "captain who holds a joker may swap it for a discard.",
        "Captain and dealer each make their best five-card poker hand. The higher wins.",
    ),
    rulings=(
        "Discards are not replaced, unless the table has agreed to redraw. Without that, hands and "
        "discards together come to three cards a player.",
        "Naming a suit is naming cards, and only the crew is bound. It may name none from the "
        "first card dealt until the gifts are made.",
        "A card swapped away becomes a discard.",
        "Given or taken, the dealer's joker counts; so does each of the captain's.",
        "Suits never break a tie. A-2-3-4-5 is the lowest straight, and none turns the corner.",
        "A hand of fewer than five playing cards ranks by its pairs and sets, and a missing card "
        "is lower than any card.",
        "Each of the crew wins any stake from the dealer, or loses it to the dealer. A push moves "
        "nothing.",
    ),
    house_rules=(
        HouseRule(
            "jokers",
            "What is a joker worth?",
            {"blank": "plays a joker as worth nothing", "wild": "lets a joker stand for any card"},
        ),
        HouseRule(
            "tie",
            "Who takes equal hands?",
            {"push": "calls equal hands a push", "dealer": "gives equal hands to the dealer"},
        ),
    ),
    settings=(REDRAW,),
)
