"""The compiler's process: it writes the object file of the module that it is given to stdout."""

import gc
import sys
from importlib import import_module

import llvmlite.binding as llvm
import numba
from numba.extending import register_jitable

from tavern_cli.core.native import kernel, object_file
from tavern_cli.core.native.compiler.lowering import teach
from tavern_cli.core.native.object_file import ObjectFile

_OPTIONS = {"_nrt": False, "error_model": "numpy", "fastmath": True}


def compiled(module: str) -> ObjectFile:
    import_module(module)
    processor = object_file.processor_levels()[0]
    code = _machine_code(_as_llvm(), object_file.target_machine(processor))
    ours = {"tavern_cli", module.partition(".")[0]}
    imported = {*sys.modules, f"{__package__}.__main__"}
    sources = sorted(name for name in imported if name.partition(".")[0] in ours)
    digest = object_file.digest_of(sources)
    assert digest is not None
    system = object_file.this_system()
    return ObjectFile(module, system, processor, sources, digest, [*kernel.ENTRIES], code)


def _as_llvm() -> llvm.ModuleRef:
    """Every entry as a C function, with all that it calls."""
    for instruction in kernel.INSTRUCTIONS:
        teach(instruction)
    for function, is_inlined in kernel.IS_INLINED.items():
        register_jitable(forceinline=is_inlined, no_cfunc_wrapper=True, **_OPTIONS)(function)
    parts = []
    for symbol, function in kernel.ENTRIES.items():
        numbers = numba.int64(*[numba.int64] * function.__code__.co_argcount)
        entry = numba.cfunc(numbers, **_OPTIONS)(function)
        parts.append(llvm.parse_assembly(entry.inspect_llvm()))
        parts[-1].get_function(entry.native_name).name = symbol
    for part in parts[1:]:
        parts[0].link_in(part)
    return parts[0]


def _machine_code(whole: llvm.ModuleRef, machine: llvm.TargetMachine) -> bytes:
    for value in (*whole.functions, *whole.global_variables):
        if not value.is_declaration and value.name not in kernel.ENTRIES:
            value.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization, tuning.slp_vectorization = True, False
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(whole, passes)
    # A kernel that can raise calls into numba, which will not be there when it runs.
    if lacking := [each.name for each in whole.functions if each.name.startswith("numba_")]:
        raise TypeError(f"a kernel needs {', '.join(lacking)}")
    return bytes(machine.emit_object(whole))


if __name__ == "__main__":
    gc.disable()  # the process is short, and numba makes millions of objects
    sys.stdout.buffer.write(compiled(sys.argv[1]).packed())
