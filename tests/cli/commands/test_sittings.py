"""The commands that read line after line answer as their transcripts say."""

import pytest

from tests.sittings import TRANSCRIPTS, played_again


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.stem)
def test_a_sitting_goes_as_its_transcript_has_it(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    transcript = path.read_text("utf-8")
    assert played_again(transcript) == transcript, "if that is meant, run python -m tests.sittings"
