"""Finds the most of a page that fits one screen, so that the verdict never scrolls away."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from dataclasses import replace

from tavern_cli.cli.output.page import HEIGHT, Room, Worth

FEWEST_STEPS = 3
"""So many of a game's latest steps come before any minor part."""


def best_room(fits: Callable[[Room], bool], asked: Mapping[str, Worth]) -> Room:
    """Start from the least, and add whatever still fits. `asked` grows as pages are tried."""
    if fits(Room()):
        return Room()
    room = Room(frozenset(), gaps=0, steps=0)
    if not fits(room):  # it will scroll whatever is left out, so let it be easy to read
        parts = frozenset(part for part, worth in asked.items() if worth is not Worth.MINOR)
        return Room(parts, steps=FEWEST_STEPS)

    def grow(larger: Room) -> None:
        nonlocal room
        room = larger if fits(larger) else room

    def add_parts(worth: Worth) -> None:
        for part in [part for part in asked if asked[part] is worth]:
            grow(replace(room, parts=frozenset({part, *(room.parts or ())})))

    def add_most(with_count: Callable[[int], Room], counts: range) -> None:
        if fitting := bisect_left(counts, True, key=lambda count: not fits(with_count(count))):
            grow(with_count(counts[fitting - 1]))

    def add_steps(most: int) -> None:
        add_most(lambda steps: replace(room, steps=steps), range(room.steps + 1, most + 1))

    add_parts(Worth.MAIN)
    add_steps(1)
    grow(replace(room, gaps=HEIGHT))
    add_steps(FEWEST_STEPS)
    add_parts(Worth.EXTRA)
    add_parts(Worth.MINOR)
    add_most(lambda gaps: replace(room, gaps=gaps), range(room.gaps + 1, HEIGHT + 1))
    add_steps(HEIGHT)
    return room
