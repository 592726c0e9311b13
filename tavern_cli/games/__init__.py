"""The list of games. Each has a folder here, and none imports another."""

GAMES = {
    "sigils": "sigils.cli",
    "threes": "threes.cli",
    "kings-ascent": "ascent.kings_cli",
    "queens-ascent": "ascent.queens_cli",
    "captain": "captain.cli",
    "hex": "hex.cli",
    "morris": "morris.cli",
}
"""The module that has each game's `COMMANDS`."""
