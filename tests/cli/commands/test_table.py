import errno
import io
import json
import os
import subprocess
import sys

import pytest
from prompt_toolkit.document import Document

from tavern_cli import Table
from tavern_cli.cli import app
from tavern_cli.cli.commands.help_page import help_page
from tavern_cli.cli.commands.table.prompt import NextWords, OpenHistory, may_come_next
from tavern_cli.cli.commands.table.referee import WORDS, referee_for_program
from tavern_cli.cli.commands.tree import load_command, load_game
from tavern_cli.cli.output.screen import as_plain_text
from tavern_cli.games.hex import record as hex_record
from tests.asking import LINE, TAVERN, shell, start
from tests.terminals import finish, on_screen, on_terminal

HEX = "game: hex\nplayers: Zoë, Bob\nsize: 3\nstake: 2\n"


@pytest.fixture
def record(tmp_path):
    return tmp_path / "friday.txt"


def fed(record, lines):
    done = shell(f"table '{record}' --json", lines)
    assert done.returncode == 0
    return [json.loads(line) for line in done.stdout.splitlines()]


def outcomes(answers):
    return [(answer["exit"], answer["written"]) for answer in answers]


def say(table, line):
    table.stdin.write(f"{line}\n")
    table.stdin.flush()
    return json.loads(table.stdout.readline())


def test_only_legal_lines_are_written_and_as_they_were_typed(record):
    lines = [
        "  ZOË  play b2. # centre",
        "Zoë plays a1",
        "Bob plays",
        "net",
        "odds",
        "",
        "Bob resigns",
        "Undo",
    ]
    answers = fed(record, HEX + "\n".join(lines))
    assert outcomes(answers[4:]) == [
        (0, True),
        (1, False),
        (2, False),
        *[(0, False)] * 2,
        *[(0, True)] * 2,
        (0, False),
    ]
    assert record.read_text("utf-8") == f"{HEX}house: none\nZoë plays b2  # centre\n\n"
    assert answers[5]["next"] == answers[6]["next"] == answers[4]["next"]
    assert "players" in answers[0]["needs"] and answers[-2]["net"] == {"Zoë": 2, "Bob": -2}


def test_a_line_is_on_disk_before_it_is_answered_and_a_second_table_is_refused(record):
    with start(f"table '{record}' --json") as table:
        say(table, "game: threes")
        second = shell(f"table '{record}'")
        assert (second.returncode, "Another table" in second.stderr) == (2, True)
        say(table, "players: A, B")
        assert shell(f"replay '{record}'").returncode == 0
        table.kill()
    assert outcomes(fed(record, "A rolls 12345")) == [(0, True)]
    assert record.read_text() == "game: threes\nplayers: A, B\nA rolls 12345\n"


@pytest.mark.parametrize(("line", "code"), [("Bob plays a1", 1), ("Eve plays a1", 2)])
def test_a_file_with_a_bad_line_is_left_as_it_is(record, line, code):
    record.write_text(HEX + line, "utf-8")
    done = shell(f"table '{record}'", "undo\n")
    assert (done.returncode, record.read_text("utf-8")) == (code, HEX + line)
    assert "friday.txt" in "".join((done.stdout + done.stderr).split())


@pytest.mark.parametrize(
    ("encoding", "end"),
    [
        ("utf-8-sig", "\r\n"),
        ("cp1252", "\r"),
        ("utf-16", "\r\n"),
        ("utf-16-be", "\n"),
        ("utf-32", "\n"),
    ],
)
def test_a_file_is_continued_as_it_was_saved(record, encoding, end):
    record.write_bytes(f"{HEX}Zoë plays a1".replace("\n", end).encode(encoding))
    assert outcomes(fed(record, "Bob plays b2\nundo\nundo\nBob resigns\n"))[-1] == (0, True)
    assert record.read_bytes() == f"{HEX}Bob resigns\n".replace("\n", end).encode(encoding)


