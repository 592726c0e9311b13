"""Where the user's house file and cache are, and how a file is put there."""

import os
from collections.abc import Iterable
from contextlib import suppress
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


def write_atomically(path: Path, parts: Iterable[bytes]) -> None:
    """Write under another name first, so that nobody ever opens half a file."""
    unfinished = path.with_name(f"{path.name}.{os.urandom(8).hex()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with unfinished.open("wb") as file:
            file.writelines(parts)
        unfinished.replace(path)
    finally:
        with suppress(OSError):
            unfinished.unlink()
