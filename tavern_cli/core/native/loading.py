"""Loads a package of kernels, which is compiled once and then kept in the user's cache folder.

numba has no checksums, writes its cache file by file, and will not read a folder that it cannot
write to. So it only ever sees a scratch folder, and what is kept is one archive of that.
"""

import hashlib
import io
import sys
import tempfile
import threading
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import nullcontext, suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from tavern_cli.core.clock import Clock
from tavern_cli.core.folders import kernel_folder, write_atomically

_PACKAGE = Path(__file__).parents[2]
_one_at_a_time = threading.Lock()
_loaded: set[str] = set()

cache_target: Path | None = None
"""Where the kernels now being imported are cached; None if they cannot be."""


def load_kernels(module: str, clock: Clock) -> None:
    """Import a module of kernels. Compiling, or waiting for another thread to, is not timed."""
    if module in _loaded:
        return
    with clock.paused():
        _one_at_a_time.acquire()
    try:
        if module not in _loaded:
            _Loader(module, clock).wait()
            _loaded.add(module)
    finally:
        _one_at_a_time.release()


def kernel_files() -> list[Path]:
    """Our own files among the compiled kernels, of this installation and of any other."""
    ours = "[0-9a-f]" * 16
    loose = f"{ours}/*/*.nb[ci]", f"{ours}/complete"  # as the first release kept them
    patterns = f"{ours}.zip", f"{ours}.zip.*.part", *loose
    return [path for pattern in patterns for path in kernel_folder().glob(pattern)]


class _Loader(threading.Thread):
    """LLVM is deaf to Ctrl-C, so the thread that asks only waits."""

    def __init__(self, module: str, clock: Clock) -> None:
        super().__init__(daemon=True)
        self._module, self._clock = module, clock
        self._archive = kernel_folder() / f"{_fingerprint(module)}.zip"
        self._kept = _unpacked(self._archive)
        self._compiling = not self._kept
        self._failure: BaseException | None = None

    def wait(self) -> None:
        self.start()
        while self.is_alive():
            with self._clock.paused() if self._compiling else nullcontext():
                if self._compiling:
                    self._clock.tell("Compiling the solver, for the first time only")
                self.join(0.1)
        if self._failure:
            raise self._failure

    def run(self) -> None:
        global cache_target
        try:
            # numba lets through whatever a full disk or a cache that it cannot use raises.
            with suppress(Exception), tempfile.TemporaryDirectory() as scratch:
                cache_target = Path(scratch)
                self._import_through(cache_target)
            cache_target = None
            self._compiling |= self._module not in sys.modules
            import_module(self._module)
        except BaseException as error:
            self._failure = error

    def _import_through(self, scratch: Path) -> None:
        for name, data in self._kept.items():
            (scratch / name).parent.mkdir(exist_ok=True)
            (scratch / name).write_bytes(data)
        import_module(self._module)
        made = {f"{p.parent.name}/{p.name}": p.read_bytes() for p in scratch.glob("*/*.nb?")}
        if made != self._kept:
            try:
                write_atomically(self._archive, [_packed(made)])
            except OSError as error:
                where = self._archive.parent
                self._clock.note(
                    f"The compiled solver cannot be kept in {where}: {error.strerror}."
                )


def _packed(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def _unpacked(path: Path) -> dict[str, bytes]:
    """Nothing, unless every checksum holds: damaged machine code would crash or, worse, run."""
    try:
        with zipfile.ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    except (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error):
        return {}


def _fingerprint(module: str) -> str:
    """numba does not notice a changed callee or constant in another file, so all go in here."""
    import llvmlite
    import numba
    from numba.core.registry import cpu_target

    spec = find_spec(module)
    assert spec is not None and spec.origin is not None
    own = sorted(Path(spec.origin).parent.glob("*.py"))
    processor = cpu_target.target_context.codegen().magic_tuple()
    installed = spec.origin, [path.stat().st_mtime for path in own]  # numba goes by these too
    facts = sys.version, numba.__version__, llvmlite.__version__, processor, installed
    sources = [path.read_bytes() for path in (*own, *sorted(_PACKAGE.rglob("*.py")))]
    return hashlib.sha256(b"".join([*sources, repr(facts).encode()])).hexdigest()[:16]