def test_a_file_that_another_program_has_changed_is_not_written_to(record):
    with start(f"table '{record}' --json") as table:
        say(table, "game: threes")
        record.write_text("game: hex\n# mine\n")
        assert outcomes([say(table, "players: A, B"), say(table, "undo")]) == [(2, False)] * 2
        table.stdin.close()
    assert record.read_text() == "game: hex\n# mine\n"


def test_a_line_that_cannot_be_kept_is_not_played(record, monkeypatch, capsys):
    def fail_once(_):
        monkeypatch.setattr(os, "fsync", lambda _: None)
        raise OSError(errno.ENOSPC, "No room")

    record.write_text(HEX, "utf-8")
    monkeypatch.setattr(os, "fsync", fail_once)
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO("Zoë plays a1\nZoë plays a1\n".encode()))
    )
    assert app.run(["table", str(record), "--json"]) == 0
    assert outcomes(map(json.loads, capsys.readouterr().out.splitlines())) == [
        (2, False),
        (0, True),
    ]
    assert record.read_text("utf-8") == f"{HEX}Zoë plays a1\n"


def test_headers_are_judged_together_at_the_first_event():
    table = Table("players: A, B, C\nrule: odd=carry\n")
    lines = [
        "game: hex",
        "A plays a1",
        "size: 99",
        "stake: 1",
        "pot: 2",
        "players: A, B",
        "A plays a1",
    ]
    answers = [table.feed(line).data for line in lines]
    assert [answer["exit"] for answer in answers] == [0, 1, 2, 0, 2, 0, 0]
    assert answers[1]["violations"][0]["code"] == "players" and "for two" in answers[0]["needs"]


def test_before_any_game_only_headers_are_taken():
    table = Table()
    lines = [
        "Ann plays a1",
        "playrs: A",
        "rule: swop=on",
        "format: 2",
        "game: chess",
        "size: 3",
        "undo",
        "undo",
    ]
    assert [table.feed(line).exit for line in lines] == [2, 2, 2, 2, 2, 0, 0, 2]


def test_a_late_header_is_taken_only_if_the_game_stays_legal():
    table = Table("game: hex\nplayers: A, B\nA plays f6\n")
    assert [d["rule"] for d in table.feed("B swaps").data["disputed"]] == ["swap"]
    assert [table.feed(line).exit for line in ("size: 3", "rule: swap=on", "B swaps")] == [1, 0, 0]


def test_an_undo_that_would_spoil_the_record_is_refused():
    table = Table(text := "game: hex\nplayers: A, B\nA plays f6\nB swaps\nrule: swap=on\n")
    assert (table.undo().exit, table.text, table.feed("A plays a1").exit) == (2, text, 0)


def test_undo_passes_over_the_empty_lines_that_end_a_file():
    table = Table(f"{HEX}Zoë plays a1\n\n\n")
    assert (table.undo().data["undone"], table.text) == ("Zoë plays a1", HEX)


def test_each_abandoned_game_is_adjudicated_once(monkeypatch):
    proofs, prove = [], hex_record.adjudicate
    monkeypatch.setattr(hex_record, "adjudicate", lambda *given: proofs.append(1) or prove(*given))
    table = Table(HEX)
    for line in ("abandoned", "net", "game: morris", "undo", "undo", "abandoned", "game: morris"):
        assert table.feed(line).exit == 0
    assert len(proofs) == 1


def test_the_answer_gives_what_happened_who_may_act_and_the_price():
    table = Table("game: threes\nplayers: A, B\nA rolls 12345 keeps 3\nB rolls 12345 keeps 1\n")
    page = " ".join(table.feed("A bets 2").text.split())
    assert page.startswith("A bets") and "B may call 2 for a pot of 4 (break-even 33.3%)" in page
    assert "Share" in table.feed("odds").text


@pytest.mark.parametrize(
    "line", ["A plays a1\nB plays a2", "\0", "\ud800", "a" * 70_000], ids=range(4)
)
def test_what_is_not_one_line_is_refused(line):
    table = Table(HEX)
    assert (table.feed(line).data["error"]["code"] != "internal", table.text) == (True, HEX)


