import os

import pytest
from hypothesis import settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=120
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_folders(tmp_path_factory):
    """Keep the user's cache and house rules out of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        patch.setenv("COLUMNS", "80")
        patch.setenv("PYTHONIOENCODING", "utf-8")
        for name in ("TAVERN_HOUSE", "FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture
def no_tables(tmp_path, monkeypatch):
    """The folder for Morris tables, empty, beside the kernels that are already compiled."""
    kernels = f"{os.environ['XDG_CACHE_HOME']}/tavern/kernels"
    os.makedirs(kernels, exist_ok=True)
    (tmp_path / "tavern").mkdir()
    (tmp_path / "tavern/kernels").symlink_to(kernels)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "tavern/morris"
