"""Builds whichever of the checkout's libraries are missing or stale: `python -m tools.kernels`."""

import sys

from tavern_cli.core.native.library import FOLDER
from tools.kernels import FOR_TESTS, SOLVERS, CannotBuild, build

try:
    build((*SOLVERS, FOR_TESTS), FOLDER)
except CannotBuild as failure:
    sys.exit(str(failure))
