"""One position, laid out as the kernels want it."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, product
from typing import Any

import numpy as np

from tavern_cli.core.native.structs import allocate
from tavern_cli.core.rules.sides import Colour
from .board import COLOURS, Board, Cell, spread
from .kernels import memory
from .kernels.memory import AROUND, CELLS
from .kernels.templates import HIGHEST, LONE_STONE, MARGIN, NO_USE, lay_templates
from .rules import Position
from .templates.diagrams import Template, View

_TWO_STEPS = np.array(
    [(c, r) for c, r in product(range(-2, 3), repeat=2) if abs(c + r) <= 2 and (c or r)]
)


class Root:
    """The position that a search starts from, and the owner of all memory that `work` points to."""

    def __init__(self, position: Position, slots: int, templates: tuple[Template, ...]) -> None:
        self.cells = position.empty_cells()
        assert len(self.cells) <= CELLS and not position.winner
        self._number = {cell: number for number, cell in enumerate(self.cells)}
        self._owned = [allocate(memory.Work, huge_pages=True)]
        self.address, self.work = self._owned[0].ctypes.data, self._owned[0][0]
        work = self.work
        self._table = allocate(memory.Node, slots + 1)
        work["table"] = self._table.ctypes.data
        work["buckets"] = slots // memory.BUCKET
        self._index = allocate(memory.Bucket, slots // memory.BUCKET)
        work["index"] = self._index.ctypes.data
        work["filled"] = self._room(memory.Filled, memory.FILLED)
        work["described"][:] = _packed(2**CELLS - 1)
        work["cells"] = self.pack(self.cells)
        around = [self._bits(cell.around()) for cell in self.cells]
        for number, cell in enumerate(self.cells):
            work["adjacent"][number] = _packed(around[number])
            once = twice = 0
            for other in self._number.keys() & cell.around():
                twice |= once & around[self._number[other]]
                once |= around[self._number[other]]
            work["bridged"][number] = _packed(twice & ~(around[number] | 1 << number))
            work["off_centre"][number] = position.board.off_centre(cell)
        for side, colour in zip(work["sides"], COLOURS, strict=True):
            groups = self._groups(position, colour)
            liberties = [self._bits(cells) for _, cells in groups]
            side["root_groups"] = len(groups)
            side["root_liberties"][: len(groups)] = [*map(_packed, liberties)]
            for number, near in enumerate(around):
                for group in liberties:
                    near |= group if group >> number & 1 else 0
                side["root_near"][number] = _packed(near | 1 << number)
            side["shelves"] = self._room(memory.Shelf, memory.LEMMA_SHELVES)
            codes = dict.fromkeys(position.stones[colour], LONE_STONE) | self._number
            codes |= {cell: CELLS + g for g, (stones, _) in enumerate(groups) for cell in stones}
            side["around"][: AROUND * len(around)] = self._around(position, colour).ravel()
            self._lay(templates, position.board, colour, codes)

    def nodes(self) -> "np.ndarray[Any, Any]":
        """The positions in the table."""
        return self._table[1 : self.work["stored"] + 1]

    def forget_nodes(self) -> None:
        """What they proved lives on in the lemmas."""
        self._index.view("u1")[:] = self.work["stored"] = 0

    def pack(self, cells: Iterable[Cell]) -> np.void:
        """Cells that are not empty at the root are left out."""
        return _packed(self._bits(cells))

    def unpack(self, packed: np.void) -> frozenset[Cell]:
        bits = int.from_bytes(packed.tobytes(), "little")
        return frozenset(cell for cell, number in self._number.items() if bits >> number & 1)

    def _bits(self, cells: Iterable[Cell]) -> int:
        return sum(1 << self._number[cell] for cell in cells if cell in self._number)

    def _room(self, item: Any, length: int) -> int:
        self._owned.append(allocate(item, length))
        return int(self._owned[-1].ctypes.data)

    def _groups(self, position: Position, colour: Colour) -> list[tuple[set[Cell], set[Cell]]]:
        """The stones and the liberties of each edge, then of each other group that joins any."""
        stones, groups = set(position.stones[colour]), []
        for edge in position.board.edges(colour):
            joined = set(spread(edge, stones))
            groups.append((joined, {*edge, *(cell for stone in joined for cell in stone.around())}))
            stones -= joined
        while stones:
            joined = set(spread([min(stones)], stones))
            liberties = self._number.keys() & {cell for stone in joined for cell in stone.around()}
            groups += [(joined, liberties)] if len(liberties) > 1 else []
            stones -= joined
        return groups

    def _around(self, position: Position, colour: Colour) -> "np.ndarray[Any, Any]":
        """What lies within two steps of each cell, as if this colour joined the rows."""
        board = position.board
        joins_rows = COLOURS.index(board.joins_rows)
        grid = np.full((board.columns + 4, board.rows + 4), CELLS + joins_rows)
        grid[:2] = grid[-2:] = CELLS + 1 - joins_rows
        for cell in board.cells():
            held = position.colour_at(cell)
            code = self._number[cell] if held is None else CELLS + COLOURS.index(held)
            grid[cell.column + 2, cell.row + 2] = code
        steps = _TWO_STEPS if colour == board.joins_rows else _TWO_STEPS[:, ::-1]
        places = np.array(self.cells).reshape(-1, 1, 2) + steps + 2
        return np.asarray(grid[places[..., 0], places[..., 1]])

    def _lay(
        self, templates: tuple[Template, ...], board: Board, colour: Colour, codes: dict[Cell, int]
    ) -> None:
        number, (count, outlines) = COLOURS.index(colour), _outlines(templates)
        side, most = self.work["sides"][number], count * (max(board.columns, board.rows) + HIGHEST)
        room, used = allocate(memory.Laid, 4 * most + 1), 0
        side["templates"] = room.ctypes.data
        for edge, mirrored in product(range(2), (False, True)):
            places, cells = _strip_of(View(board, colour, edge, mirrored))
            strip = np.full(max(places) + 2 * MARGIN * HIGHEST, NO_USE, np.int64)
            strip[places] = [codes.get(cell, NO_USE) for cell in cells]
            columns = max(places) // HIGHEST + 1
            used = lay_templates(
                self.address, number, edge, strip.ctypes.data, columns, outlines.ctypes.data, used
            )
        self._owned.append(laid := room.take(room["key"][:used].argsort(kind="stable")))
        side["templates"] = laid.ctypes.data
        side["first_template"] = laid["key"].searchsorted(range(CELLS + 2))


def _packed(bits: int) -> np.void:
    return np.void(bits.to_bytes(16, "little"))


@lru_cache(64)
def _strip_of(view: View) -> tuple[list[int], Sequence[Cell]]:
    """The cells along an edge, and the place of each in a strip of columns."""
    spots = view.spots(HIGHEST)
    left = min(spots).along - MARGIN
    return [(along - left) * HIGHEST + height - 1 for along, height in spots], [*spots.values()]


@lru_cache(1)
def _outlines(templates: tuple[Template, ...]) -> tuple[int, "np.ndarray[Any, Any]"]:
    """How many, and for each its counts of stones and cells and their places. -1 ends them."""
    outlines = [*map(_outline, templates)]
    return sum(map(len, outlines)), np.concatenate([*chain(*outlines), [-1]])


@cache
def _outline(template: Template) -> list["np.ndarray[Any, Any]"]:
    outlines = []
    for each in template.lengths():
        spots = each.end, *each.stones, *each.cells
        places = [along * HIGHEST + height - 1 for along, height in spots]
        assert max(map(abs, places)) < (MARGIN - 1) * HIGHEST
        outlines.append(np.array([len(each.stones), len(each.cells), *places], np.int64))
    return outlines
