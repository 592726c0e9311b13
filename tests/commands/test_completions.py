import runpy
import shutil
import subprocess
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[2] / "completions"
TYPED = {
    "tavern si": {"sigils"},
    "tavern --json morris mo": {"moves"},
    "tavern sigils validate mind s": {"soul", "sun"},
    "tavern hex solve c3 --bl": {"--black", "--black-joins"},
    "tavern hex solve --first ": {"black", "white"},
    "tavern threes odds --rule z": {"zero=wins", "zero=loses"},
}


def test_the_scripts_are_up_to_date():
    for name, script in runpy.run_path(str(FOLDER / "generate.py"))["scripts"]().items():
        assert (FOLDER / name).read_text(encoding="utf-8") == script, "run completions/generate.py"


def offered(shell, line):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    word = line.split(" ")[-1]
    script = {
        "bash": f"source tavern.bash; COMP_LINE='{line}' COMP_POINT={len(line)}; "
        f"_tavern tavern '{word}'; printf '%s\\n' \"${{COMPREPLY[@]}}\"",
        "zsh": f"compset() {{ }}; compadd() {{ print -l -- ${{(M)@[2,-1]:#{word}*}} }}; "
        f"words=({line.removesuffix(word)} '{word}'); CURRENT=$#words; source ./_tavern",
        "fish": f"source tavern.fish; complete -C '{line}'",
    }[shell]
    done = subprocess.run(
        [shell, "-c", script], cwd=FOLDER, capture_output=True, text=True, check=True
    )
    return {choice.split("\t")[0] for choice in done.stdout.splitlines()}


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
@pytest.mark.parametrize("line", TYPED)
def test_each_shell_completes(shell, line):
    assert offered(shell, line) == TYPED[line]
