"""Compiles a package of kernels to an object file for each level of processor.

Its arguments are the package, a folder, and the levels.
"""

import gc
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

import llvmlite.binding as llvm
import numba
from numba.extending import register_jitable

from tavern_cli.core.native import kernel
from tavern_cli.core.native.library import BASELINE
from tools.kernels.instructions import instructions
from tools.kernels.lowering import parameter_type, teach

_OPTIONS = {"_nrt": False, "error_model": "numpy", "fastmath": True}
# LLVM turns some loops into calls of memset or memmove, and Windows probes a large frame.
_ATTRIBUTES = '"no-builtins" "no-stack-arg-probe"'
_FOR_WINDOWS = "@_fltused = global i32 0"
# Leaves 1, 7 and 0x80000001 of cpuid list the level's instructions, and xgetbv says whether the
# system saves their registers.
_RUNS_V3 = """
define internal i1 @has(i32 %leaf, i32 %b, i32 %c) {
  %r = call {i32, i32, i32, i32} asm "cpuid", "={ax},={bx},={cx},={dx},{ax},{cx}"(i32 %leaf, i32 0)
  %ebx = extractvalue {i32, i32, i32, i32} %r, 1
  %ecx = extractvalue {i32, i32, i32, i32} %r, 2
  %of_b = and i32 %ebx, %b
  %of_c = and i32 %ecx, %c
  %has_b = icmp eq i32 %of_b, %b
  %has_c = icmp eq i32 %of_c, %c
  %both = and i1 %has_b, %has_c
  ret i1 %both
}
define i32 @runs_x86_64_v3() {
  %first = call i1 @has(i32 1, i32 0, i32 u0x3CD83201)
  br i1 %first, label %rest, label %no
rest:
  %state = call i32 asm sideeffect "xgetbv", "={ax},{cx},~{dx}"(i32 0)
  %vectors = and i32 %state, 6
  %saved = icmp eq i32 %vectors, 6
  %second = call i1 @has(i32 7, i32 u0x128, i32 0)
  %third = call i1 @has(i32 u0x80000001, i32 0, i32 u0x21)
  %listed = and i1 %second, %third
  %runs = and i1 %listed, %saved
  %answer = zext i1 %runs to i32
  ret i32 %answer
no:
  ret i32 0
}
"""


def as_llvm(package: str) -> tuple[llvm.ModuleRef, list[str]]:
    """Every entry as a C function with all that it calls, and the entries' names."""
    for module in pkgutil.iter_modules(import_module(package).__path__):
        import_module(f"{package}.{module.name}")
    for instruction in instructions():
        teach(instruction)
    for function, is_inlined in kernel.IS_INLINED.items():
        register_jitable(forceinline=is_inlined, no_cfunc_wrapper=True, **_OPTIONS)(function)
    parts = []
    for function in kernel.ENTRIES:
        *takes, gives = function.__annotations__.values()
        signature = (numba.int64 if gives else numba.void)(*map(parameter_type, takes))
        entry = numba.cfunc(signature, **_OPTIONS)(function)
        parts.append(llvm.parse_assembly(entry.inspect_llvm()))
        parts[-1].get_function(entry.native_name).name = function.__name__
    for part in parts[1:]:
        parts[0].link_in(part)
    return parts[0], [function.__name__ for function in kernel.ENTRIES]


def machine_code(kernels: llvm.ModuleRef, entries: list[str], level: str) -> bytes:
    triple = llvm.get_process_triple()
    is_x86, is_windows = triple.startswith("x86_64"), sys.platform == "win32"
    processor = level if level != BASELINE else "x86-64" if is_x86 else "generic"
    target = llvm.Target.from_triple(triple)
    machine = target.create_target_machine(processor, opt=3, reloc="pic", codemodel="small")

    asks = is_x86 and level == BASELINE
    lines = [
        line.replace(" {", f" {_ATTRIBUTES} {{") if line.startswith("define ") else line
        for line in str(kernels).splitlines()
    ]
    whole = llvm.parse_assembly("\n".join([*lines, _RUNS_V3 * asks, _FOR_WINDOWS * is_windows]))
    for value in (*whole.functions, *whole.global_variables):
        if value.name in (*entries, "runs_x86_64_v3"):
            value.storage_class = "dllexport" if is_windows else "default"
        elif not (value.is_declaration or value.name == "_fltused"):
            value.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization, tuning.slp_vectorization = True, False
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(whole, passes)
    return bytes(machine.emit_object(whole))


if __name__ == "__main__":
    gc.disable()  # the process is short, and numba makes millions of objects
    _, package, folder, *levels = sys.argv
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    llvm.initialize_native_asmparser()
    compiled = as_llvm(package)
    for each in levels:
        Path(folder, f"{each}.o").write_bytes(machine_code(*compiled, each))
