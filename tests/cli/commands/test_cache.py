import errno
import json
import time
from pathlib import Path

import pytest

from tests.asking import ask, press_ctrl_c, shell, start
from tests.folders import move_cache

SOLVE = "morris solve --white a7,f2,g4 --black a1,d1,d7"


def flip(data, place):
    return data[:place] + bytes([data[place] ^ 1]) + data[place:][1:]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data + b"more",
        lambda data: flip(data, 20),  # the version
        lambda data: flip(data, 100),  # a row
        lambda data: flip(data, len(data) - 9),  # a block
    ],
)
def test_a_damaged_table_is_rebuilt(no_tables, damage):
    ask(SOLVE)
    whole = (table := no_tables / "3v3-may.table").read_bytes()
    table.write_bytes(damage(whole))
    answer = ask(SOLVE)
    assert (answer["plies"], table.read_bytes()) == (25, whole)
    assert "damaged" in answer["notes"][0]


def test_damage_is_also_noticed_in_a_table_too_large_to_check_whole(no_tables, monkeypatch):
    monkeypatch.setattr("tavern_cli.games.morris.tables.store._CHECKED_WHOLE", 0)
    ask(SOLVE)
    whole = (table := no_tables / "3v3-may.table").read_bytes()
    table.write_bytes(whole[:2000] + bytes(len(whole) - 2000))
    assert (ask(SOLVE)["plies"], table.read_bytes()) == (25, whole)


def test_a_table_under_the_wrong_name_is_not_believed(no_tables):
    ask(SOLVE)
    (no_tables / "3v3-must.table").write_bytes((no_tables / "3v3-may.table").read_bytes())
    tables = json.loads(shell("cache info --json").stdout)["tables"]
    assert [(table["removal"], table["intact"]) for table in tables] == [
        ("may", True),
        ("must", False),
    ]


@pytest.mark.parametrize("fault", [errno.ENOSPC, errno.EROFS])
def test_the_answer_comes_even_if_the_table_cannot_be_kept(no_tables, monkeypatch, fault):
    def fail(*_):
        raise OSError(fault, "No room or no right")

    monkeypatch.setattr(Path, "replace", fail)
    answer = ask(SOLVE)
    assert answer["plies"] == 25
    assert "No room or no right" in answer["notes"][0]
    assert list(no_tables.iterdir()) == []


def test_building_fails_clearly_where_nothing_can_be_kept(no_tables):
    no_tables.write_text("a file in the folder's way")
    built = shell("cache build morris --stones 6")
    assert (built.returncode, "cannot be kept" in built.stderr) == (2, True)


def test_an_interrupted_build_keeps_what_it_finished(no_tables):
    with start("cache build morris --stones 12") as build:
        while not (no_tables / "4v4-may.table").exists():
            assert build.poll() is None
            time.sleep(0.05)
        press_ctrl_c(build)
        assert (build.wait(30), build.stderr.read()) == (130, "")
    tables = json.loads(shell("cache info --json").stdout)["tables"]
    assert len(tables) >= 4 and all(table["intact"] for table in tables)


def test_two_processes_may_build_at_once(no_tables):
    with (
        start("cache build morris --stones 8") as one,
        start("cache build morris --stones 8") as two,
    ):
        assert (one.wait(), two.wait(), one.stderr.read(), two.stderr.read()) == (0, 0, "", "")
    tables = json.loads(shell("cache info --json").stdout)["tables"]
    assert (
        [table["intact"] for table in tables]
        == [True] * len(list(no_tables.iterdir()))
        == [True] * 6
    )


def test_a_stored_table_is_read_without_numba(no_tables, monkeypatch):
    ask(SOLVE)
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    solved = shell(SOLVE)
    assert "25 plies" in solved.stdout
    assert "numba" not in solved.stderr and "numpy" not in solved.stderr


def test_clear_removes_only_our_own_files(tmp_path, monkeypatch):
    cache = move_cache(tmp_path, monkeypatch)
    tables = ["morris/3v3-may.table", f"morris/4v3-may.table.{'0' * 16}.part"]
    kernels = [f"kernels/tavern_cli.games.hex.kernels.search.{'a' * 16}.o"]
    theirs = ["morris/my.table", "kernels/notes.txt", "notes.txt"]
    for name in tables + kernels + theirs:
        (cache / name).parent.mkdir(parents=True, exist_ok=True)
        (cache / name).touch()

    def left():
        return {p.relative_to(cache).as_posix() for p in tmp_path.rglob("*") if p.is_file()}

    assert (shell("cache clear").returncode, left()) == (0, {*kernels, *theirs})
    assert (shell("cache clear --all").returncode, left()) == (0, {*theirs})
