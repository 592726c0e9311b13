import pickle
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest
from typer.core import TyperCommand

import tavern_cli
from tavern_cli import Result, run
from tests.asking import ask, refusal, shell


def test_few_names_are_offered():
    assert tavern_cli.__all__ == ["Result", "Table", "__version__", "run"]
    assert ask("--version")["version"] == tavern_cli.__version__


@pytest.mark.parametrize(
    "command", ["pot settle", "replay", "hint", "hex validate --file", "rules --house"]
)
def test_no_file_is_read_unless_that_is_asked_for(command):
    assert run([*command.split(), __file__]).data["error"]["code"] == "refused"
    assert run([*command.split(), __file__], files=True).data["error"]["code"] != "refused"


def test_rules_are_as_on_the_command_line():
    settle = "threes settle Ann=33333 Bob=11111"
    assert run(settle, rules={"zero": "loses"}) == run(f"{settle} --rule zero=loses")
    assert ask("hex validate -- c1 swap", rules={"swap": True})["rules"] == {"swap": "on"}
    assert "did you mean 'zero'" in refusal(settle, rules={"zeros": "loses"})


def test_arguments_may_be_numbers():
    typed = run("pot odds --pot 10 --call 2 --chance 1/4")
    assert run(["pot", "odds", "--pot", 10, "--call", 2, "--chance", 0.25]) == typed
    assert run(["pot", "odds", "--pot", 10, "--call", 2, "--chance", Fraction(1, 4)]) == typed
    assert ask(["pot", "odds", "--pot", 10**5000], 2)["error"]["code"] == "limit"
    assert "NoneType" in refusal(["pot", "odds", "--pot", None])


@pytest.mark.parametrize("command", ["threes odds Zoë=3 Bob=", "sigils validate sun", "rules hex"])
def test_text_is_the_page_that_people_see(command):
    assert run(command).text + "\n" == shell(command).stdout


def test_a_result_is_plain_data_and_its_text_is_optional():
    result = run("pot split 2 A B")
    assert pickle.loads(pickle.dumps(result)).text == result.text
    bare = Result(result.exit, result.summary, result.data)
    assert (bare, bare.text) == (result, "")


def test_threads_never_get_each_others_answers():
    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            pots = [*pool.map(lambda pot: ask(["pot", "split", pot, "A"])["pot"], range(300))]
    finally:
        sys.setswitchinterval(before)
    assert pots == [*range(300)]


def test_threads_parse_their_lines_one_at_a_time(monkeypatch):
    """Two that Typer parses at once would both delete the same environment variable."""
    parse, steps = TyperCommand.parse_args, []

    def slowly(*given):
        steps.append("begins")
        time.sleep(0.2)
        steps.append("ends")
        return parse(*given)

    monkeypatch.setattr(TyperCommand, "parse_args", slowly)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(ask, ["pot split 3 A --wrong"] * 2, [2, 2]))
    assert steps == ["begins", "ends"] * 2
