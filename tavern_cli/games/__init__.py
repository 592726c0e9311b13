"""The list of games. Each has a folder here, and none imports another."""

from typing import NamedTuple


class Listing(NamedTuple):
    """`app` is the name of the game in its folder's `cli` module."""

    folder: str
    about: str
    app: str = "app"


GAMES = {
    "sigils": Listing("sigils", "Sigils: find the dealer's line of nine tiles."),
    "threes": Listing("threes", "Threes: five dice, and the lowest total wins."),
    "kings-ascent": Listing("ascent", "King's Ascent: higher or lower, with dice.", "kings"),
    "queens-ascent": Listing("ascent", "Queen's Ascent: higher or lower, with cards.", "queens"),
    "captain": Listing("captain", "Captain, O' Captain: a crew against the dealer."),
    "hex": Listing("hex", "Hex: join your two sides of the board."),
    "morris": Listing("morris", "Nine Men's Morris: close mills, take stones."),
}
