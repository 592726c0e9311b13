"""Moves tavern's cache and config, on any system, and checks that they have moved."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tavern_cli.core.folders import cache_folder, default_house_file

_ON_WINDOWS = "WIN_PD_OVERRIDE_LOCAL_APPDATA"  # holds both


def move_cache(folder, patch):
    return _move("XDG_CACHE_HOME", folder, patch, cache_folder)


def move_config(folder, patch):
    """Returns the house file's new path."""
    return _move("XDG_CONFIG_HOME", folder, patch, lambda: Path(default_house_file()))


def _move(variable, folder, patch, find):
    for name in (variable, _ON_WINDOWS):
        patch.setenv(name, str(folder))
    if not find().is_relative_to(folder):
        pytest.exit(f"{find()} is the user's own, and could not be moved.")
    return find()


@contextmanager
def scratch_folders():
    """For a benchmark, which has no fixtures."""
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        move_config(folder, patch)
        move_cache(folder, patch)
        patch.delenv("TAVERN_HOUSE", raising=False)
        yield
