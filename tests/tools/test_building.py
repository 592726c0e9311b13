"""The wheel: what it holds, and what it asks for on each system."""

import json
import os
import shutil
import subprocess
import sys
from email import message_from_bytes

import pytest
from packaging.requirements import Requirement
from packaging.tags import platform_tags

from tests.asking import shell
from tests.examples import ROOT
from tools import building, kernels

QUESTIONS = [
    "hex solve --size 5 a1",
    "morris solve --white a7,f2,g4 --black a1,d1,d7",
    "cache build morris --results --stones 6",
]


def built(kind, source, folder):
    """A wheel or an sdist of that source, unpacked in the folder."""
    build = f"import building, sys; print(building.build_{kind}(sys.argv[1]))"
    paths = {**os.environ, "PYTHONPATH": str(source / "tools")}
    said = subprocess.check_output([sys.executable, "-c", build, folder], cwd=source, env=paths)
    name = said.decode().split()[-1]
    shutil.unpack_archive(folder / name, folder, "zip" if kind == "wheel" else "gztar")
    return name


def ask_in(folder, questions):
    """Ask the tavern that is in this folder."""
    runs = (shell(f"{line} --json", cwd=folder) for line in questions)
    return [{**json.loads(done.stdout), "exit": done.returncode} for done in runs]


def test_a_wheel_has_the_solvers_and_says_what_they_run_on(tmp_path, no_tables):
    assert built("wheel", ROOT, tmp_path).endswith(f"-py3-none-{next(platform_tags())}.whl")
    (metadata,) = tmp_path.glob("*.dist-info/METADATA")
    required = map(Requirement, message_from_bytes(metadata.read_bytes()).get_all("Requires-Dist"))
    names = {each.name for each in required if not each.marker}
    assert "typer" in names and not {"llvmlite", "numba", "ziglang"} & names
    libraries = [*tmp_path.glob("tavern_cli/core/native/libraries/*")]
    assert len(libraries) == len(kernels.SOLVERS) * len(kernels.levels())

    hex_, morris, tables = ask_in(tmp_path, QUESTIONS)
    assert (hex_["winner"], morris["plies"], tables["built"]) == ("white", 25, ["3 v 3"])


def test_from_an_sdist_with_no_compiler_only_the_solvers_refuse(tmp_path, no_tables):
    source = tmp_path / built("sdist", ROOT, tmp_path).removesuffix(".tar.gz")
    assert not [*source.rglob("libraries")]
    (source / "numba.py").write_text("raise ImportError")
    assert built("wheel", source, tmp_path).endswith("-py3-none-any.whl")

    others = ["morris settle d2 d6", "hex validate --size 3 a1", "cache info"]
    answers = ask_in(tmp_path, QUESTIONS + others)
    assert [answer["exit"] for answer in answers] == [3, 3, 3, 0, 0, 0]
    assert {answer["error"]["code"] for answer in answers[:3]} == {"no-solver"}


@pytest.mark.parametrize("linker", [["ld"], None])
def test_a_linker_is_asked_for_only_where_the_system_has_none(linker, monkeypatch):
    monkeypatch.setattr(kernels, "system_linker", lambda: linker)
    asked = {Requirement(each).name for each in building.solver_requirements()}
    assert ("ziglang" in asked) == ("ziglang" in kernels.link_command(ROOT, ROOT)) == (not linker)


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
