"""Loads a game when it is named."""

from importlib import import_module

from tavern_cli.games import GAMES
from tavern_cli.terminal.game import GameCommands


def load_game(name: str) -> GameCommands:
    listing = GAMES[name]
    game: GameCommands = getattr(
        import_module(f"tavern_cli.games.{listing.folder}.cli"), listing.app
    )
    return game
