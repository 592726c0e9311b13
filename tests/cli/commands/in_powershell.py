"""Completion in a real PowerShell. `.ci/systems powershell` fetches one, and runs this."""

import subprocess

import pytest

from tests.cli.commands.test_completions import FOLDER, TYPED


@pytest.mark.parametrize("line", TYPED)
def test_powershell_completes(line):
    script = f". ./tavern.ps1; (TabExpansion2 '{line}').CompletionMatches.CompletionText"
    shown = subprocess.check_output(["pwsh", "-NoProfile", "-c", script], cwd=FOLDER, text=True)
    flag = line.split()[-1].partition("=")[0]
    kept = f"{flag}=" if "=" in line else ""
    assert set(shown.split()) == {kept + choice for choice in TYPED[line]}
