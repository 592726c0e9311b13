"""Builds the kernels' shared libraries: numba and LLVM compile them, and a linker links them."""

import ctypes
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tavern_cli.core.native import library

SOLVERS = (
    "tavern_cli.games.hex.kernels",
    "tavern_cli.games.morris.kernels",
    "tavern_cli.games.morris.tables.results.kernels",
    "tavern_cli.games.morris.tables.distances.kernels",
)
FOR_TESTS = "tests.core.native.kernels"
_HERE = Path(__file__).parent
# numba would optimise each kernel again with every caller, so LLVM is run once, afterwards.
_NUMBA_SETTINGS = {"NUMBA_OPT": "0", "NUMBA_DISABLE_JIT": "0"}


class CannotBuild(Exception):
    """The compiler or the linker is missing, or has failed."""


def levels() -> list[str]:
    """The kinds of processor that each get a library."""
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    return [library.BASELINE, "x86-64-v3"] if is_x86 else [library.BASELINE]


def system_linker() -> list[str] | None:
    """The command that links a shared library, if this machine has one."""
    if sys.platform == "win32":
        return ["lld-link"] if shutil.which("lld-link") else None
    if sys.platform == "darwin":  # its `cc` is always there, if only to offer an installation
        has_tools = subprocess.run(["xcode-select", "-p"], capture_output=True).returncode == 0
        return ["cc"] if has_tools else None
    return next(([name] for name in ("ld", "ld.lld") if shutil.which(name)), None)


def link_command(code: Path, to: Path) -> list[str]:
    """The kernels call nothing outside themselves, so no C library is linked.

    One that could raise would call into numba, and so fails here.
    """
    zig = [sys.executable, "-m", "ziglang"]
    if sys.platform == "win32":
        linker = system_linker() or [*zig, "lld-link"]
        return [*linker, "-dll", "-noentry", "-nodefaultlib", f"-out:{to}", str(code)]
    if sys.platform == "darwin":
        return [*(system_linker() or [*zig, "cc"]), "-shared", "-o", str(to), str(code)]
    linker = system_linker() or [*zig, "ld.lld"]
    return [*linker, "-shared", "-z", "defs", "-z", "noexecstack", "-o", str(to), str(code)]


def is_fresh(package: str) -> bool:
    """Whether the checkout has its libraries, made from today's sources by today's compiler."""
    changed = max(path.stat().st_mtime for path in _HERE.glob("*.py"))
    paths = [library.path_of(package, level) for level in levels()]
    try:  # one for another system does not load
        return all(p.stat().st_mtime >= changed for p in paths) and bool(ctypes.CDLL(str(paths[0])))
    except OSError:
        return False


def build(packages: tuple[str, ...], folder: Path) -> None:
    """Put each package's libraries in a folder, in place of any older ones."""
    folder.mkdir(exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(_build, packages, [folder] * len(packages)))


def _build(package: str, folder: Path) -> None:
    paths = {level: library.path_of(package, level) for level in levels()}
    with tempfile.TemporaryDirectory() as scratch:
        made = [*paths.values()] if is_fresh(package) else []
        if not made:
            # Each package has a process to itself, since importing kernels is what lists them.
            _run([sys.executable, "-m", f"{__name__}.compiler", package, scratch, *paths])
            for level, path in paths.items():
                made.append(Path(scratch, path.name))
                _run(link_command(Path(scratch, f"{level}.o"), made[-1]))
        if made[0].parent != folder:
            for old in folder.glob(f"{package}-*{made[0].suffix}"):
                old.unlink()
            for path in made:
                shutil.copy(path, folder)


def _run(command: list[str]) -> None:
    settings = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    root = _HERE.parents[1]
    done = subprocess.run(
        command, cwd=root, env=settings | _NUMBA_SETTINGS, capture_output=True, errors="replace"
    )
    if done.returncode:
        raise CannotBuild(f"{command[0]} ended with {done.returncode}:\n{done.stderr}{done.stdout}")