def test_a_program_cannot_start_from_a_bad_record_or_rule():
    with pytest.raises(ValueError, match="turn of Zoë"):
        Table(f"{HEX}Bob plays a1")
    with pytest.raises(ValueError, match="swap"):
        Table(rules={"swop": True})
    assert Table(HEX, rules={"swap": True, "zero": "loses"}).feed("").data["rules"] == {
        "swap": "on"
    }


@pytest.mark.parametrize(
    ("text", "typed", "offered"),
    [
        ("", "ga", ["game: "]),
        ("", "game: k", ["kings-ascent"]),
        ("game: hex", "s", ["size: ", "stake: "]),
        (f"{HEX}Zoë plays a1", "", ["Bob ", "Zoë ", "abandoned", *WORDS]),
        (f"{HEX}Zoë plays a1", "bob pl", ["plays ", "places "]),
        (f"{HEX}Zoë resigns", "", ["game: ", "again", "settled", *WORDS]),
        ("game: sigils\nplayers: Old Tom\ndealer: D", "D s", ["seals "]),
    ],
)
def test_the_prompt_offers_what_may_come_next(text, typed, offered):
    completer = NextWords(
        lambda: may_come_next(referee_for_program(text, None, None, {}, None).record)
    )
    assert [each.text for each in completer.get_completions(Document(typed), None)] == offered


@pytest.mark.parametrize(
    ("text", "kept", "dropped"),
    [
        ("", ["players: A, B", "game: sigils", "help"], ["A holds A 2 3", "A: lays sun"]),
        (HEX, ["Zoë plays a1", "Zoë plys a1"], ["game: captain\nZoë holds Qs Qd 3c"]),
        (f"{HEX}Bob resigns", ["again", "Bob pays Zoë 1"], ["Zoë holds Qs Qd 3c"]),
        (
            "game: queens-ascent\nplayers: A, B",
            ["stake: 2", "A owes B 1", "A wins", "undo"],
            ["A holds A 2 3 4 5 6 7", "A hodls A 2", "A shows Jk:7", "B plays K", "K"],
        ),
    ],
)
def test_the_history_keeps_no_line_that_could_hold_a_secret(text, kept, dropped):
    history = OpenHistory(referee_for_program(text, None, None, {}, None).record)
    for line in kept + dropped:
        history.append_string(line)
    assert history.get_strings() == kept


def test_the_up_arrow_does_not_bring_back_a_hand(record):
    with on_terminal(f"table '{record}'") as screen:
        for line in ("game: queens-ascent", "players: A, B", "A holds A 2 3 4 5 6 7"):
            screen.expect(">")
            screen.send(f"{line}\r")
        screen.expect("has a hand(?s:.*)>")
        screen.send("\x1b[A")
        assert on_screen(screen)[-1] == "> players: A, B"
    assert record.stat().st_mode & 0o077 == 0


def test_on_a_terminal_there_is_completion_and_history(record):
    record.write_text(HEX, "utf-8")
    up = "\x1b[A"
    with on_terminal(f"table '{record}'") as screen:
        steps = [
            ("", "Zoë may"),
            ("z\tres\t\r", "Bob wins"),
            ("undo\r", "Taken back"),
            (f"{up}{up}\r", "Bob wins"),
        ]
        for keys, shown in steps:
            screen.send(keys)
            screen.expect(shown)
            screen.expect(">")
        screen.sendeof()
        assert finish(screen)[0] == 0
    assert record.read_text("utf-8") == f"{HEX}Zoë resigns \n"


@pytest.mark.parametrize("line", ["Zoë plays a1", "odds", "undo"])
def test_a_line_builds_its_report_once(line, monkeypatch):
    table, reports, built = Table(f"{HEX}Bob resigns\n{HEX}"), load_game("hex"), []
    build = reports.unfinished
    monkeypatch.setattr(reports, "unfinished", lambda *given: built.append(1) or build(*given))
    assert (table.feed(line).exit, len(built)) == (0, 1)


