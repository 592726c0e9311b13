"""`tavern cache`: solved Morris tables and compiled kernels."""

import contextlib
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from tavern_cli.core.folders import cache_folder
from tavern_cli.core.native.loading import kernel_files
from tavern_cli.core.prose import count, size_in_bytes
from tavern_cli.core.reading.numbers import counting
from tavern_cli.core.reading.words import one_of
from tavern_cli.core.referee.refusals import Unreadable
from tavern_cli.games.morris.rulebook import BOOK
from tavern_cli.games.morris.rules import FLYING, STONES
from tavern_cli.games.morris.tables.distances.tablebase import build_and_keep, up_to
from tavern_cli.games.morris.tables.store import stored_tables, table_files
from tavern_cli.terminal.answers import Answer
from tavern_cli.terminal.options import HouseOption, TimeLimit, example, rule_option
from tavern_cli.terminal.page import Page
from tavern_cli.terminal.request import load_house, start_clock

app = typer.Typer(
    help="Look after solved tables and compiled kernels.",
    epilog=example("cache info"),
    add_completion=False,
)


@app.command(epilog=example("cache info"))
def info() -> Answer:
    """List what is stored, and check every table."""
    tables, kernels = list(stored_tables()), _bytes_in(kernel_files())
    stored = sum(table.bytes for table in tables)
    listing = [
        {"material": str(t.material), "removal": t.removal, "bytes": t.bytes, "intact": t.intact}
        for t in tables
    ]

    def explain(page: Page) -> None:
        rows = [
            (
                str(t.material),
                t.removal,
                size_in_bytes(t.bytes),
                "" if t.intact else "damaged; will be rebuilt",
            )
            for t in tables
        ]
        page.table(("Morris", "Removal", "Size", ""), rows, "<<><")

    return Answer(
        f"{cache_folder()} holds {count(len(tables), 'solved table')} ({size_in_bytes(stored)}) "
        f"and {size_in_bytes(kernels)} of compiled kernels.",
        {
            "folder": str(cache_folder()),
            "tables": listing,
            "table_bytes": stored,
            "kernel_bytes": kernels,
        },
        explain if tables else None,
    )


@app.command(epilog=example("cache clear"))
def clear(
    everything: Annotated[
        bool, typer.Option("--all", help="Remove the compiled kernels too.")
    ] = False,
) -> Answer:
    """Remove the solved tables. Files that tavern did not write are left alone."""
    files = table_files() + (kernel_files() if everything else [])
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


@app.command(epilog=example("cache build morris --stones 8"))
def build(
    ctx: typer.Context,
    game: Annotated[
        str, typer.Argument(metavar="morris", help="The game; only Morris has tables.")
    ],
    stones: Annotated[
        int,
        typer.Option(
            parser=counting("--stones", 2 * FLYING, 2 * STONES),
            metavar="N",
            help="Solve all endings of up to N stones, 6 to 18.",
        ),
    ],
    rule: Annotated[list[str] | None, rule_option(BOOK)] = None,
    house_file: HouseOption = None,
    time_limit: TimeLimit = math.inf,
) -> Answer:
    """Solve endings ahead of time. If it is stopped, the finished tables are kept."""
    one_of(game, [BOOK.name], "a game that has tables")
    house, wanted = load_house(ctx, BOOK, rule, house_file), up_to(stones)
    built = build_and_keep(wanted, house.variant, start_clock(ctx, time_limit))
    summary = f"Every ending of up to {sum(wanted[-1])} stones is solved; {len(built)} just now."
    return Answer(summary, {"built": [*map(str, built)], "endings": [*map(str, wanted)]})


def _bytes_in(files: Sequence[Path]) -> int:
    total = 0
    for path in files:
        with contextlib.suppress(OSError):  # another process may just have replaced it
            total += path.stat().st_size
    return total
