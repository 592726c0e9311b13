"""Builds tavern's wheel: hatchling, with the solvers' shared libraries in it.

pyproject.toml names this file twice: as the build backend, and for its hook.
"""

import platform
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

from hatchling import build
from hatchling.build import build_editable, build_sdist, build_wheel
from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags

_ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(_ROOT))

from tavern_cli.core.native.library import FOLDER  # noqa: E402
from tools import kernels  # noqa: E402

__all__ = ["build_editable", "build_sdist", "build_wheel"]


def solver_requirements() -> list[str]:
    """The compiler, and a linker if the system has none, wherever they have a ready build.

    They have none for a Linux without glibc, such as Alpine, which no marker can tell apart.
    """
    if sys.platform == "linux" and platform.libc_ver()[0] != "glibc":
        return []
    settings = tomllib.loads((_ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    hook = settings["tool"]["hatch"]["build"]["targets"]["wheel"]["hooks"]["custom"]
    linker = [] if kernels.system_linker() else [hook["linker"]]
    listed = hook["compilers"]
    return [f"{name}; {each['where']}" for each in listed for name in each["need"] + linker]


def get_requires_for_build_wheel(config_settings: dict[str, Any] | None = None) -> list[str]:
    return [*build.get_requires_for_build_wheel(config_settings), *solver_requirements()]


def get_requires_for_build_editable(config_settings: dict[str, Any] | None = None) -> list[str]:
    return [*build.get_requires_for_build_editable(config_settings), *solver_requirements()]


class Libraries(BuildHookInterface):  # type: ignore[type-arg]
    """Builds the solvers. Where that cannot be done, the wheel has none, and suits any platform."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        try:
            if version == "editable":
                kernels.build((*kernels.SOLVERS, kernels.FOR_TESTS), FOLDER)
                return
            kernels.build(kernels.SOLVERS, Path(self._folder.name))
        except (kernels.CannotBuild, OSError) as error:
            self.app.display_warning(f"The Hex and Morris solvers are left out. {error}")
        else:
            build_data["force_include"][self._folder.name] = FOLDER.relative_to(_ROOT).as_posix()
            build_data["tag"] = f"py3-none-{next(platform_tags())}"
            build_data["pure_python"] = False

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
