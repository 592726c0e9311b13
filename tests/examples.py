"""Runs the `console` examples of the manual. `python -m tests.examples` rewrites their output."""

import os
import re
import subprocess
import sysconfig
import tempfile
from pathlib import Path

from tests.asking import needs_unix
from tests.folders import scratch_folders

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_BLOCK = re.compile(r"(?<=^```console\n).*?(?=^```)", re.MULTILINE | re.DOTALL)
_STEP = re.compile(r"^\$ ((?:.*[\\|]\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def run_in_shell(command, folder):
    needs_unix("sh")
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    return subprocess.run(
        ["sh", "-c", command],
        cwd=folder,
        env=os.environ | {"PATH": path, "COLUMNS": "80"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def with_real_output(page, folder):
    """A page, with what each command prints today. `$ cat FILE` writes the file that it shows."""

    def run_step(step):
        command, shown = step.groups()
        if re.fullmatch(r"cat \S+", command):
            Path(folder, command.split()[1]).write_text(shown, encoding="utf-8")
        else:
            shown = run_in_shell(command, folder).stdout
        return f"$ {command}\n{shown}"

    return _BLOCK.sub(lambda block: _STEP.sub(run_step, block[0]), page.read_text(encoding="utf-8"))


if __name__ == "__main__":
    with scratch_folders():
        for each in PAGES:
            with tempfile.TemporaryDirectory() as scratch:
                each.write_text(with_real_output(each, scratch), encoding="utf-8")
