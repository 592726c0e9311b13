"""The rules of Sigils, in words."""

from tavern_cli.core.rules.rulebook import HouseRule, Rulebook
from .rules import Variant

BOOK = Rulebook(
    name="sigils",
    title="Sigils",
    how_to_play=(
        "The dealer hides nine tiles in a line. Mind, Body and Soul are evenly spaced; Air never "
        "touches Earth, nor Fire Water; Moon is next to Sun, or at the far end from it. On your "
        "turn, reveal a tile to all for free, peek at one for a coin, or pay a coin to end play. "
        "Then everyone lays the line that they think it is, and the closest wins."
    ),
    variant=Variant.under,
    sheet=(
        "Everyone has nine tiles: the primes Mind, Body and Soul; the elements Air, Earth, Fire "
        "and Water; Sun and Moon. Dealer and players ante one coin each.",
        "The dealer lays a hidden line that uses each tile once.",
        "The primes are evenly spaced, with 0 to 3 tiles in each gap.",
        "Air is not next to Earth, nor Fire next to Water.",
        "Moon is next to Sun, or as far from it as Sun's place allows.",
        "Clockwise from the dealer, a player reveals a tile to all for free, peeks at one for a "
        "coin, or ends play for a coin. Players may rearrange their lines until the end.",
        "A revealed tile is hidden again.",
        "A player who peeks holds that tile until the start of their next turn.",
        "Players whose line equals the dealer's share the pot; odd coins go to the last to pay.",
        "If no line is equal, the closest players divide the pot with the dealer, who gets the odd "
        "coins.",
        "A dealer whose line is foul gets nothing, and antes two coins in the next game, as dealer "
        "or as player.",
    ),
    rulings=(
        "The primes may come in any order, and only the dealer's line has to be legal.",
        "The last to pay is read among the winners, unless the table plays extra=anyone.",
        "Odd coins go one to a player, and the antes count as paid first, clockwise.",
        "After a foul, the equal or closest players share the whole pot, with odd coins as for an "
        "equal line.",
        "The second coin of a double ante is an ante, so it changes nobody's place among the "
        "payers.",
        "A sealed line that does not fit its seal and key is a foul.",
    ),
    house_rules=(
        HouseRule(
            "moon",
            "Where is Moon when it is not next to Sun?",
            {
                "far-end": "wants Moon at the end farther from Sun",
                "both-ends": "wants Sun and Moon at the two ends",
                "far-free": "wants Moon as far from Sun as any place that no prime holds",
            },
            {"both-ends": "it goes by Sun's place"},
        ),
        HouseRule(
            "extra",
            "Who can get an odd coin?",
            {
                "winners": "gives odd coins only to those who share the pot",
                "anyone": "gives odd coins to the last who paid, winners or not",
            },
        ),
        HouseRule(
            "closest",
            "Which line is closest?",
            {
                "places": "counts the tiles in the right place",
                "distance": "adds up how far each tile is from its place",
            },
        ),
        HouseRule(
            "share",
            "What do the closest players get?",
            {
                "equal": "counts the dealer as one more sharer",
                "half": "gives the closest players half the pot",
            },
        ),
    ),
)
