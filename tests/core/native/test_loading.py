"""Which object files are run, and what happens when there is none."""

import os
import subprocess
import sys
import time
from types import SimpleNamespace

import llvmlite.binding as llvm
import pytest

from tavern_cli.core.clock import Clock
from tavern_cli.core.folders import kernel_folder
from tavern_cli.core.native import loading, object_file
from tavern_cli.core.native.compiler import compile_kernels
from tavern_cli.core.refusals import OutOfReach
from tests.asking import press_ctrl_c
from tests.examples import ROOT
from tests.folders import move_cache

pytestmark = pytest.mark.slow

SOURCE = """
from tavern_cli.core.native.kernel import bit_count, entry

@entry
def count(bits):
    return bit_count(bits)
"""


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    """The object file of a tiny module, `counting`, compiled with numba switched off."""
    folder = tmp_path_factory.mktemp("source")
    (folder / "counting.py").write_text(SOURCE)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        patch.setenv("NUMBA_DISABLE_JIT", "1")
        return compile_kernels("counting", lambda: None)


@pytest.fixture
def load(compiled, tmp_path, monkeypatch):
    """Loads `counting` afresh, and says whether that took compiling."""
    move_cache(tmp_path / "cache", monkeypatch)
    (tmp_path / "counting.py").write_text(SOURCE)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(loading, "SHIPPED", tmp_path / "shipped")
    loading.SHIPPED.mkdir()
    link, asked = loading._link, []

    def compile_again(*_):
        asked.append(True)
        return compiled

    def link_only_what_is_right(found):
        assert found == compiled
        return link(found)

    def load(clock=None):
        asked.clear()
        monkeypatch.setattr(loading, "_loaded", {})
        loading.load_kernels("counting", clock or Clock())
        assert sys.modules["counting"].count(0b101100) == 3
        return "compiled" if asked else "found"

    monkeypatch.setattr("tavern_cli.core.native.compiler.compile_kernels", compile_again)
    monkeypatch.setattr(loading, "_link", link_only_what_is_right)
    return load


def test_a_shipped_object_is_run_and_nothing_is_written(load, compiled):
    (loading.SHIPPED / compiled.file_name).write_bytes(compiled.packed())
    assert load() == "found"
    assert not kernel_folder().exists()


def test_what_is_compiled_is_kept_and_then_only_read(load):
    assert load() == "compiled"
    (kept,) = loading.kernel_files()
    stamp = kept.stat().st_mtime_ns
    assert (load(), kept.stat().st_mtime_ns) == ("found", stamp)


def test_a_damaged_object_is_never_run(load, compiled):
    whole = compiled.packed()
    places = 0, 40, len(whole) // 2, len(whole) - 1
    flipped = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in places]
    for damaged in (*flipped, whole[:-100], b""):
        for folder in loading.SHIPPED, kernel_folder():
            folder.mkdir(parents=True, exist_ok=True)
            (folder / compiled.file_name).write_bytes(damaged)
        assert [load(), load()] == ["compiled", "found"]


@pytest.mark.parametrize(
    "change",
    [{"processor": "x86-64-v4"}, {"system": "sparc-sunos5"}, {"module": "other"}, {"digest": ""}],
)
def test_an_object_made_for_something_else_is_never_run(load, compiled, change):
    (loading.SHIPPED / compiled.file_name).write_bytes(compiled._replace(**change).packed())
    assert load() == "compiled"


def test_an_object_for_a_newer_processor_does_not_fit(compiled, load, monkeypatch):
    features = dict.fromkeys(object_file._V3, True)
    monkeypatch.setattr(llvm, "get_host_cpu_features", lambda: features)
    monkeypatch.setattr(object_file, "this_system", lambda: "x86_64-linux")
    levels = "x86-64-v3", "x86-64-v2", "x86-64"
    objects = [compiled._replace(system="x86_64-linux", processor=level) for level in levels]
    assert [each.fits() for each in objects] == [True, True, True]
    features["bmi2"] = False
    assert [each.fits() for each in objects] == [False, True, True]
    features["popcnt"] = False
    assert [each.fits() for each in objects] == [False, False, True]
    assert len({each.file_name for each in objects}) == 3


def test_an_object_depends_on_its_own_sources_alone(compiled, load, tmp_path):
    assert compiled.fits() and not any(".games" in name for name in compiled.sources)
    assert not compiled._replace(sources=["gone"]).fits()
    (tmp_path / "counting.py").write_text(SOURCE + "# changed")
    sys.modules.pop("counting", None)
    assert not compiled.fits()


def test_kernels_run_where_they_cannot_be_kept(load):
    kernel_folder().parent.parent.mkdir()
    kernel_folder().parent.write_text("a file in the folder's way")
    assert load(clock := Clock()) == "compiled"
    assert clock.notes[0].startswith("The compiled solver cannot be kept")


def test_a_kernel_that_could_raise_is_refused(tmp_path, monkeypatch):
    (tmp_path / "raising.py").write_text(
        SOURCE.replace("    return", "    assert bits\n    return")
    )
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(OutOfReach, match=r"cannot be compiled here: .*a kernel needs numba_"):
        compile_kernels("raising", lambda: None)


def test_waiting_for_another_thread_is_not_timed(monkeypatch):
    now = [0]
    monkeypatch.setattr("tavern_cli.core.clock.time", SimpleNamespace(monotonic=lambda: now[0]))

    class HeldForAMinute:
        def __enter__(self):
            now[0] += 60
            loading._loaded["theirs"] = None

        def __exit__(self, *_):
            pass

    monkeypatch.setattr(loading, "_one_at_a_time", HeldForAMinute())
    loading.load_kernels("theirs", clock := Clock(1))
    clock.check()
    assert now == [60]


def test_ctrl_c_while_compiling_leaves_nothing_behind(tmp_path, monkeypatch):
    move_cache(tmp_path / "cache", monkeypatch)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    announce = "import subprocess as s; s.Popen.__enter__ = lambda c: print(c.pid, flush=True) or c"
    script = f"{announce}; from tavern_cli.__main__ import main; main()"
    command = [sys.executable, "-c", script, "hex", "solve", "--size", "3", "a1"]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as asked:
        compiler = int(asked.stdout.readline())
        time.sleep(0.5)
        press_ctrl_c(asked)
        assert b"Traceback" not in asked.communicate()[1] and asked.returncode in (130, -2)
    with pytest.raises(ProcessLookupError):
        os.kill(compiler, 0)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []
