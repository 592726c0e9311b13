import os

import pytest

from tests.asking import LINE, ask, shell

NASTY = "[/x]\x1b[31m\u202eEve"


def test_a_name_stays_text(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    for command in (f"threes settle '{NASTY}=33333' B=11111", f"pot split 1 '{NASTY}' '{NASTY}'"):
        done = shell(command)
        assert "[/x]\\x1b[31m\\u202eEve" in done.stdout + done.stderr
        assert "\x1b" not in done.stdout + done.stderr
    assert ask(["pot", "split", "1", NASTY])["payouts"] == {NASTY: 1}


@pytest.mark.parametrize(
    "command", [f"sigils validate {LINE}", "sigils odds", "threes odds Zoë=3", "rules hex"]
)
def test_output_fits_a_narrow_ascii_terminal(command):
    done = shell(
        command, env=os.environ | {"PYTHONIOENCODING": "ascii", "COLUMNS": "40", "TERM": "dumb"}
    )
    assert done.returncode == 0 and done.stdout.isascii()
    assert max(map(len, done.stdout.splitlines())) <= 40


@pytest.mark.parametrize(("value", "coloured"), [("1", True), ("", False)])
def test_colour_can_be_forced_but_not_by_an_empty_value(value, coloured):
    done = shell("pot split 3 A B", env=os.environ | {"FORCE_COLOR": value, "TERM": "xterm"})
    assert ("\x1b[" in done.stdout) == coloured
