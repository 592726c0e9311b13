"""Who wins a position: from the book, from a level, or by a search into the levels."""

from collections.abc import Callable
from contextlib import closing
from functools import cached_property, partial
from typing import TYPE_CHECKING, TypeVar

from tavern_cli.core.clock import Clock
from tavern_cli.games.morris.board import FLYING
from tavern_cli.games.morris.rules import Move, Position, Result, Variant, has_lost, legal_moves
from tavern_cli.games.morris.tables.block_file import BlockFile
from tavern_cli.games.morris.tables.store import TableStore
from tavern_cli.games.morris.tables.workers import Workers
from . import costs
from .book import Book, is_in_book
from .layout import Level, levels_up_to, read_result

if TYPE_CHECKING:
    from .passes import Lookups, Planes
    from .placing import PlacingSearch

T = TypeVar("T")


class ResultTables:
    """The book and the levels of results, asked as one.

    They know nothing of repetition. Nothing is built unless it is asked for, or is damaged.
    """

    def __init__(self, store: TableStore, variant: Variant, clock: Clock) -> None:
        self._store, self._variant, self._clock = store, variant, clock

    def look_up(self, position: Position) -> Result | None:
        """The result, if it is written down somewhere."""
        if has_lost(position):
            return Result.LOSS
        if is_in_book(position, self._variant):
            return self._book.result(position)
        level, reading = Level(sum(position.stones_left)), partial(read_result, position=position)
        return self._read(level, reading) if position.is_placed and self._store.has(level) else None

    def result(self, position: Position) -> Result | None:
        if (result := self.look_up(position)) or not self._can_search(position):
            return result
        reached = filter(partial(self._search.way_to, position), (Result.WIN, Result.DRAW))
        return next(reached, Result.LOSS)

    def keeps(self, child: Position, result: Result) -> bool | None:
        """Whether the move to a position keeps the result that the mover had before it."""
        if result is Result.LOSS:
            return True
        if reply := self.look_up(child):
            return reply is result.opposite
        if not self._can_search(child):
            return None
        return not self._search.way_to(child, Result.DRAW if result is Result.WIN else Result.WIN)

    def a_good_move(self, position: Position, result: Result, search: bool = True) -> Move | None:
        """One that keeps a win or a draw. Of those written down, a removal comes first."""
        moves = sorted(legal_moves(position, self._variant), key=lambda m: (-len(m.takes), str(m)))
        children = [position.after(move) for move in moves]
        for move, child in zip(moves, children, strict=True):
            if self.look_up(child) is result.opposite:
                return move
        found = search and self._can_search(position) and self._search.way_to(position, result)
        return moves[children.index(found)] if found else None

    def missing(self, stones: int) -> list[Level]:
        return [level for level in levels_up_to(stones) if not self._store.get(level)]

    def build(self, stones: int) -> list[Level]:
        """Build the levels that are missing, in order, and return them. Each is kept once done."""
        if not (missing := self.missing(stones)):
            return []
        from .builder import level_parts, solve_level
        from .passes import Passes

        whole, may_decline = costs.core_seconds(missing), self._variant.may_decline
        built: list[Level] = []
        in_memory: dict[int, Planes] = {}

        def tell(level: Level, part: float) -> None:
            done = costs.core_seconds(built) + part * costs.core_seconds([level])
            workers.tell(level, done / whole)

        def below(level: Level) -> "Planes":
            return in_memory.pop(level.stones - 1, None) or self.planes(level.stones - 1)

        with Workers(self._clock) as workers:
            for level in missing:
                if self._store.look_again(level):  # another builder has been quicker
                    in_memory.clear()
                    continue
                passes = Passes(level.stones, self.lookups, workers)
                steps = partial(below, level), may_decline, partial(tell, level)
                in_memory = {level.stones: solve_level(passes, *steps)}
                self._store.put(level, level_parts(passes, in_memory[level.stones], may_decline))
                built.append(level)
        return built

    def planes(self, stones: int) -> "Planes":
        from .builder import empty_level, load_level

        if stones < 2 * FLYING:
            return empty_level(stones, self.lookups)
        return self._read(Level(stones), lambda file: load_level(file, stones, self.lookups))

    @cached_property
    def lookups(self) -> "Lookups":
        from .passes import Lookups

        return Lookups()

    @cached_property
    def _search(self) -> "PlacingSearch":
        from .placing import PlacingSearch

        return PlacingSearch(self._variant, self.lookups, self._block, self._clock)

    @cached_property
    def _book(self) -> Book:
        return Book(self._variant)

    def _can_search(self, position: Position) -> bool:
        levels = levels_up_to(sum(position.stones_left))
        return not position.is_placed and all(map(self._store.has, levels))

    def _block(self, level: Level, plane: int, number: int) -> bytes:
        return self._read(level, lambda file: file.block(file.first_blocks[plane] + number))

    def _read(self, level: Level, reading: Callable[[BlockFile], T]) -> T:
        return self._store.read(level, reading, lambda: self.build(level.stones))


def build_results(stones: int, variant: Variant, clock: Clock) -> list[Level]:
    """See that these levels are whole on the disk, and return those that had to be built."""
    with closing(TableStore(variant.may_decline, clock, thorough=True)) as store:
        tables = ResultTables(store, variant, clock)
        if missing := tables.missing(stones):
            clock.announce(f"Solving up to {stones} stones takes {costs.in_words(missing)}.")
            store.check_room(costs.disk_bytes(missing))
        return tables.build(stones)
