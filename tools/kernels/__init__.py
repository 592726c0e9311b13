"""Compiles a module of kernels to an object file, in a process of its own.

There Ctrl-C can stop LLVM, the user's settings for numba do not reach, and no file is written.
"""

import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress

from tavern_cli.core.native.object_file import ObjectFile, unpacked
from tavern_cli.core.refusals import NoSolver

# numba would optimise each kernel again with every caller, so LLVM is run once, afterwards.
_NUMBA_SETTINGS = {"NUMBA_OPT": "0", "NUMBA_DISABLE_JIT": "0"}


def compile_kernels(module: str, while_waiting: Callable[[], None]) -> ObjectFile:
    """`while_waiting` is called ten times a second, and may raise to give up."""
    settings = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    settings |= _NUMBA_SETTINGS | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))}
    command, pipe = [sys.executable, "-P", "-m", __name__, module], subprocess.PIPE
    with subprocess.Popen(command, env=settings, stdin=pipe, stdout=pipe, stderr=pipe) as child:
        try:
            while True:
                while_waiting()
                with suppress(subprocess.TimeoutExpired):
                    output, errors = child.communicate(timeout=0.1)
                    break
        finally:
            child.kill()
            child.wait()
    if compiled := unpacked(output):
        return compiled
    why = errors.decode(errors="replace").strip() or f"the compiler ended with {child.returncode}"
    raise NoSolver(f"The solver cannot be compiled here: {why.splitlines()[-1]}")
