import os
import re
import shlex
from contextlib import suppress

import pytest
import typer
from typer.core import TyperGroup, TyperOption

from tavern_cli import run
from tavern_cli.cli import app
from tavern_cli.cli.commands import dispatch
from tavern_cli.cli.commands.tree import whole_tree
from tavern_cli.cli.input.command_line import options_of, sort_words
from tavern_cli.cli.output.answers import Answer
from tavern_cli.core.refusals import Refusal
from tavern_cli.games import GAMES
from tests.asking import ask, refusal
from tests.examples import run_in_shell
from tests.tables import table


def commands(path=(), command=None):
    command = command or whole_tree()
    yield path, command
    if isinstance(command, TyperGroup):
        for name, below in command.commands.items():
            yield from commands((*path, name), below)


COMMANDS = dict(commands())
SOLVING = [("hex", "solve"), ("morris", "solve"), ("cache", "build")]


def help_of(words, capsys):
    assert app.run(words) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize("path", COMMANDS, ids=" ".join)
def test_each_help_has_every_option_and_an_example_that_works(path, capsys, tmp_path, no_tables):
    page = help_of([*path, "--help"], capsys)
    options = [param for param in COMMANDS[path].params if isinstance(param, TyperOption)]
    flags = {flag for option in options for flag in option.opts + option.secondary_opts}
    assert {"--json", "--full", "--brief", *flags} <= set(re.findall("-[A-Za-z-]+", page))

    example = " ".join(re.sub(r"\\ *\n", "", page.partition("Example:")[2]).split())
    assert " ".join(["tavern", *path]) in example
    if "|" in example or path in [("play",), ("table",)]:
        assert run_in_shell(example, tmp_path).returncode == 0
    else:
        assert app.run(shlex.split(example)[1:]) == 0
        printed = capsys.readouterr().out.splitlines()
        assert path == ("completions",) or max(map(len, printed)) <= 80
        assert path in [("completions",), ("rules",)] or len(printed) <= 23


@pytest.mark.parametrize("path", [p for p in COMMANDS if COMMANDS[p].callback and p], ids=" ".join)
def test_a_line_is_read_as_typer_reads_it(path):
    command = COMMANDS[path]
    words = shlex.split(command.epilog.rpartition("tavern ")[2])[len(path) :]
    switches = [flag for flag, option in options_of(command).items() if option.is_flag]
    for more in [], *([flag] for flag in switches), ["--rule", "a=b", "--rule=c=d"], ["-x"], ["1"]:
        with suppress(Refusal):
            line = sort_words([*words, *more], command)
            try:
                typers = command.make_context("", [*line.options, "--", *line.arguments]).params
            except typer.TyperException:
                typers = None
            ours = command.callback.verb.read(command, line)
            assert (ours is None) == (typers is None)
            for name, value in (ours or {}).items():
                assert typers[name] in (
                    value,
                    tuple(value or ()) if type(value or []) is list else value,
                )


@pytest.mark.parametrize("path", COMMANDS, ids=" ".join)
def test_a_narrow_window_has_every_word_of_the_help_and_none_of_pythons(path, capsys, monkeypatch):
    wide = help_of([*path, "--help"], capsys)
    monkeypatch.setenv("COLUMNS", "40")
    narrow = help_of([*path, "--help"], capsys)
    assert narrow.replace(" \\\n", "\n").split() == wide.replace(" \\\n", "\n").split()
    if os.name == "nt":  # its shells do not agree on how to break a line
        narrow = narrow.partition("Example:")[0]
    assert max(map(len, narrow.splitlines())) <= 40 and not re.search(r"<\w|None|\binf\b", wide)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("settle threes Ann=33123 Bob=12346", "threes settle Ann=33123 Bob=12346"),
        ("check mill d2", "morris validate d2"),
        ("threes rules", "rules threes"),
        ("Queens rules", "rules queens-ascent"),
        ("rules mill", "rules morris"),
        ("version", "--version"),
        ("-V", "--version"),
    ],
)
def test_a_command_is_found_by_other_words_and_in_the_other_order(typed, meant):
    assert ask(typed) == ask(meant)


@table("""
    settle Ann=33123
        'settle' comes after sigils, threes, kings-ascent, queens-ascent, captain, hex, morris or
        pot, as in `tavern sigils settle`. For help, run `tavern --help`.
    threes table
        'table' is a command of its own: `tavern table`. For help, run `tavern threes --help`.
    ludo
        'ludo' is not a command of `tavern`. For help, run `tavern --help`.
    mill
        `tavern morris` needs one of validate, moves, solve, review or settle. For help, run
        `tavern morris --help`.
    threes odds --pot
        --pot needs a value. For help, run `tavern threes odds --help`.
    threes odds --call 2
        --call needs --pot, the coins that the call could win. For help, run
        `tavern threes odds --help`.
    sigils validate sole
        'sole' is not a tile; did you mean 'soul'?
    sigils validate lunar
        'lunar' is not a tile; did you mean 'luna'?
""")
def test_a_mistake_leads_somewhere(question, answer):
    assert refusal(question) == answer


@pytest.mark.parametrize("game", GAMES)
def test_a_games_rules_open_with_how_to_play(game):
    rules = run(["rules", game])
    opening = f"How to play {rules.data['title']} {rules.data['how_to_play']}"
    assert " ".join(rules.text.split()).startswith(opening)


@pytest.mark.parametrize("words", ["help threes settle", "threes help settle", "Threes SETTLE -h"])
def test_help_may_be_asked_for_in_any_way(words, capsys):
    assert help_of(words.split(), capsys) == help_of(["threes", "settle", "--help"], capsys)


def test_games_and_tools_have_panels_of_their_own(capsys):
    games, tools = help_of(["help"], capsys).partition("\nGames\n")[2].split("\nTools\n")
    assert ("morris" in games, "replay" in games, "replay" in tools) == (True, False, True)


def test_a_verb_is_an_ordinary_typer_command(monkeypatch):
    ordinary = typer.Typer()

    @ordinary.command()
    def double(n: int, seats: int = 2, seat: str = "", house: str = "", hand: str = ""):
        return Answer("Done.", {"got": [2 * n, seats, seat, house, hand]})

    monkeypatch.setattr(dispatch, "load_command", lambda _: typer.main.get_command(ordinary))
    assert ask("rules 21 --seat a --house b --hand c")["got"] == [42, 2, "a", "b", "c"]
    assert ask("rules twenty", 2)["error"]["code"] == "usage"


@pytest.mark.parametrize("debug", ["", "1"])
def test_a_fault_shows_its_traceback_only_on_request(debug, monkeypatch, capsys):
    monkeypatch.setenv("TAVERN_DEBUG", debug)
    monkeypatch.setattr("tavern_cli.core.money.pots.share", lambda *_: 1 / 0)
    assert app.run(["pot", "split", "1", "A"]) == 2
    printed = capsys.readouterr().err
    assert "fault in tavern" in printed and ("Traceback" in printed) == bool(debug)
