import subprocess
import sys

from tests.examples import ROOT
from tests.folders import move_cache

USE = """
from tavern_cli.core.clock import Clock
from tavern_cli.core.native.loading import load_kernels
load_kernels("tests.core.native.sample_kernels", clock := Clock())
from tests.core.native.sample_kernels import on_bits
print(on_bits(0b101100), "cached" if on_bits.stats.cache_hits else "compiled", *clock.notes)
"""


def use_kernels():
    """In a process of its own, since a process loads them only once."""
    done = subprocess.run([sys.executable, "-c", USE], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


def test_damaged_kernels_are_compiled_again_and_never_run(tmp_path, monkeypatch):
    cache = move_cache(tmp_path, monkeypatch)
    assert [use_kernels(), use_kernels()] == ["302 compiled", "302 cached"]

    code = next(cache.rglob("*on_bits*.nbc"))
    whole = code.read_bytes()
    code.write_bytes(whole[:200] + bytes(400) + whole[600:])
    assert [use_kernels(), use_kernels()] == ["302 compiled", "302 cached"]


def test_a_compile_that_was_cut_short_is_made_good(tmp_path, monkeypatch):
    cache = move_cache(tmp_path, monkeypatch)
    use_kernels()
    next(cache.rglob("complete")).unlink()
    next(cache.rglob("*on_bits*.nbi")).write_bytes(b"")
    assert use_kernels() == "302 compiled"


def test_kernels_run_where_they_cannot_be_kept(tmp_path, monkeypatch):
    cache = move_cache(tmp_path, monkeypatch)
    cache.parent.mkdir(exist_ok=True)
    cache.write_text("a file in the folder's way")
    assert use_kernels().startswith("302 compiled The compiled solver cannot be kept")
