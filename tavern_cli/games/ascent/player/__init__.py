"""The player of a whole game of Queen's Ascent: a small network that learned by self-play."""
