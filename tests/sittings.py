"""Whole sittings at a command that reads lines, kept as transcripts in `sittings/`.

`$` starts a command, and `>` is a line typed into it. The rest is what people see, with what only a
program gets in brackets. `$ write FILE` and `$ cat FILE` make and show a file.
`$ terminal ...` is tavern at a terminal: each screen has its styles, and `> TAB` lists completions.
`python -m tests.sittings` writes each transcript again from its commands and typed lines.
"""

import io
import json
import os
import re
import shlex
import sys
import tempfile
from contextlib import contextmanager, nullcontext
from pathlib import Path

import pytest
from rich.console import Console

from tavern_cli.cli.commands import play
from tavern_cli.cli.commands.dispatch import answer
from tavern_cli.cli.commands.table import prompt
from tavern_cli.cli.input.command_line import form_of
from tavern_cli.cli.input.session import Session
from tavern_cli.cli.output.answers import Stream
from tavern_cli.cli.output.forms import Form
from tavern_cli.cli.output.screen import as_plain_text

TRANSCRIPTS = sorted(Path(__file__).with_suffix("").resolve().glob("*.txt"))
_FOR_PROGRAMS = "id exit written added private undone bots"


class _Keyboard(io.RawIOBase):
    """Types each line only when it is asked for, so that it stands before its answer."""

    def __init__(self, lines, screen):
        self._lines, self._screen = iter(lines), screen

    def readable(self):
        return True

    def readinto(self, buffer):
        if (line := next(self._lines, None)) is None:
            return 0
        self._screen.append(f"> {line}".rstrip())
        typed = f"{line}\n".encode()
        buffer[: len(typed)] = typed
        return len(typed)


class _Terminal(Console):
    def __init__(self, screen):
        super().__init__(file=_Tty(), width=80, height=24, force_terminal=True, _environ={})
        self._screen = screen

    def clear(self):
        self._screen.append("-" * 80)

    def print(self, text, **_):
        self._screen.append(re.sub(r"\[/[a-z ]+\]", "[/]", text.markup))


class _Tty(io.StringIO):
    def isatty(self):
        return True


@contextmanager
def _at_a_terminal(keyboard, screen):
    def typed_lines(record, choices, may_scroll=True):
        for line in keyboard:
            if line == b"TAB\n":
                screen.append(f"[{choices()}{', listed' * may_scroll}]")
            else:
                yield line.decode().removesuffix("\n")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdout", _Tty())
        patch.setattr(prompt, "typed_lines", typed_lines)
        patch.setattr(play, "terminal", lambda: _Terminal(screen))
        yield


def _shown(said, form):
    data = json.loads(said.to_json())
    fields = [f"{key} {json.dumps(data[key])}" for key in _FOR_PROGRAMS.split() if data.get(key)]
    fields += [f"keys {' '.join(sorted(data))}"] * (form is Form.JSON)
    fields += [data["error"]["code"]] if "error" in data else []
    page = data["summary"] if form is Form.JSON else as_plain_text(said)
    notes = (f"note: {note}" for note in said.notes)
    return [*notes, page, *[f"[{'; '.join(fields)}]"] * bool(fields)]


def _sit(command, lines, screen):
    name, *words = shlex.split(command)
    if name == "write":
        Path(*words).write_text("".join(f"{line}\n" for line in lines), "utf-8")
        screen += (f"> {line}".rstrip() for line in lines)
    elif name == "cat":
        screen += Path(*words).read_text("utf-8").splitlines()
    else:
        keyboard, form = io.BufferedReader(_Keyboard(lines, screen)), form_of(words)
        with _at_a_terminal(keyboard, screen) if name == "terminal" else nullcontext():
            result = answer(words, Session(keyboard, form=form, can_ask=name == "terminal"))
            for said in result.answers if isinstance(result, Stream) else [result]:
                screen += _shown(said, form)


def played_again(transcript):
    """In the current folder, which should be empty."""
    screen = []
    for command, rest in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", transcript):
        screen.append(f"$ {command}")
        _sit(command, re.findall(r"(?m)^>(?: |$)(.*)", rest), screen)
    return "\n".join([*screen, ""])


if __name__ == "__main__":
    for path in TRANSCRIPTS:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            path.write_text(played_again(path.read_text("utf-8")), "utf-8")
            os.chdir(path.parent)
