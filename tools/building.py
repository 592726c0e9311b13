"""Builds tavern's wheel: hatchling, with the solvers' kernels compiled into it.

pyproject.toml names this file three times: as the build backend, and for each of the two hooks.
"""

import os
import platform
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from hatchling import build
from hatchling.build import (
    build_editable,
    build_sdist,
    build_wheel,
    get_requires_for_build_editable,
)
from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface

__all__ = ["build_editable", "build_sdist", "build_wheel", "get_requires_for_build_editable"]

KERNELS = (
    "tavern_cli.games.hex.kernels.search",
    "tavern_cli.games.morris.tables.results.kernels.tasks",
    "tavern_cli.games.morris.tables.distances.kernels.retrograde",
)
_ROOT = Path(__file__).parents[1]
_MOST_SECONDS = 120  # for each; a machine that slow compiles only what its user asks for


def solver_requirements() -> list[str]:
    """Nothing on a Linux without glibc, such as Alpine, which no marker can tell apart."""
    if sys.platform == "linux" and platform.libc_ver()[0] != "glibc":
        return []
    settings = tomllib.loads((_ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    listed = settings["tool"]["hatch"]["metadata"]["hooks"]["custom"]["solvers"]
    return [f"{name}; {group['where']}" for group in listed for name in group["need"]]


def get_requires_for_build_wheel(config_settings: dict[str, Any] | None = None) -> list[str]:
    return [*build.get_requires_for_build_wheel(config_settings), *solver_requirements()]


class Dependencies(MetadataHookInterface):
    """Adds the solvers' packages to the others, where they can be installed."""

    def update(self, metadata: dict[str, Any]) -> None:
        metadata["dependencies"] = [*self.config["everywhere"], *solver_requirements()]


class Kernels(BuildHookInterface):  # type: ignore[type-arg]
    """Adds an object file for each module of kernels. One that fails is left to its first use."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        if version != "editable":
            sys.path.insert(0, self.root)
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                list(pool.map(self._compile, KERNELS))
            build_data["force_include"][self._folder.name] = "tavern_cli/core/native/compiled"

    def _compile(self, module: str) -> None:
        try:
            from tavern_cli.core.clock import Clock
            from tavern_cli.core.native.compiler import compile_kernels

            compiled = compile_kernels(module, Clock(_MOST_SECONDS).check)
            Path(self._folder.name, compiled.file_name).write_bytes(compiled.packed())
        except Exception as error:
            self.app.display_warning(f"{module} is not compiled: {error}")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
