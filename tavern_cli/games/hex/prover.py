"""Hands one position to the kernels, and asks them about it and its moves."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from tavern_cli.core.clock import Clock
from tavern_cli.core.refusals import OutOfReach
from tavern_cli.core.rules.sides import Colour, opponent
from .board import COLOURS, Cell
from .kernels.memory import CELLS
from .kernels.search import NEW, search
from .ordering import weights
from .root import Root
from .rules import Position
from .templates.diagrams import Template, shipped

Stones = Mapping[Colour, Iterable[Cell]]
SLOTS = 1 << 19  # 160 MiB once it is full
SLICE = 32  # positions examined between looks at the clock


class Proof(NamedTuple):
    """Who wins, and with which cells: all the other empty ones could go to the loser."""

    winner: Colour
    cells: frozenset[Cell]
    winning_move: Cell | None


@dataclass(frozen=True)
class Techniques:
    """Each can be switched off, which changes how long a proof takes and nothing else."""

    regions: bool = True
    lemmas: bool = True
    cheap_nodes: bool = True
    templates: tuple[Template, ...] = field(default_factory=shipped)


class Prover:
    """What it learns about one move helps with the others."""

    def __init__(
        self, position: Position, clock: Clock, slots: int = SLOTS, uses: Techniques | None = None
    ) -> None:
        uses = uses or Techniques()
        self.root = Root(position, slots, uses.templates)
        self._turn, self._clock, work = position.turn, clock, self.root.work
        work["weights"] = weights.shipped(weights.PROVING).ravel()
        work["uses_regions"], work["uses_lemmas"] = uses.regions, uses.lemmas
        work["uses_cheap_nodes"] = uses.cheap_nodes

    @property
    def nodes(self) -> int:
        return int(self.root.work["steps"])

    def prove(self, move: Cell | None, doing: str) -> Proof:
        """Solve the position, or the one after a move."""
        proof = self.try_to_prove(move, doing, math.inf)
        assert proof is not None
        return proof

    def try_to_prove(self, move: Cell | None, doing: str, budget: float) -> Proof | None:
        """The same, but None if `budget` more positions are too few."""
        if move is None:
            return self.search({}, self._turn, budget, doing)
        return self.search({self._turn: [move]}, opponent(self._turn), budget, doing)

    def rankings(self, proving: Clock) -> Iterator[list[Cell]]:
        """The moves that might still win, from the best, again and again until it is solved."""
        with suppress(OutOfReach):
            for _ in self.steps({}, self._turn, SLICE):
                yield [*self.visits()]
                proving.check()
            return
        self._clock.check()
        self.start_weighing(weights.shipped(weights.PLAYING))
        for _ in self.steps({}, self._turn, SLICE):
            visits = self.visits()
            yield sorted(visits, key=lambda cell: -visits[cell])
            self._clock.check()

    def start_weighing(self, network: weights.Array) -> None:
        """From now on, search for the best move. That comes on a proof less soon."""
        self.root.forget_nodes()
        self.root.work["weighs"], self.root.work["weights"] = True, network.ravel()

    def visits(self) -> dict[Cell, int]:
        """Of the moves that might still win, in the network's order, after a search with no end."""
        node, children = self.root.work["stack"][0][["node", "children"]]
        cells = [self.root.cells[move] for move in node["order"][: node["moves"]]]
        visits, unrefuted = children["visits"].tolist(), self.root.unpack(node["must_play"])
        return {cell: n for cell, n in zip(cells, visits, strict=False) if cell in unrefuted}

    def search(self, added: Stones, mover: Colour, budget: float, doing: str = "") -> Proof | None:
        """The same, for any position with more stones."""
        last = self.nodes + budget
        for _ in self.steps(added, mover, int(min(SLICE, budget))):
            self._clock.tell(f"{doing}: {self.nodes:,} positions")
            self._clock.check()
            if self.nodes >= last:
                return None
        root, work, turn = self.root, self.root.work, COLOURS.index(mover)
        node = work["stack"][0]["node"]
        winner = turn if node["to_win"] == 0 else 1 - turn
        cells = root.unpack(node["proof"]) | root.unpack(work["root"]["after"]["captured"][winner])
        best = int(node["winning_move"])
        return Proof(COLOURS[winner], cells, root.cells[best] if best < CELLS else None)

    def steps(self, added: Stones, mover: Colour, positions: int) -> Iterator[None]:
        """Search until it is solved, with a pause after every so many positions."""
        root, work = self.root, self.root.work
        work["root"]["before"] = [root.pack(added.get(colour, ())) for colour in COLOURS]
        work["depth"] = NEW
        while not search(root.address, COLOURS.index(mover), positions):
            yield
