import subprocess
import sys
from types import SimpleNamespace

import pytest

from tavern_cli.core.clock import Clock
from tavern_cli.core.native import loading
from tests.examples import ROOT
from tests.folders import move_cache

pytestmark = pytest.mark.slow

USE = """
from tavern_cli.core.clock import Clock
from tavern_cli.core.native.loading import load_kernels
load_kernels("tests.core.native.sample_kernels", clock := Clock())
from tests.core.native.sample_kernels import on_bits
print(on_bits(0b101100), "cached" if on_bits.stats.cache_hits else "compiled", *clock.notes)
"""


def use_kernels(first=""):
    """In a process of its own, since a process loads them only once."""
    done = subprocess.run(
        [sys.executable, "-c", first + USE], cwd=ROOT, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


def test_damaged_kernels_are_compiled_again_and_never_run(tmp_path, monkeypatch):
    cache = move_cache(tmp_path, monkeypatch)
    assert [use_kernels(), use_kernels()] == ["302 compiled", "302 cached"]

    (kept,) = cache.rglob("*.zip")
    whole = kept.read_bytes()
    for damaged in (whole[:2000] + bytes(400) + whole[2400:], whole[:-100]):
        kept.write_bytes(damaged)
        assert use_kernels() == "302 compiled"
    assert use_kernels() == "302 cached"


def test_kept_kernels_are_only_read_and_outlive_a_failed_load(tmp_path, monkeypatch):
    cache = move_cache(tmp_path, monkeypatch)
    use_kernels()
    stamps = {path: path.stat().st_mtime_ns for path in cache.rglob("*")}
    assert use_kernels() == "302 cached"
    no_scratch = "import tempfile; tempfile.tempdir = 'nowhere'"
    assert use_kernels(no_scratch) == "302 compiled"
    assert {path: path.stat().st_mtime_ns for path in cache.rglob("*")} == stamps


def test_another_processor_has_kernels_of_its_own(tmp_path, monkeypatch):
    cache = move_cache(tmp_path, monkeypatch)
    use_kernels()
    monkeypatch.setenv("NUMBA_CPU_NAME", "generic")
    assert use_kernels() == "302 compiled"
    assert len([*cache.rglob("*.zip")]) == 2


def test_waiting_for_another_thread_is_not_timed(monkeypatch):
    now = [0]
    monkeypatch.setattr("tavern_cli.core.clock.time", SimpleNamespace(monotonic=lambda: now[0]))

    def wait_a_minute():
        now[0] += 60
        loading._loaded.add("theirs")

    lock = SimpleNamespace(acquire=wait_a_minute, release=lambda: None)
    monkeypatch.setattr(loading, "_one_at_a_time", lock)
    loading.load_kernels("theirs", clock := Clock(1))
    clock.check()
    assert now == [60]


def test_kernels_run_where_they_cannot_be_kept(tmp_path, monkeypatch):
    cache = move_cache(tmp_path, monkeypatch)
    cache.parent.mkdir(exist_ok=True)
    cache.write_text("a file in the folder's way")
    assert use_kernels().startswith("302 compiled The compiled solver cannot be kept")
