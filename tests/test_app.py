"""What holds for every command, and for tavern as a neighbour in pipelines."""

import json
import os
import signal
from fractions import Fraction

import pytest

import tavern_cli
from tavern_cli.core.money.ratios import odds, percent
from tests.asking import LINE, ask, disputes, refusal, shell, start

FAR = "sigils validate mind body soul air sun fire earth water moon"
NASTY = "[/x]\x1b[31m\u202eEve"


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (f"sigils validate {LINE}", 0),
        ("sigils validate sun", 1),
        ("chess", 2),
        ("hex", 2),
        ("hex solve --size 12", 3),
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


def test_usage_errors_name_their_cause():
    assert "--pot is given twice" in refusal("pot odds --pot 1 --POT=2")
    assert "--dealer" in refusal("sigils settle Ann=dealer")
    assert "'nan'" in refusal("threes odds --time-limit nan")
    assert "both" in refusal("threes odds --two-tables --rule zero=wins")
    assert "differ by more than case" in refusal("pot split 2 Ann ann")


def test_house_rules_come_from_the_flag_then_the_named_file_then_the_users_own(
    tmp_path, monkeypatch
):
    def moon(options=""):
        return ask(f"sigils validate {LINE} {options}")["rules"]["moon"]

    (tmp_path / "tavern").mkdir()
    for name, value in (
        ("tavern/house.toml", "both-ends"),
        ("env", "far-free"),
        ("named", "far-end"),
    ):
        (tmp_path / name).write_text(
            f"[Sigils]\nmoon = “{value}”\n[hex]\nsize = 3", encoding="utf-8-sig"
        )
    assert (moon(), disputes(ask(FAR))) == ("far-end", ["moon=both-ends"])
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    assert (moon(), disputes(ask(FAR, 1))) == ("both-ends", [])
    monkeypatch.setenv("TAVERN_HOUSE", str(tmp_path / "env"))
    assert (moon(), moon(f"--house {tmp_path}/named")) == ("far-free", "far-end")
    assert moon("--rule Moon=Both-Ends") == "both-ends"
    ask("hex validate d4", 1)
    ask("hex validate d4 --size 4")
    assert "did you mean 'moon'" in refusal("sigils odds --house -", input="[sigils]\nmon = 1")


def test_chances_never_round_to_a_false_certainty():
    tiny = Fraction(1, 10**400)
    assert [percent(p) for p in (0, tiny, 1 - tiny, 1)] == ["0%", "<0.1%", ">99.9%", "100%"]
    assert [odds(p) for p in (tiny, Fraction(3, 4))] == ["over a billion to 1 against", "3 to 1 on"]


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
        stream.send_signal(signal.SIGINT)
        assert (stream.wait(30), stream.stderr.read()) == (130, "")


def test_a_closed_pipe_is_quiet():
    with start("sigils validate -") as stream:
        stream.stdout.close()
        stream.stdin.write(f"{LINE}\n")
        stream.stdin.close()
        assert (stream.wait(30), stream.stderr.read()) == (-signal.SIGPIPE, "")


def test_batch_is_safe_behind_a_bot():
    lines = {
        "pot split 3 'Old Tom' Ann": 0,
        '["sigils", "validate", "sun"]': 1,
        json.dumps({"id": {"chat": 7}, "args": ["sigils", "validate", "-"], "input": LINE}): 0,
        "hex solve --size 12": 3,
        "morris moves --depth 99 --time-limit 999": 3,
        **dict.fromkeys(["batch", "CACHE clear", "--help", "hex -h", "pot split --help", "hex"], 2),
        **dict.fromkeys(
            ["--show-completion", "replay -", f"replay {__file__}", "[1]", "'", "{"], 2
        ),
    }
    done = shell("batch --no-files --time-limit 0.2", "\n".join(lines))
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [answer["exit"] for answer in answers] == list(lines.values())
    assert (done.returncode, answers[2]["id"]) == (3, {"chat": 7})


def test_refereeing_imports_nothing_heavy(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    commands = [
        "sigils odds",
        "threes odds",
        "kings-ascent odds",
        "captain talk hi",
        "hex validate",
        "morris moves",
    ]
    imported = {
        line.split("|")[-1].strip()
        for line in shell("batch", "\n".join(commands)).stderr.splitlines()
    }
    assert "typer" in imported and not imported & {"numpy", "numba", "scipy", "rich", "pydantic"}


def test_the_python_interface():
    assert tavern_cli.__all__ == ["Result", "__version__", "run"]
    assert ask("--version")["version"] == tavern_cli.__version__
    result = tavern_cli.run(["pot", "settle", __file__], files=False)
    assert (result.exit, result.data["error"]["code"]) == (2, "refused")
