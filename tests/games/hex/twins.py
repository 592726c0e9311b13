"""Plain minimax, and the positions that the solver is held against it on."""

import random
from functools import cache

from tavern_cli.core.rules.sides import BLACK, WHITE
from tavern_cli.games.hex.board import Board
from tavern_cli.games.hex.rules import Setup, Variant, start

RULES = Variant()


def minimax(position, has_won=None):
    """All winning moves. `has_won` sets the mover another aim, judged from the cells it took."""
    board, mover, cells = position.board, position.turn, position.empty_cells()

    @cache
    def joined(mine):
        added = {cell for i, cell in enumerate(cells) if mine >> i & 1}
        if has_won:
            return has_won(added)
        return board.chain(mover, position.stones[mover] | added) is not None

    @cache
    def wins(mine, empty, my_turn):
        if joined(mine) or not joined(mine | empty):
            return joined(mine)
        for bit in bits:
            if empty & bit and wins(mine | bit * my_turn, empty ^ bit, not my_turn) == my_turn:
                return my_turn
        return not my_turn

    # Any order gives the same answer. It comes sooner if the cells that often decide come first.
    everything, chance = (1 << len(cells)) - 1, random.Random(0)
    fillings = [chance.getrandbits(len(cells)) for _ in range(50)]
    bits = sorted(
        (1 << i for i in range(len(cells))),
        key=lambda bit: sum(joined(mine) == joined(mine ^ bit) for mine in fillings),
    )
    return {cell for i, cell in enumerate(cells) if wins(1 << i, everything ^ 1 << i, False)}


def random_position(chance, sides, empty):
    while True:
        board = Board(chance.randint(*sides), chance.randint(*sides), chance.choice([BLACK, WHITE]))
        taken = chance.sample(board.cells(), max(0, len(board.cells()) - empty))
        stones = {BLACK: taken[::2], WHITE: taken[1::2]}
        position = start(Setup(board, BLACK, stones, chance.choice([BLACK, WHITE])))
        if not position.winner:
            return position
