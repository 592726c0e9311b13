"""Ways for the tests to ask tavern something."""

import shlex
import signal
import subprocess
import sys
from fractions import Fraction

import pytest

import tavern_cli

TAVERN = [sys.executable, "-m", "tavern_cli"]
LINE = "mind body soul air fire earth water sun moon"


def needs_unix(what):
    if sys.platform == "win32":
        pytest.skip(f"Windows has no {what}")


def ask(command, exit=0, **options):
    result = tavern_cli.run(command, **{"files": True, **options})
    assert result.exit == exit, result.summary
    assert result.data.get("error", {}).get("code") != "internal", result.summary
    return result.data


def codes(command, **options):
    return [violation["code"] for violation in ask(command, 1, **options)["violations"]]


def refusal(command, **options):
    return ask(command, 2, **options)["error"]["message"]


def disputes(answer):
    return [f"{dispute['rule']}={dispute['value']}" for dispute in answer["disputed"]]


def exact(ratio):
    return Fraction(ratio["exact"])


def shell(command, stdin="", **options):
    """Run tavern as a process of its own."""
    args = [*TAVERN, *shlex.split(command)]
    done = subprocess.run(args, input=stdin, capture_output=True, encoding="utf-8", **options)
    assert "Traceback" not in done.stderr
    return done


def start(command, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*TAVERN, *shlex.split(command)], text=True, **(pipes | options))


def notes(command, **options):
    return " ".join(tavern_cli.run(command, files=True, **options).data.get("notes", ()))


def press_ctrl_c(process):
    if sys.platform == "win32":
        process.kill()  # or the skipped test would wait for it
    needs_unix("Ctrl-C for one process alone")
    process.send_signal(signal.SIGINT)
