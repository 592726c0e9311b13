"""The commands that belong to no one game, and the way from a line to its command."""

TOOLS = ("pot", "dice", "replay", "table", "hint", "play", "rules", "batch", "cache", "completions")
"""Each is a module here, with a Typer `app`."""