@pytest.mark.parametrize("stream", ["stdin", "stdout"])
def test_a_table_does_not_feed_on_itself(record, stream):
    record.write_text(text := f"{HEX}# a remark\n", "utf-8")
    with record.open("a+") as itself, start(f"table '{record}'", **{stream: itself}) as table:
        assert (table.wait(30), "input or output" in table.stderr.read()) == (2, True)
    assert record.read_text("utf-8") == text


def test_a_blank_first_line_is_answered_at_once(record):
    with start(f"table '{record}' --json") as table:
        assert say(table, "")["written"]
        table.stdin.close()


def test_windows_1252_gets_one_note_in_the_record_and_one_in_the_input(record):
    record.write_text(HEX, "cp1252")
    typed = "Zoë plays a1\nBob plays a2\nZoë plays a3\n".encode("cp1252")
    done = subprocess.run([*TAVERN, "table", record, "--json"], input=typed, capture_output=True)
    notes = ["".join(json.loads(line).get("notes", "")) for line in done.stdout.splitlines()]
    assert [note.count("Windows-1252") for note in notes] == [2, 0, 1]
    assert record.read_text("cp1252").endswith("Zoë plays a1\nBob plays a2\nZoë plays a3\n")


def test_the_words_of_the_table_are_answered_and_never_written():
    table = Table(f"{HEX}a1\nb1\nc1\n")
    for word in "help", "board", "status", "odds", "quit", "undo 99":
        assert not table.feed(word).data["written"]
    assert "plays CELL" in table.feed("help").text and "a b c" in table.feed("board").text
    assert (table.feed("undo 2").data["undone"], table.text) == ("b1\nc1", f"{HEX}a1\n")


def test_people_hear_what_happened_first_and_no_price_unless_they_ask():
    table = Table("players: Ann, Bob\nthrees\nBob wins\nagain\ndice: 1\nAnn rolls 1 keeps 1\n")
    assert "bet" not in table.feed("rolls 2 keeps 2").text
    assert table.feed("Ann bets 1").text.startswith("Ann bets 1, and has paid")
    assert "calling" not in table.feed("").text and "calling 1" in table.feed("odds").text
    assert table.feed("Bob owes Ann 5").text.splitlines()[0] == "Bob owes Ann 5."


def test_a_rule_is_written_above_a_new_record_and_under_the_later_games_of_an_old_one(record):
    done = shell(f"table '{record}' --rule swap=on", "players: A, B\nthrees\nA wins\nquit\nagain\n")
    first = "rule: swap=on\nplayers: A, B\ngame: threes\nhouse: none\nA wins\n"
    assert (record.read_text(), done.stderr) == (first, "")
    shell(f"table '{record}' --rule zero=loses", "again\nB wins\nhex\n")
    assert record.read_text() == f"{first}again\nrule: zero=loses\nB wins\ngame: hex\n"


def test_at_a_terminal_a_late_header_is_refused_and_a_seal_is_made_unseen(record):
    with on_terminal(f"table '{record}'") as screen:
        for shown, typed in [
            ("To begin", "players: Ann, Bob\rhex\rAnn wins\rstake: 5\r"),
            ("Start the next game first", "again\rstake: 5\r"),
            ("Noted: stake: 5", "half a li\x03"),
            ("> ", "Bob wins\rsigils\rBob deals\rBob seals\r"),
            ("Your line", f"{LINE}\r"),
            ("seals the line as", "quit\r"),
        ]:
            screen.expect(shown)
            screen.send(typed)
        code, shown = finish(screen)
    lines = record.read_text().splitlines()
    assert (code, lines[3:7]) == (0, ["Ann wins", "again", "stake: 5", "Bob wins"])
    assert lines[-1].startswith("Bob seals ") and "Key: " in shown and "water" not in shown


def test_help_lists_each_games_headers_and_verbs_with_their_other_spellings():
    page = as_plain_text(help_page(load_command("table"), "tavern table"), full=True)
    hex_part = " ".join(page.partition("game: hex")[2].partition("game: morris")[0].split())
    assert hex_part == (
        "headers size, pot, stake, first, black-joins "
        "verbs plays CELL (or places, moves); swaps; passes; resigns"
    )
