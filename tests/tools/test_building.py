"""The wheel: what it holds, and what it asks for on each system."""

import json
import subprocess
import sys
import zipfile
from email import message_from_bytes

import pytest
from packaging.requirements import Requirement

from tests.examples import ROOT
from tests.folders import move_cache
from tools import building

QUESTIONS = [
    "hex solve --size 5 a1",
    "morris solve --white a7,f2,g4 --black a1,d1,d7",
    "cache build morris --results --stones 6",
]


def ask_without(packages, questions, folder):
    """Ask the tavern that is in this folder, with these packages as if not installed."""
    hide = f"import sys; sys.modules.update(dict.fromkeys({packages.split()}))"
    start = [sys.executable, "-c", f"{hide}; from tavern_cli.__main__ import main; main()"]
    runs = (
        subprocess.run([*start, *line.split(), "--json"], cwd=folder, stdout=subprocess.PIPE)
        for line in questions
    )
    return [{**json.loads(done.stdout), "exit": done.returncode} for done in runs]


@pytest.mark.slow
def test_a_wheel_answers_without_numba_and_compiles_nothing(tmp_path, monkeypatch):
    build = "import building, sys; building.build_wheel(sys.argv[1])"
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tools"))
    subprocess.run([sys.executable, "-c", build, tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(*tmp_path.glob("*.whl")) as wheel:
        wheel.extractall(tmp_path)
    (metadata,) = tmp_path.glob("*.dist-info/METADATA")
    required = message_from_bytes(metadata.read_bytes()).get_all("Requires-Dist")
    assert {"typer", "llvmlite", "numba"} <= {Requirement(each).name for each in required}

    cache = move_cache(tmp_path / "cache", monkeypatch)
    hex_, morris, built = ask_without("numba", QUESTIONS, tmp_path)
    assert (hex_["winner"], morris["plies"], built["built"]) == ("white", 25, ["3 v 3"])
    assert not (cache / "kernels").exists()


def test_without_llvmlite_only_the_solvers_refuse(tmp_path, monkeypatch):
    move_cache(tmp_path, monkeypatch)
    others = ["morris settle d2 d6", "hex validate --size 3 a1", "cache info"]
    answers = ask_without("numba llvmlite", QUESTIONS + others, ROOT)
    assert [answer["exit"] for answer in answers] == [3, 3, 3, 0, 0, 0]
    assert {answer["error"]["code"] for answer in answers[:3]} == {"no-solver"}
    assert all(answer["summary"].endswith("no ready build.") for answer in answers[:3])


def test_a_compiler_that_fails_does_not_fail_the_build(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(building, "KERNELS", ["no_such_kernels"])
    monkeypatch.setattr(sys, "path", [*sys.path])
    hook, data = building.Kernels(str(ROOT), {}, None, None, "", "wheel"), {"force_include": {}}
    hook.initialize("standard", data)
    hook.finalize("standard", data, "")
    assert "no_such_kernels is not compiled" in "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("system", "machine", "python", "newest"),
    [
        ("linux", "x86_64", "3.11", "0.50"),
        ("linux", "aarch64", "3.15", "0.50"),
        ("linux", "riscv64", "3.12", None),
        ("darwin", "arm64", "3.14", "0.50"),
        ("darwin", "x86_64", "3.13", "0.45"),
        ("darwin", "x86_64", "3.14", None),
        ("win32", "AMD64", "3.11", "0.50"),
        ("win32", "ARM64", "3.11", None),
        ("win32", "ARM64", "3.12", "0.50"),
    ],
)
def test_llvmlite_is_asked_for_only_where_it_has_a_wheel(system, machine, python, newest):
    there = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    asked = [
        max(requirement.specifier.filter(["0.45", "0.50"]))
        for requirement in map(Requirement, building.solver_requirements())
        if requirement.name == "llvmlite" and requirement.marker.evaluate(there)
    ]
    assert asked == ([newest] if newest else [])


def test_alpine_is_asked_for_no_solver(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr("platform.libc_ver", lambda: ("musl", "1.2"))
    assert building.solver_requirements() == []
