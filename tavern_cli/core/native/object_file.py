"""Compiled kernels as a file: machine code, with what is needed to know that it is safe to run.

A file is the SHA-256 of the rest, a line of JSON, and then the code.
"""

import hashlib
import json
import sys
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import llvmlite.binding as llvm

_V2 = {"cx16", "popcnt", "sahf", "sse3", "sse4.1", "sse4.2", "ssse3"}
_V3 = _V2 | {"avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave"}
_X86_LEVELS = {"x86-64-v3": _V3, "x86-64-v2": _V2, "x86-64": set()}
_CHECKSUM = hashlib.sha256().digest_size


class ObjectFile(NamedTuple):
    """The machine code of one module of kernels, and of all that they call.

    `sources` names the modules that it was made from, and `digest` is the hash of their text.
    """

    module: str
    system: str
    processor: str
    sources: list[str]
    digest: str
    entries: list[str]
    code: bytes

    @property
    def file_name(self) -> str:
        """Installations that differ can share a cache, for each has a name of its own."""
        key = hashlib.sha256(f"{self.system} {self.processor} {self.digest}".encode())
        return f"{self.module}.{key.hexdigest()[:16]}.o"

    def packed(self) -> bytes:
        body = json.dumps(self[:-1]).encode() + b"\n" + self.code
        return hashlib.sha256(body).digest() + body

    def fits(self) -> bool:
        """Whether this machine can run it, and it was made from today's sources."""
        runs = self.system == this_system() and self.processor in processor_levels()
        return runs and self.digest == digest_of(self.sources)


def unpacked(data: bytes) -> ObjectFile | None:
    """None if it is damaged: damaged machine code would crash or, worse, run."""
    checksum, body = data[:_CHECKSUM], data[_CHECKSUM:]
    if hashlib.sha256(body).digest() != checksum:
        return None
    header, _, code = body.partition(b"\n")
    return ObjectFile._make([*json.loads(header), code])


def digest_of(modules: Iterable[str]) -> str | None:
    """A hash of these modules' text; None if one is no longer there."""
    digest = hashlib.sha256()
    for module in modules:  # sorted, so a package comes before its modules
        if (spec := find_spec(module)) is None or spec.origin is None:
            return None
        digest.update(hashlib.sha256(Path(spec.origin).read_bytes()).digest())
    return digest.hexdigest()


def this_system() -> str:
    return f"{llvm.get_process_triple().partition('-')[0]}-{sys.platform}"


def processor_levels() -> list[str]:
    """The common kinds of processor, by LLVM's names, whose code runs here. The best is first."""
    if not this_system().startswith("x86_64"):
        return ["generic"]
    features = {name for name, present in llvm.get_host_cpu_features().items() if present}
    return [level for level, needed in _X86_LEVELS.items() if needed <= features]


def target_machine(processor: str) -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(processor, opt=3, jit=True)
