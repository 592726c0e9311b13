"""The weights that order the moves, and the command that fits them."""
