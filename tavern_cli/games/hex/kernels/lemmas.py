"""Lemmas: finished proofs, kept so that they decide other positions.

A proof says that the winner connects with its stones and the proof's cells, even if all other cells
are the loser's. A stone never hurts its owner, so that holds wherever the winner has those stones
and the loser has none of those cells. It is made wider by dropping each stone whose loss parts no
two of the proof's cells, nor any from an edge: the game on those cells is then the same game.

A second player's lemma that lacks one stone holds for the first player, who plays that stone. For
the side not to move, any first player's lemma is a half connection.

They are stored by cell, with one bit for each lemma, so that 512 are tested at once. The test is
exact: it finds those whose stones are all there, and whose cells the opponent has kept out of.
"""

from tavern_cli.core.native.cells import Cells, no_cells, only, size
from tavern_cli.core.native.kernel import inlined, kernel, places_in
from tavern_cli.core.native.vectors import WORDS, Bits, every_word, one_bit, word_of
from .links import add, goal_of
from .memory import CELLS, LEMMA_SHELVES, SHELF, Node, Shelf, Side, Work


@kernel
def learn(work: Work, node: Node) -> None:
    """Keep the proof of a position that has just been solved."""
    if not work.uses_lemmas:
        return
    winner = node.mover if node.to_win == 0 else 1 - node.mover
    side, stones = work.sides[winner], node.stones[winner]
    joins = _joins(work, side, stones, node.proof)
    for stone in node.stones[winner]:
        if _joins(work, side, stones & ~only(stone), node.proof) == joins:
            stones &= ~only(stone)
    shelf = side.shelves[side.lemmas // SHELF % LEMMA_SHELVES]
    shelve(shelf, side.lemmas % SHELF, stones, node.proof, winner == node.mover)
    side.lemmas += 1


@kernel
def _joins(work: Work, side: Side, stones: Cells, cells: Cells) -> int:
    """Count the pairs that these stones leave joined, among the cells and the two edges."""
    near, first, second = work.joined, side.root_liberties[0], side.root_liberties[1]
    for cell in cells:
        near[cell] = side.root_near[cell]
    joins = 0
    while stones:
        front = group = liberties = no_cells()
        for stone in stones:
            front = only(stone)
            break
        while front:
            group |= front
            for stone in front:
                liberties |= side.root_near[stone]
            front = liberties & stones & ~group
        stones &= ~group
        for cell in liberties & cells:
            near[cell] |= liberties
        if group & side.root_liberties[0]:
            first |= liberties
        if group & side.root_liberties[1]:
            second |= liberties
            joins += bool(group & side.root_liberties[0])
    for cell in cells:
        joins += size(near[cell] & cells)
    return joins + size(first & cells) + size(second & cells)


@kernel
def recall(work: Work, node: Node, colour: int) -> None:
    """Give a colour's link between its edges the lemmas that hold, of those new to this node."""
    side, goal = work.sides[colour], goal_of(work.sides[colour])
    theirs, empty = node.stones[1 - colour], work.cells & ~(node.stones[0] | node.stones[1])
    read, last = node.lemmas_read[colour], (side.lemmas - 1) // SHELF
    if read == side.lemmas:
        return
    node.lemmas_read[colour] = side.lemmas
    for number in range(last, max(read // SHELF - 1, last - LEMMA_SHELVES), -1):
        shelf = side.shelves[number % LEMMA_SHELVES]
        held = holding(shelf, theirs, empty)
        if not held:
            continue
        for word in range(WORDS):
            for bit in places_in(word_of(held, word)):
                place = 64 * word + bit
                if number * SHELF + place >= read:
                    lacking = shelf.stones[place] & empty
                    is_half = bool(lacking) or word_of(shelf.moving_first, word) >> bit & 1
                    add(work, goal, shelf.cells[place] & empty | lacking, not is_half)
        if goal.fulls.count or (colour == node.mover and goal.halves.count):
            return


@kernel
def shelve(shelf: Shelf, place: int, stones: Cells, cells: Cells, moving_first: bool) -> None:
    """Put a lemma on a shelf. The first one takes the place of all that it held."""
    if place == 0:
        shelf.taken = shelf.moving_first = every_word(0)
        for cell in range(CELLS):
            shelf.needs[cell] = shelf.minds[cell] = every_word(0)
    bit = one_bit(place)
    shelf.stones[place], shelf.cells[place] = stones, cells
    shelf.taken |= bit
    if moving_first:
        shelf.moving_first |= bit
    for cell in stones:
        shelf.needs[cell] |= bit
    for cell in stones | cells:
        shelf.minds[cell] |= bit


@inlined
def holding(shelf: Shelf, theirs: Cells, empty: Cells) -> Bits:
    """The lemmas that hold. A second player's may lack one stone."""
    failed = ~shelf.taken
    for cell in theirs:
        failed |= shelf.minds[cell]
    if not ~failed:
        return ~failed
    lacking = shelf.moving_first
    for cell in empty:
        failed |= lacking & shelf.needs[cell]
        lacking |= shelf.needs[cell]
    return ~failed
