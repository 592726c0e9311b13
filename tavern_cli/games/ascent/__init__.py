"""King's and Queen's Ascent: one game of higher or lower, with dice or with cards."""
