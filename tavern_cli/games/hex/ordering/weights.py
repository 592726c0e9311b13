"""The networks' files: a row for each feature, then for each hidden unit, then for each rating."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]
PROVING, PLAYING = (Path(__file__).with_name(name) for name in ("weights.txt", "playing.txt"))


@cache
def shipped(file: Path) -> Array:
    return np.loadtxt(file)
