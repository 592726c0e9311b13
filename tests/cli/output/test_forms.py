"""`--brief`, `--full` and `-q`, and how errors are set."""

import json
import os

import pytest

import tavern_cli
from tests.asking import LINE, ask, refusal, shell

SETTLE = "threes settle Ann=33123 Bob=11133 --pot 11"


@pytest.mark.parametrize("line", [f"--brief {SETTLE}", f"{SETTLE} --BRIEF --full"])
def test_brief_is_the_summary_alone_on_one_line(line):
    assert shell(line).stdout == ask(SETTLE)["summary"] + "\n"
    assert tavern_cli.run(line).text == ask(SETTLE)["summary"]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (f"-q {SETTLE}", 0),
        ("threes -q odds 3 3 3 1 2", 0),
        ("sigils validate sun --quiet --json", 1),
        ("chess -q", 2),
        ("hex -q", 2),
        ("threes odds --players 40 --play win -q", 3),
        ("batch -q", 2),
    ],
)
def test_quiet_gives_nothing_but_the_exit_code(line, code):
    done = shell(line, "chess\n")
    assert (done.returncode, done.stdout, done.stderr) == (code, "", "")


def test_after_two_dashes_a_flag_is_a_name():
    assert list(ask("pot split 2 -- -q --brief")["payouts"]) == ["-q", "--brief"]


@pytest.mark.parametrize(
    ("command", "line"), [("batch", f"sigils validate {LINE}"), ("sigils validate -", LINE)]
)
def test_a_brief_stream_has_one_line_out_for_each_line_in(command, line):
    done = shell(f"{command} --brief", f"{line}\nchess\n{line}\n")
    first, wrong, last = done.stdout.splitlines()
    assert (first, last, done.stderr) == (
        "Legal, by the rule sheet.",
        first,
        "",
    ) and "'chess'" in wrong


def test_a_flag_in_a_batch_line_cannot_silence_it():
    done = shell("batch", "pot split 2 A B -q\npot split 2 A B --brief\n")
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert answers == [ask("pot split 2 A B") | {"exit": 0}] * 2


def test_brief_does_not_lose_a_key_that_tavern_drew():
    done = shell(f"sigils seal {LINE} --brief")
    seal, key = done.stdout.split()[-1].rstrip("."), done.stderr.split()[-1]
    assert ask(f"sigils validate {LINE} --seal {seal} --key {key}")["sealed"]


def test_errors_wrap_at_words_but_not_inside_a_command():
    done = shell("sigils validate", env=os.environ | {"COLUMNS": "40"})
    assert done.stderr.split() == ["tavern:", *refusal("sigils validate").split()]
    assert max(map(len, done.stderr.splitlines())) <= 40
    assert "`tavern sigils validate --help`" in done.stderr


def test_a_brief_error_stays_on_one_line():
    assert shell("sigils validate --brief").stderr == f"tavern: {refusal('sigils validate')}\n"


def test_what_is_missing_is_said_in_words():
    assert refusal("sigils validate").startswith(
        "An argument is missing: the nine tiles in order, or - to"
    )
    assert refusal("sigils settle Ann=dealer").startswith("--dealer is missing: the dealer's line.")
