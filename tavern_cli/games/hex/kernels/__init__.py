"""The Hex solver's kernels, one technique a file.

Cells are the root position's empty cells, numbered from 0. The root's stones appear only as
groups that touch them, so the size of the board does not matter.

Every result has a *proof*: cells with which the winner still wins if all other empty cells go
to the loser. It is what lets one refuted move refute others.
"""
