"""Loads the shared library of a package of kernels, which `tools/kernels` has built.

A library's name has a checksum of its sources, so one that is stale is never found.
"""

import ctypes
import re
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from tavern_cli.core.refusals import NoSolver

FOLDER = Path(__file__).with_name("libraries")
BASELINE = "baseline"
_ROOT = Path(__file__).parents[3]
_IMPORT = re.compile(rb"(?m)^from (tavern_cli[\w.]+) import")


def path_of(package: str, level: str = BASELINE) -> Path:
    """The sources are the package's modules, and those that they import from."""
    own = [*_ROOT.joinpath(*package.split(".")).glob("*.py")]
    names = {name.decode() for path in own for name in _IMPORT.findall(path.read_bytes())}
    sources = {*own, *(_ROOT / f"{name.replace('.', '/')}.py" for name in names)}
    checksum = zlib.crc32(b"".join(sorted(p.read_bytes() for p in sources if p.is_file())))
    suffix = {"win32": "dll", "darwin": "dylib"}.get(sys.platform, "so")
    return FOLDER / f"{package}-{checksum:08x}-{level}.{suffix}"


@cache
def load(package: str) -> ctypes.CDLL:
    """The baseline's library says if this processor can run a quicker one."""
    path = path_of(package)
    try:
        library = ctypes.CDLL(str(path))
    except OSError:
        why = "The Hex and Morris solvers are not built for this system."
        if any(FOLDER.glob(f"{package}-*")):
            why = "The solvers are stale, damaged or for another system; install tavern again."
        raise NoSolver(why) from None
    with suppress(AttributeError, OSError):  # only x86-64 has levels
        if library.runs_x86_64_v3():
            return ctypes.CDLL(str(path.with_name(path.name.replace(BASELINE, "x86-64-v3"))))
    return library


@cache
def compiled(entry: Callable[..., int | None]) -> Callable[..., int]:
    numbers = [ctypes.c_int64] * (1 + entry.__code__.co_argcount)
    return ctypes.CFUNCTYPE(*numbers)((entry.__name__, load(entry.__module__.rpartition(".")[0])))
