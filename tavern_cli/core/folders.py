"""Where the user's house file and cache are."""

import os
from functools import cache
from pathlib import Path

import platformdirs


def default_house_file() -> str:
    return _house_file(os.environ.get("XDG_CONFIG_HOME"))


@cache
def _house_file(_config_home: str | None) -> str:
    """Asking platformdirs for each line would take a twentieth of a batch's time."""
    return f"{platformdirs.user_config_dir('tavern', appauthor=False)}/house.toml"


def cache_folder() -> Path:
    return platformdirs.user_cache_path("tavern", appauthor=False)


def kernel_folder() -> Path:
    return cache_folder() / "kernels"
