"""What every game shares. Nothing here prints, or knows a game."""
