"""The list of games. Each has a folder here, and none imports another."""

from typing import NamedTuple


class Listing(NamedTuple):
    """Where a game's Typer app and its `GameRecords` are. Each is imported only when needed."""

    app: str
    records: str


GAMES = {
    "sigils": Listing("sigils.cli:app", "sigils.replay_report:RECORDS"),
    "threes": Listing("threes.cli:app", "threes.replay_report:RECORDS"),
    "kings-ascent": Listing("ascent.kings_cli:app", "ascent.replay_report:KINGS"),
    "queens-ascent": Listing("ascent.queens_cli:app", "ascent.replay_report:QUEENS"),
    "captain": Listing("captain.cli:app", "captain.replay_report:RECORDS"),
    "hex": Listing("hex.cli:app", "hex.replay_report:RECORDS"),
    "morris": Listing("morris.cli:app", "morris.replay_report:RECORDS"),
}
