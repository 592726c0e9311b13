import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tavern_cli.cli import app
from tests.asking import needs_unix

SCRIPTS = {
    "bash": "tavern.bash",
    "zsh": "_tavern",
    "fish": "tavern.fish",
    "powershell": "tavern.ps1",
}
FOLDER = Path(__file__).parents[3] / "completions"
TYPED = {
    "tavern si": {"sigils"},
    "tavern --json morris mo": {"moves"},
    "tavern sigils validate mind s": {"soul", "sun"},
    "tavern hex solve c3 --bl": {"--black", "--black-joins"},
    "tavern hex solve --first ": {"black", "white"},
    "tavern threes odds --rule z": {"zero=wins", "zero=loses"},
    "tavern threes odds --rule=z": {"zero=wins", "zero=loses"},
    "tavern hex solve --first=": {"black", "white"},
    "tavern help threes se": {"settle"},
}


@pytest.mark.parametrize("shell", SCRIPTS)
def test_the_scripts_in_the_repository_are_up_to_date(shell, capsys):
    assert app.run(["completions", shell]) == 0
    stored = (FOLDER / SCRIPTS[shell]).read_text(encoding="utf-8")
    assert stored == capsys.readouterr().out, f"run tavern completions {shell}"


def offered(shell, line):
    needs_unix(shell)
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    before, _, whole = line.rpartition(" ")
    word = whole.split("=")[-1]  # what bash hands over, and what zsh's compset leaves
    script = {
        "bash": f"source tavern.bash; COMP_LINE='{line}' COMP_POINT={len(line)}; "
        f"_tavern tavern '{word}'; printf '%s\\n' \"${{COMPREPLY[@]}}\"",
        "zsh": f"compset() {{ }}; compadd() {{ print -l -- ${{(M)@[2,-1]:#{word}*}} }}; "
        f"words=({before} '{whole}'); CURRENT=$#words; source ./_tavern",
        "fish": f"source tavern.fish; complete -C '{line}'",
    }[shell]
    done = subprocess.run(
        [shell, "-c", script], cwd=FOLDER, capture_output=True, text=True, check=True
    )
    return {re.sub(r"^--[a-z]+=|\t.*", "", choice) for choice in done.stdout.splitlines()}


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
@pytest.mark.parametrize("line", TYPED)
def test_each_shell_completes(shell, line):
    assert offered(shell, line) == TYPED[line]
