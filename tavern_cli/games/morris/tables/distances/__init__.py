"""Tables of endings that say how soon each position is won."""
