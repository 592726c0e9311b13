import errno
import io
import os
import sys

import pytest

from tavern_cli.core import limits
from tavern_cli.core.clock import Clock
from tavern_cli.core.refusals import Unreadable
from tavern_cli.night.file import open_record
from tests.asking import needs_unix, shell


@pytest.fixture
def path(tmp_path):
    return tmp_path / "friday.txt"


def refusal(action, *given):
    with pytest.raises(Unreadable) as caught:
        action(*given)
    return f"{caught.value.code}: {caught.value.message}"


def opened(path):
    with open_record(str(path)):
        pass


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("is_closed", [True, False])
def test_lines_come_and_go_in_the_form_that_the_file_has(path, encoding, end, is_closed):
    def saved(*lines):
        return "".join(line + end for line in lines).encode(encoding)

    path.write_bytes(f"game: hex{end}Zoë{end * is_closed}".encode(encoding))
    with open_record(str(path)) as file:
        assert file.text == "game: hex\nZoë\n"
        file.append(["é"])
        file.append(["b"])
        assert path.read_bytes() == saved("game: hex", "Zoë", "é", "b")
        for left in (["Zoë", "é"], ["Zoë"], []):
            file.keep(1 + len(left))
            assert path.read_bytes() == saved("game: hex", *left)
        file.append(["c"])
    assert path.read_bytes() == saved("game: hex", "c")


def test_a_new_file_is_utf_8_and_stops_at_the_limit(path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 3)
    with open_record(str(path)) as file:
        file.append(["é"])
        said = refusal(file.append, [""])
    assert said == "limit: The record would pass the limit of 10 MiB; start another."
    assert path.read_bytes() == b"\xc3\xa9\n"


@pytest.mark.parametrize("is_replaced", [True, False])
def test_a_file_that_another_program_has_changed_is_left_alone(path, is_replaced):
    with open_record(str(path)) as file:
        file.append(["ours"])
        if is_replaced:
            needs_unix("way to replace an open file")
            path.unlink()
        path.write_text("ours\n" if is_replaced else "mine\n")
        changed = "file: Another program has changed the record; open the table again."
        assert refusal(file.append, ["more"]) == refusal(file.keep, 0) == changed
    assert path.read_text() == ("ours\n" if is_replaced else "mine\n")


def test_another_process_may_read_a_record_that_a_table_has_open(path):
    with open_record(str(path)) as file:
        for line in "game: hex", "players: Ann, Bob", "Bob wins":
            file.append([line])
        assert "Bob wins" in shell(f"replay {path.name}", cwd=path.parent).stdout


def test_what_cannot_be_opened_says_why(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    assert refusal(opened, "-") == "file: A table needs a plain file to write to, not '-'."
    assert refusal(opened, ".") == "file: A table needs a plain file to write to, not '.'."
    assert refusal(opened, "a/b") == "file: Cannot open 'a/b': no such file or directory."
    with open_record("x"):
        assert refusal(opened, "x") == "file: Another table has 'x' open."


def test_a_line_that_windows_1252_cannot_hold_is_refused(path):
    path.write_bytes(b"Zo\xeb\n")
    with open_record(str(path)) as file:
        assert refusal(file.append, ["Дов"]).endswith("cannot hold this line; save it as UTF-8.")
    path.write_bytes(mixed := b"Zo\xeb\n" + "Дов\n".encode())
    with open_record(str(path)) as file:
        file.append(["Дов"])
    assert path.read_bytes() == mixed + "Дов\n".encode()


def test_a_folder_without_locks_is_used_with_a_note(path, monkeypatch):
    def no_locks(_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("tavern_cli.night.file._lock", no_locks)
    with (clock := Clock()).running():
        opened(path)
    assert clock.notes[0].endswith("has no locks, so open only one table on it.")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows syncs a folder by itself")
def test_the_folder_of_a_new_file_is_synced(path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda number: synced.append(os.fstat(number).st_ino))
    opened(path)
    opened(path)
    assert synced == [path.parent.stat().st_ino]


def test_a_line_that_cannot_be_synced_is_taken_out_again(path, monkeypatch):
    def fail(_):
        raise OSError(errno.EIO, "Input/output error")

    path.write_bytes(b"game: hex\n")
    with open_record(str(path)) as file:
        monkeypatch.setattr(os, "fsync", fail)
        assert (
            refusal(file.append, ["size: 3"])
            == "file: Cannot write the record: Input/output error."
        )
    assert path.read_bytes() == b"game: hex\n"


def test_a_record_knows_a_stream_that_is_itself(path):
    other = path.with_name("saturday.txt")
    with open_record(str(path)) as file, path.open() as same, other.open("w") as different:
        streams = same, different, io.BytesIO(), None
        assert [file.is_behind(stream) for stream in streams] == [True, False, False, False]
