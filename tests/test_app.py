"""What holds for every command, and for tavern as a neighbour in pipelines."""

import json
import signal
import sys

import pytest

from tavern_cli.games import GAMES
from tests.asking import LINE, ask, press_ctrl_c, shell, start


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (f"sigils validate {LINE}", 0),
        ("sigils validate sun", 1),
        ("chess", 2),
        ("hex", 2),
        ("threes odds --players 40 --play win", 3),
    ],
)
def test_json_is_one_line_wherever_it_is_asked_for(command, code):
    done = shell(f"--json {command}")
    assert (done.returncode, done.stderr, done.stdout.count("\n")) == (code, "", 1)
    assert json.loads(done.stdout) == ask(f"{command} --JSON", code)


def test_errors_for_people_go_to_stderr():
    done = shell("threes setle")
    assert (done.returncode, done.stdout) == (2, "")
    assert "did you mean 'settle'" in done.stderr


@pytest.mark.parametrize(
    ("command", "line"), [("batch", f"sigils validate {LINE}"), ("sigils validate - --json", LINE)]
)
def test_a_stream_answers_each_line_before_it_reads_the_next(command, line, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with start(command) as stream:
        for sent, has in ((line, "valid"), ("x" * 70_000, "error"), (line, "valid")):
            stream.stdin.write(f"\n# skipped\n{sent}\n")
            stream.stdin.flush()
            assert has in json.loads(stream.stdout.readline())
        press_ctrl_c(stream)
        assert (stream.wait(30), stream.stderr.read()) == (130, "")


def test_a_closed_pipe_is_quiet():
    with start("sigils validate -") as stream:
        stream.stdout.close()
        stream.stdin.write(f"{LINE}\n")
        stream.stdin.close()
        assert (stream.wait(30) != 0, stream.stderr.read()) == (True, "")
        assert sys.platform == "win32" or stream.returncode == -signal.SIGPIPE


def test_refereeing_imports_nothing_heavy(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    commands = ["sigils odds", "threes odds", "kings-ascent odds", "morris moves"]
    commands += [f"{game} {verb}" for game in GAMES for verb in ("validate", "settle")]
    commands.remove("hex settle")  # an unfinished game is solved
    imported = {
        line.split("|")[-1].strip()
        for line in shell("batch", "\n".join(commands)).stderr.splitlines()
    }
    assert "typer" in imported and not imported & {"numpy", "numba", "scipy", "rich"}
