"""Which libraries are run, and what happens when there is none."""

import ctypes
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tavern_cli.core.native import library
from tavern_cli.core.refusals import NoSolver
from tests.asking import needs_unix
from tools.kernels import FOR_TESTS, SOLVERS, is_fresh

HEX = SOLVERS[0]


@pytest.fixture
def copy(tmp_path, monkeypatch):
    """The package, with its libraries, where the loader takes it to be."""
    folder = tmp_path / library.FOLDER.relative_to(library._ROOT)
    shutil.copytree(library._ROOT / "tavern_cli", tmp_path / "tavern_cli")
    monkeypatch.setattr(library, "_ROOT", tmp_path)
    monkeypatch.setattr(library, "FOLDER", folder)
    monkeypatch.setattr(library, "load", library.load.__wrapped__)
    return tmp_path / "tavern_cli"


@pytest.mark.parametrize("package", [*SOLVERS, FOR_TESTS])
def test_the_checkout_has_fresh_libraries(package):
    assert is_fresh(package), "run python -m tools.kernels"


@pytest.mark.parametrize(
    ("package", "source"),
    [
        (HEX, "games/hex/kernels/lemmas.py"),
        (HEX, "core/native/structs.py"),
        (SOLVERS[2], "games/morris/board.py"),
        (SOLVERS[3], "games/morris/stones.py"),
    ],
)
def test_a_stale_library_is_never_run(copy, package, source):
    with (copy / source).open("a") as file:
        file.write("# changed")
    with pytest.raises(NoSolver, match="stale"):
        library.load(package)


def test_other_changes_leave_a_library_fresh(copy):
    for source in "core/version.py", "games/hex/rules.py", "games/morris/rules.py":
        (copy / source).write_text("# changed")
    assert all(library.path_of(package).exists() for package in SOLVERS)


def test_a_library_that_cannot_be_loaded_is_no_solver(copy):
    library.path_of(HEX).write_bytes(b"not a library")
    with pytest.raises(NoSolver, match="damaged"):
        library.load(HEX)
    shutil.rmtree(library.FOLDER)
    with pytest.raises(NoSolver, match="not built for this system"):
        library.load(HEX)


def test_the_quicker_library_is_chosen_only_where_it_runs(monkeypatch):
    needs_unix("/proc")
    flags = {*Path("/proc/cpuinfo").read_text().split()}
    runs = flags >= {"avx2", "bmi1", "bmi2", "fma", "movbe", "abm", "f16c"}
    assert ("x86-64-v3" in library.load(HEX)._name) == runs
    monkeypatch.setattr(ctypes.CDLL, "runs_x86_64_v3", lambda _: 0, raising=False)
    assert "baseline" in library.load.__wrapped__(HEX)._name


def test_the_solvers_import_no_compiler():
    script = "import sys, tavern_cli; tavern_cli.run('hex solve --size 4 a1'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "tavern_cli.core.native.library" in modules and not {"numba", "llvmlite"} & {*modules}
