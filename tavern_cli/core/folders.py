"""Where the user's house file and cache are."""

from pathlib import Path

import platformdirs


def default_house_file() -> str:
    return f"{platformdirs.user_config_dir('tavern', appauthor=False)}/house.toml"


def cache_folder() -> Path:
    return platformdirs.user_cache_path("tavern", appauthor=False)


def kernel_folder() -> Path:
    return cache_folder() / "kernels"
