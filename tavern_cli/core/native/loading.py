"""Makes a module of kernels ready to call, from an object file that ships or is in the cache.

If none fits, one is compiled and kept in the cache.
"""

import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from tavern_cli.core.clock import Clock
from tavern_cli.core.folders import kernel_folder, write_atomically
from tavern_cli.core.refusals import NoSolver

if TYPE_CHECKING:
    from tavern_cli.core.native.object_file import ObjectFile

SHIPPED = Path(__file__).with_name("compiled")
_ANY_KEY = "[0-9a-f]" * 16
_one_at_a_time = threading.Lock()
_loaded: dict[str, object] = {}  # by module, what owns its code in memory


def load_kernels(module: str, clock: Clock) -> None:
    """Import a module of kernels. Compiling, or waiting for another thread to, is not timed."""
    if module in _loaded:
        return
    if find_spec("llvmlite") is None:
        raise NoSolver(
            "The Hex and Morris solvers need the llvmlite and numba packages, which are not "
            "installed. tavern leaves them out on a system for which they have no ready build."
        )
    with clock.paused(), _one_at_a_time:
        if module not in _loaded:
            import_module(module)
            _loaded[module] = _link(next(_kept(module), None) or _compile(module, clock))


def kernel_files() -> list[Path]:
    """Our own files among the compiled kernels, of this installation and of any other."""
    patterns = f"*.{_ANY_KEY}.o", f"*.{_ANY_KEY}.o.*.part"
    return [path for pattern in patterns for path in kernel_folder().glob(pattern)]


def _kept(module: str) -> Iterator["ObjectFile"]:
    from tavern_cli.core.native.object_file import unpacked

    for folder in SHIPPED, kernel_folder():
        with suppress(OSError):
            for path in folder.glob(f"{module}.{_ANY_KEY}.o"):
                found = unpacked(path.read_bytes())
                if found and found.module == module and found.fits():
                    yield found


def _compile(module: str, clock: Clock) -> "ObjectFile":
    from tavern_cli.core.native.compiler import compile_kernels

    tell = partial(clock.tell, "Compiling the solver, for the first time only")
    compiled = compile_kernels(module, tell)
    try:
        write_atomically(kernel_folder() / compiled.file_name, [compiled.packed()])
    except OSError as error:
        clock.note(f"The compiled solver cannot be kept in {kernel_folder()}: {error.strerror}.")
    return compiled


def _link(compiled: "ObjectFile") -> object:
    import ctypes

    import llvmlite.binding as llvm

    from tavern_cli.core.native.kernel import ENTRIES, LOADED
    from tavern_cli.core.native.object_file import target_machine

    machine = target_machine(compiled.processor)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(compiled.code))
    engine.finalize_object()
    for symbol in compiled.entries:
        numbers = [ctypes.c_int64] * (1 + ENTRIES[symbol].__code__.co_argcount)
        LOADED[symbol] = ctypes.CFUNCTYPE(*numbers)(engine.get_function_address(symbol))
    return engine
