"""Hands one position to the kernels, and asks them about it and its moves."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from tavern_cli.core.clock import Clock
from tavern_cli.core.native.structs import allocate
from tavern_cli.core.referee.sides import Colour
from tavern_cli.games.hex.board import COLOURS, Cell, spread
from tavern_cli.games.hex.kernels.memory import CELLS, Node, Work
from tavern_cli.games.hex.kernels.search import NEW, search
from tavern_cli.games.hex.rules import Position

SLOTS = 1 << 20  # 248 MiB once it is full
SLICE = 32  # positions examined between looks at the clock


@dataclass(frozen=True)
class Proof:
    """Who wins, and with which cells: all the other empty ones could go to the loser."""

    winner: Colour
    cells: frozenset[Cell]
    winning_move: Cell | None


class Prover:
    """What it learns about one move helps with the others."""

    def __init__(self, position: Position, clock: Clock, slots: int = SLOTS) -> None:
        self._cells = position.empty_cells()
        assert len(self._cells) <= CELLS and not position.winner
        self._number = {cell: number for number, cell in enumerate(self._cells)}
        self._turn = COLOURS.index(position.turn)
        self._clock = clock
        self._memory, self._table = allocate(Work), allocate(Node, slots)
        work = self._work = self._memory[0]
        work["table"], work["slots"] = self._table.ctypes.data, slots
        work["cells"] = self._pack(self._cells)
        for number, cell in enumerate(self._cells):
            work["adjacent"][number] = self._pack(cell.around())
            work["bridged"][number] = self._pack(
                far for far, ways in self._two_steps_from(cell).items() if ways == 2
            )
            work["off_centre"][number] = position.board.off_centre(cell)
        for side, colour in zip(work["sides"], COLOURS, strict=True):
            groups = self._liberties(position, colour)
            side["root_groups"] = len(groups)
            side["root_liberties"][: len(groups)] = [self._pack(group) for group in groups]

    @property
    def nodes(self) -> int:
        return int(self._work["nodes"])

    def prove(self, move: Cell | None, doing: str) -> Proof:
        """Solve the position, or the one after a move."""
        proof = self.try_to_prove(move, doing, np.inf)
        assert proof is not None
        return proof

    def try_to_prove(self, move: Cell | None, doing: str, budget: float) -> Proof | None:
        """The same, but None if `budget` more positions are too few."""
        work, mover = self._work, self._turn ^ (move is not None)
        work["root"]["stones"][self._turn] = self._pack([] if move is None else [move])
        work["root"]["stones"][1 - self._turn] = self._pack([])
        work["depth"] = NEW
        last = self.nodes + budget
        while not search(self._memory.ctypes.data, mover, int(min(SLICE, last - self.nodes))):
            self._clock.tell(f"{doing}: {self.nodes:,} positions")
            self._clock.check()
            if self.nodes >= last:
                return None
        node = work["stack"][0]["node"]
        winner = mover if node["to_win"] == 0 else 1 - mover
        cells = self._unpack(node["proof"]) | self._unpack(work["root"]["captured"][winner])
        best = int(node["winning_move"])
        return Proof(COLOURS[winner], cells, self._cells[best] if best < CELLS else None)

    def _two_steps_from(self, cell: Cell) -> Counter[Cell]:
        around = self._number.keys() & cell.around()
        return Counter(
            far for near in around for far in near.around() if far not in {cell, *cell.around()}
        )

    def _liberties(self, position: Position, colour: Colour) -> list[set[Cell]]:
        """The cells next to each edge, then to each other group that joins any."""
        stones, groups = set(position.stones[colour]), []
        for edge in position.board.edges(colour):
            joined = spread(edge, stones)
            groups.append({*edge, *(cell for stone in joined for cell in stone.around())})
            stones -= joined.keys()
        while stones:
            joined = spread([min(stones)], stones)
            liberties = self._number.keys() & {cell for stone in joined for cell in stone.around()}
            groups += [liberties] if len(liberties) > 1 else []
            stones -= joined.keys()
        return groups

    def _pack(self, cells: Iterable[Cell]) -> np.void:
        bits = sum(1 << self._number[cell] for cell in cells if cell in self._number)
        return np.void(bits.to_bytes(16, "little"))

    def _unpack(self, packed: np.void) -> frozenset[Cell]:
        bits = int.from_bytes(packed.tobytes(), "little")
        return frozenset(cell for cell, number in self._number.items() if bits >> number & 1)
