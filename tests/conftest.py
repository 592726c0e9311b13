import os
import signal

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle threads would spin beside other workers

import pytest
from hypothesis import settings

from tests.folders import move_cache, move_config

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and each tavern that a test starts would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
_STEERING = (
    "TAVERN_HOUSE",
    "TAVERN_DEBUG",
    "FORCE_COLOR",
    "NO_COLOR",
    "TTY_COMPATIBLE",
    "GITHUB_ACTIONS",
    "PYTHONDONTWRITEBYTECODE",  # each tavern that a test starts would compile its source anew
)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Where CI is set, everything is installed, so a skip would only hide a test."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"No test may skip in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def own_folders(tmp_path_factory):
    """Keep the user's cache and house rules out of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        move_config(tmp_path_factory.mktemp("config"), patch)
        move_cache(tmp_path_factory.mktemp("cache"), patch)
        patch.setenv("COLUMNS", "80")
        patch.setenv("PYTHONIOENCODING", "utf-8")
        for name in _STEERING:
            patch.delenv(name, raising=False)
        yield


@pytest.fixture
def no_tables(tmp_path, monkeypatch):
    """The folder for Morris tables, empty."""
    (cache := move_cache(tmp_path, monkeypatch)).mkdir(parents=True)
    return cache / "morris"
