"""`tavern cache`: the solved Morris tables."""

import contextlib
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from tavern_cli.cli.input.options import house_of, time_limit
from tavern_cli.cli.input.verbs import App, argument, number, option
from tavern_cli.cli.output.answers import Answer, no_more
from tavern_cli.cli.output.page import Page
from tavern_cli.core.clock import Clock
from tavern_cli.core.folders import cache_folder
from tavern_cli.core.prose import count, size_in_bytes
from tavern_cli.core.reading.words import one_of
from tavern_cli.core.refusals import Unreadable
from tavern_cli.core.rules.house import House
from tavern_cli.games.morris.board import FLYING, STONES
from tavern_cli.games.morris.rulebook import BOOK
from tavern_cli.games.morris.rules import Variant
from tavern_cli.games.morris.tables.distances.tablebase import build_and_keep, up_to
from tavern_cli.games.morris.tables.results.layout import Level
from tavern_cli.games.morris.tables.results.tables import build_results
from tavern_cli.games.morris.tables.store import Stored, stored_tables, table_files

app = App("Look after the tables that the Morris solver stores.", "cache info")
_STONES = "Only the endings with up to N stones, 6 to 18, but also how soon each is won."
_ALL = "Also remove the solvers that tavern 1 compiled."
_RESULTS = "With --stones, find only who wins. This is far quicker."


@app.verb("cache info")
def info() -> Answer:
    """List what is stored, and check that it is not damaged."""
    tables, kernels = list(stored_tables()), _bytes_in(_old_kernels())
    stored = sum(table.bytes for table in tables)
    levels = sorted((t for t in tables if isinstance(t.key, Level)), key=lambda table: table.key)
    endings = [table for table in tables if table not in levels]

    def fields(table: Stored) -> dict[str, object]:
        key = table.key
        what = {"stones": key.stones} if isinstance(key, Level) else {"material": str(key)}
        return {**what, "removal": table.removal, "bytes": table.bytes, "intact": table.intact}

    def row(table: Stored) -> tuple[str, ...]:
        holds = "results" if table in levels else "distances"
        state = "" if table.intact else "damaged; will be rebuilt"
        return str(table.key), holds, table.removal, size_in_bytes(table.bytes), state

    def explain(page: Page) -> None:
        if not (is_whole := page.has_room_for("every table")):
            page.say(f"{len(levels)} of them hold results, and {len(endings)} distances.")
        if rows := [row(table) for table in levels + endings if is_whole or not table.intact]:
            page.table(("Morris", "Holds", "Removal", "Size", ""), rows, "<<<><")

    return Answer(
        f"{cache_folder()} holds {count(len(tables), 'solved table')} ({size_in_bytes(stored)}).",
        {
            "folder": str(cache_folder()),
            "tables": [*map(fields, endings)],
            "results": [*map(fields, levels)],
            "table_bytes": stored,
            "kernel_bytes": kernels,
        },
        explain if tables else no_more,
    )


@app.verb("cache clear")
def clear(everything: Annotated[bool, option("--all", _ALL)] = False) -> Answer:
    """Remove the stored Morris results. Files that tavern did not write are left alone."""
    files = table_files() + (_old_kernels() if everything else [])
    freed = _bytes_in(files)
    for path in files:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise Unreadable(f"Cannot remove {path}: {error.strerror}.", "file") from None
        for folder in path.relative_to(cache_folder()).parents[:-1]:
            with contextlib.suppress(OSError):  # it stays unless it is empty
                (cache_folder() / folder).rmdir()
    summary = f"Removed {count(len(files), 'file')}, which frees {size_in_bytes(freed)}."
    return Answer(summary, {"removed": len(files), "bytes": freed})


@app.verb("cache build morris --results --stones 8")
def build(
    house: Annotated[House[Variant], house_of(BOOK)],
    clock: Annotated[Clock, time_limit(math.inf, "Give up after this many seconds.")],
    game: Annotated[str, argument("morris", "The game, which can only be Morris.")],
    stones: Annotated[int | None, number("--stones", 2 * FLYING, 2 * STONES, _STONES)] = None,
    results: Annotated[bool, option("--results", _RESULTS)] = False,
) -> Answer:
    """Work out who wins every Morris position, and store it. If stopped, it can go on later."""
    one_of(game, [BOOK.name], "a game that has tables")
    variant, wanted = house.variant, up_to(stones or 2 * STONES)
    if stones is None or results:
        levels = build_results(stones or 2 * STONES, variant, clock)
        built = [material for material in wanted if Level(sum(material)) in levels]
        solved = "has its result"
    else:
        built, solved = build_and_keep(wanted, variant, clock), "is solved"
    summary = f"Every ending of up to {sum(wanted[-1])} stones {solved}; {len(built)} just now."
    return Answer(summary, {"built": [*map(str, built)], "endings": [*map(str, wanted)]})


def _old_kernels() -> list[Path]:
    return [*cache_folder().glob("kernels/tavern_cli.*.o")]


def _bytes_in(files: Sequence[Path]) -> int:
    total = 0
    for path in files:
        with contextlib.suppress(OSError):  # another process may just have replaced it
            total += path.stat().st_size
    return total
