"""Loads a package of kernels, compiling it into the user's cache folder the first time."""

import contextlib
import hashlib
import os
import shutil
import sys
import threading
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from tavern_cli.core.clock import Clock
from tavern_cli.core.folders import kernel_folder

_COMPLETE = "complete"
_one_at_a_time = threading.Lock()
_loaded: set[str] = set()

cache_target: Path | None = None
"""Where the kernels now being imported are cached; None if they cannot be."""


def load_kernels(module: str, clock: Clock) -> None:
    """Import a module of kernels. Compiling happens once, so it is not held against the clock."""
    with _one_at_a_time:
        if module in _loaded:
            return
        folder = kernel_folder() / _fingerprint(module)
        compiling = not _is_whole(folder)
        failures: list[BaseException] = []

        def load() -> None:
            try:
                _import(module, folder, compiling, clock)
            except BaseException as error:
                failures.append(error)

        # LLVM is deaf to Ctrl-C, so the main thread only waits.
        worker = threading.Thread(target=load, daemon=True)
        with clock.paused() if compiling else contextlib.nullcontext():
            worker.start()
            while worker.is_alive():
                if compiling:
                    clock.tell("Compiling the solver, for the first time only")
                worker.join(0.1)
        if failures:
            raise failures[0]
        _loaded.add(module)


def kernel_files() -> list[Path]:
    """Our own files among the compiled kernels, of this installation and of any other."""
    ours = "[0-9a-f]" * 16
    return [
        *kernel_folder().glob(f"{ours}/*/*.nb[ci]"),
        *kernel_folder().glob(f"{ours}/{_COMPLETE}"),
    ]


def _import(module: str, folder: Path, compiling: bool, clock: Clock) -> None:
    global cache_target
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if compiling and (folder / _COMPLETE).exists():
            shutil.rmtree(folder)
            folder.mkdir(exist_ok=True)
        if not os.access(folder, os.W_OK):
            raise PermissionError(0, "Permission denied")
        cache_target = folder
        import_module(module)
        if (digest := _digest(folder)) != _recorded_digest(folder):
            (folder / _COMPLETE).write_text(digest)
    except Exception as error:  # numba lets through whatever a full or damaged cache raises
        if isinstance(error, OSError):
            clock.note(f"The compiled solver cannot be kept in {folder.parent}: {error.strerror}.")
        else:
            shutil.rmtree(folder, ignore_errors=True)
        cache_target = None
        import_module(module)


def _is_whole(folder: Path) -> bool:
    """numba has no checksums, and damaged machine code would crash or, worse, run."""
    try:
        return _recorded_digest(folder) == _digest(folder)
    except OSError:
        return False


def _recorded_digest(folder: Path) -> str:
    marker = folder / _COMPLETE
    return marker.read_text(errors="replace") if marker.exists() else ""


def _digest(folder: Path) -> str:
    return _hash([path.read_bytes() for path in sorted(folder.rglob("*.nb?"))])


def _fingerprint(module: str) -> str:
    """numba does not notice a changed callee in another file, so every source goes in here."""
    import numba

    spec = find_spec(module)
    assert spec is not None and spec.origin is not None
    folders = Path(spec.origin).parent, Path(__file__).parent
    sources = [path.read_bytes() for folder in folders for path in sorted(folder.glob("*.py"))]
    installed = f"{sys.version} {numba.__version__} {spec.origin} {os.stat(spec.origin).st_mtime}"
    return _hash([*sources, installed.encode()])


def _hash(parts: list[bytes]) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]
