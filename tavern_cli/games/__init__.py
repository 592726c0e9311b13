"""The list of games. Each has a folder here, and none imports another."""

from typing import NamedTuple


class Listing(NamedTuple):
    """Where a game's Typer app and its `GameReports` are. Each is imported only when needed.

    The command line also knows the game by its `other_names`.
    """

    app: str
    reports: str
    other_names: tuple[str, ...] = ()


GAMES = {
    "sigils": Listing("sigils.cli:app", "sigils.state_report:REPORTS"),
    "threes": Listing("threes.cli:app", "threes.state_report:REPORTS"),
    "kings-ascent": Listing("ascent.kings_cli:app", "ascent.state_report:KINGS"),
    "queens-ascent": Listing("ascent.queens_cli:app", "ascent.state_report:QUEENS"),
    "captain": Listing("captain.cli:app", "captain.state_report:REPORTS"),
    "hex": Listing("hex.cli:app", "hex.state_report:REPORTS"),
    "morris": Listing(
        "morris.cli:app",
        "morris.state_report:REPORTS",
        ("mill", "mills", "merels", "nine-mens-morris"),
    ),
}
