import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tavern_cli.core import limits
from tavern_cli.core.reading.files import (
    as_one_line,
    as_text,
    open_file,
    read_bytes,
    read_lines,
    record_as_text,
)
from tavern_cli.core.refusals import Unreadable

WIDE = ["utf-16", "utf-16-le", "utf-16-be", "utf-32"]


class Trickle(io.BytesIO):
    def read1(self, size):
        return super().read1(min(size, 4))


@given(st.lists(st.text("ab é☿🜔", max_size=5), max_size=5), st.sampled_from(["\n", "\r", "\r\n"]))
def test_lines_are_the_same_however_the_bytes_arrive(lines, end):
    lines = ["the first line of them all", *lines]
    for encoding in ("utf-8", "utf-8-sig", *WIDE):
        saved = "".join(line + end for line in lines).encode(encoding)
        assert [line for _, line in read_lines(Trickle(saved))] == lines, encoding


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", *WIDE])
@pytest.mark.parametrize(
    "text", ["b2 a1", "Zoë,€7", "MZ rolls 3", "(;GM[11];B[a5])", '["pot", "odds"]']
)
def test_even_a_word_is_read_in_every_encoding(text, encoding):
    assert as_text(text.encode(encoding)) == f"{text}\n"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("text", ["“ZOÉ”, Bob", "a\x1b[31m b"])
def test_odd_characters_do_not_mislead(text, encoding):
    assert as_text(text.encode(encoding)) == f"{text}\n"


def test_windows_1252_may_come_late_in_a_file():
    assert as_text(b"plain\n" * 100_000 + b"Zo\xeb \x807\n").endswith("Zoë €7\n")


def test_a_stream_that_changes_its_encoding_has_that_line_refused():
    first, second, third = (line for _, line in read_lines(Trickle(b"abc\nde\nZo\xeb\n")))
    assert (first, second) == ("abc", "de")
    assert third.message == "Line 3: It is not in UTF-8, like the rest; save it all as UTF-8."


def test_a_letter_that_arrives_in_two_parts_does_not_mislead():
    assert [*read_lines(Trickle("a\nbД".encode()))] == [(1, "a"), (2, "bД")]


def test_a_stored_record_may_mix_windows_1252_with_utf_8():
    saved = "Дов\n".encode("utf-8-sig") + b"Zo\xeb \x807\n" + "☿".encode()
    assert record_as_text(saved) == "Дов\nZoë €7\n☿\n"


@given(st.text(st.characters(exclude_categories=["Cc", "Cs", "Cf"]), min_size=1))
def test_utf_8_is_never_taken_for_anything_else(text):
    assert [*read_lines(io.BytesIO(text.encode()))] == [(1, text)]


def test_only_line_ends_end_a_line():
    assert len([*read_lines(io.BytesIO("a\x0bb\x0cc\u2028d\x85e".encode()))]) == 1


@pytest.mark.parametrize("letter", ["a", "é"])
def test_a_line_past_the_limit_is_refused_and_the_next_is_read(letter):
    longest = letter * (65536 // len(letter.encode()))
    saved = f"{longest}\n{longest}a\n{longest * 3}\nnext".encode()
    first, second, third, last = (line for _, line in read_lines(io.BytesIO(saved)))
    assert (first, second.code, third.code, last) == (longest, "limit", "limit", "next")


def refusal(action, *given):
    with pytest.raises(Unreadable) as caught:
        action(*given)
    return f"{caught.value.code}: {caught.value.message}"


def test_a_typed_line_is_as_it_would_come_back_from_a_file():
    for typed in ("a b\r\n", "\ufeffXa\x1a", "```text ", "X" * 65536):
        assert as_one_line(typed) + "\n" == as_text(typed.encode())
    assert refusal(as_one_line, "a\nb") == "usage: Give one line of text at a time."
    long = "limit: The line is longer than the limit of 64 KiB."
    assert refusal(as_one_line, "é" * 32769) == refusal(as_one_line, "🜔" * 16385) == long


def test_what_cannot_be_read_says_why(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert refusal(open_file, "x") == "file: Cannot read 'x': no such file or directory."
    assert refusal(open_file, "\0") == "file: Cannot read '\\x00': that is no file name."
    assert (
        refusal(as_text, b"a\n" + b"b" * 65537) == "limit: Line 2: It is past the limit of 64 KiB."
    )
    assert refusal(as_text, b"PK\x03\x04\x14\x00\x00\x00\x08\x00") == (
        "file: Line 1: This is not text; save a spreadsheet as CSV, and notes as plain text."
    )
    monkeypatch.setattr(limits, "FILE_BYTES", 4)
    assert read_bytes(io.BytesIO(b"1234")) == b"1234"
    larger = "limit: The file is larger than the limit of 10 MiB."
    assert refusal(read_bytes, io.BytesIO(b"12345")) == larger
    endless = "limit: A line has not ended after 10 MiB, so reading stops."
    assert refusal(list, read_lines(io.BytesIO(b"b" * 65541))) == endless
