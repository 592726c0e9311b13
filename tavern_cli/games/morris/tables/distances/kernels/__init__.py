"""Retrograde analysis of Morris endings, as numba kernels.

While an ending is being solved, each entry is a uint16:

     15                6 5         0
    +-------------------+-----------+     The entry is 0 for a draw, or 1 + plies.
    |       entry       |   open    |     `open` counts the quiet moves not yet known to lose.
    +-------------------+-----------+     A loss is only provisional while any is open.

For each block of entries, `due` holds the next distance at which one of its wins, or of its
losses, must be passed on. So a pass looks at few blocks, however long the longest win is.
"""
