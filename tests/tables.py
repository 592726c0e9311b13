"""Tables of cases, written as text: a question at the margin, and below it the answer, indented.

A question is a command, or a record with `; ` between its lines. What follows ` < ` in a command
is its input, written the same way.
"""

import re
import textwrap

import pytest

import tavern_cli


def table(text):
    """Run a test for each `question` of a table, with its `answer`."""
    rows = re.findall(r"^(\S.*)\n((?: .*\n?)+)", textwrap.dedent(text), re.MULTILINE)
    assert len(rows) == len(re.findall(r"(?m)^\S", textwrap.dedent(text))), "an answer is missing"
    cases = [(question, " ".join(answer.split())) for question, answer in rows]
    ids = [f"{n}-{re.sub('[^A-Za-z0-9]+', '-', q)[-40:]}" for n, (q, _) in enumerate(cases)]
    return pytest.mark.parametrize(("question", "answer"), cases, ids=ids)


def answer_to(question, options=""):
    if question.startswith(("game:", "players", "rule:")):
        question = f"replay - < {question}"
    command, piped, text = question.partition(" < ")
    return tavern_cli.run(f"{command} {options}", input=text.replace("; ", "\n") if piped else None)


def broken(question):
    """Each rule that is broken, as `code, source: message`. In a record the last line breaks it."""
    result = answer_to(question, "--brief")
    assert result.exit == 1, result.summary
    said = []
    for violation in result.data["violations"]:
        assert violation.get("line") in (None, question.count("; ") + 1), result.summary
        step = f"step {violation['step']}, " if "step" in violation else ""
        said.append(f"{step}{violation['code']}, {violation['source']}: {violation['message']}")
    return " ".join(said)


def unread(question):
    """Why it cannot be read, as `code: message`, with what only the record's keeper is told."""
    result = answer_to(question, "--brief")
    assert result.exit == 2, result.summary
    error = result.data["error"]
    message, pointed, _ = error["message"].partition(" For help, run `tavern ")
    assert pointed or error["code"] != "usage" or "line" in error
    return f"{error['code']}: {message} {error.get('detail', '')}".strip()


def paid(question):
    """Each person's net coins in a record, or their payout from a command."""
    result = answer_to(question, "--brief")
    assert result.exit == 0, result.summary
    if "net" in result.data:
        return ", ".join(f"{name} {coins:+}" for name, coins in result.data["net"].items())
    return ", ".join(f"{name} {coins}" for name, coins in result.data["payouts"].items())


def said(question):
    """The summary, then each dispute and note."""
    data = answer_to(question, "--brief").data
    disputes = (dispute["message"] for dispute in data.get("disputed", ()))
    return " ".join([data["summary"], *disputes, *data.get("notes", ())])


def next_up(question):
    """Who may act, as `name (verbs): message`."""
    data = answer_to(question, "--brief").data
    assert data["valid"], data["summary"]
    turns = data["next"] + data.get("open", [])
    return " ".join(f"({' '.join(t['verbs'])}) {t['message']}" for t in turns) or "Nobody."


def history(question, options="--full"):
    """The steps that the page recounts."""
    page = answer_to(question, options).text
    steps = re.split(r"(?m)^(?:The game|So far|Lately)$", page)[1].split("\n\n")[0]
    return " ".join(re.sub(r"(?m)^- ", "", steps).split())
