"""The list of games. Each has a folder here, and none imports another."""

from typing import NamedTuple


class Listing(NamedTuple):
    """Where a game's Typer app and its `GameReport` are. Each is imported only when needed.

    The command line also knows the game by its `other_names`.
    """

    app: str
    report: str
    other_names: tuple[str, ...] = ()


_MILL = "mill", "mills", "merels", "nine-mens-morris"
GAMES = {
    "sigils": Listing("sigils.cli:app", "sigils.game_report:SigilsReport"),
    "threes": Listing("threes.cli:app", "threes.game_report:ThreesReport"),
    "kings-ascent": Listing("ascent.cli:kings", "ascent.game_report:KingsReport"),
    "queens-ascent": Listing("ascent.cli:queens", "ascent.game_report:QueensReport"),
    "captain": Listing("captain.cli:app", "captain.game_report:CaptainReport"),
    "hex": Listing("hex.cli:app", "hex.game_report:HexReport"),
    "morris": Listing("morris.cli:app", "morris.game_report:MorrisReport", _MILL),
}
