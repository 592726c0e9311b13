"""`Journal`: changes that can be taken back, each in the time that it took to make."""

from collections.abc import Callable, MutableMapping
from functools import partial
from typing import Any


class Journal(list[Callable[[], object]]):
    """What undoes each change, in order."""

    def put(self, mapping: MutableMapping[Any, Any], key: object, value: object) -> None:
        had = key in mapping
        undo = partial(mapping.__setitem__, key, mapping[key]) if had else partial(mapping.pop, key)
        self.append(undo)
        mapping[key] = value

    def add(self, mapping: MutableMapping[Any, int], key: object, more: int) -> None:
        self.put(mapping, key, mapping.get(key, 0) + more)

    def set(self, owner: object, **values: object) -> None:
        for name, value in values.items():
            self.put(vars(owner), name, value)

    def undo_to(self, length: int) -> None:
        while len(self) > length:
            self.pop()()
