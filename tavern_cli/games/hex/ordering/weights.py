"""The weights' file: a row for each feature, then for each hidden unit, then for each rating."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]
FILE = Path(__file__).with_name("weights.txt")
_HEADING = "Weights that order Hex moves, fitted by: python -m tools.hex_ordering.fit"


@cache
def shipped() -> Array:
    return np.loadtxt(FILE)


def write(network: Array) -> None:
    np.savetxt(FILE, network, "%.3f", header=_HEADING)
