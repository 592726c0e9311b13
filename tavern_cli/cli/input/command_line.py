"""One pass over a command's words, for the few things that Typer cannot do."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from numbers import Number
from typing import NamedTuple

from typer.core import TyperCommand, TyperOption

from tavern_cli.cli.output.forms import FLAGS, Form
from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.numbers import read_seconds
from tavern_cli.core.reading.words import join_quoted, shell_words
from tavern_cli.core.refusals import usage
from tavern_cli.core.rules.house import AnyValues, as_typed

HELP_FLAGS = ["--help", "-h"]
_OPTION = re.compile(r"-(?!\.?[0-9]).", re.DOTALL)  # a negative number is left to its reader
_TIME_LIMIT = "--time-limit"


class SortedWords(NamedTuple):
    """A command's words, sorted into options and arguments.

    `seconds` is the time limit of a command that has no such option of its own.
    """

    options: list[str]
    arguments: list[str]
    seconds: float
    notes: list[str]


def words_of(command: str | Sequence[object], rules: AnyValues) -> list[str]:
    """A program's command as the shell would hand it over, with its house rules as options."""
    words = shell_words(command) if isinstance(command, str) else [*map(_as_word, command)]
    before, after = _split_at_dashes(words)
    return [*before, *(f"--rule={rule}" for rule in as_typed(rules)), *after]


def _as_word(argument: object) -> str:
    if isinstance(argument, str):
        return argument
    if isinstance(argument, bool) or not isinstance(argument, Number):
        why = f"An argument must be a string or a number, not {type(argument).__name__}."
        raise usage(why)
    return str(Decimal(argument) if isinstance(argument, int) else argument)  # str() limits digits


def _split_at_dashes(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """The words that may be options, and those from `--` on."""
    end = words.index("--") if "--" in words else len(words)
    return list(words[:end]), list(words[end:])


def form_of(words: Sequence[str]) -> Form:
    before, _ = _split_at_dashes(words)
    return max((FLAGS.get(word.lower(), Form.PAGE) for word in before), default=Form.PAGE)


def without_form(words: Sequence[str]) -> list[str]:
    before, after = _split_at_dashes(words)
    return [word for word in before if word.lower() not in FLAGS] + after


@lru_cache(256)
def options_of(command: TyperCommand) -> dict[str, TyperOption]:
    options = (param for param in command.params if isinstance(param, TyperOption))
    return {flag: option for option in options for flag in option.opts + option.secondary_opts}


def sort_words(words: Sequence[str], command: TyperCommand) -> SortedWords:
    """Each option as one word, with its name in lower case, apart from the arguments.

    An option that takes one value is refused the second time. Any command takes a time limit, so
    that a script can always pass one.
    """
    options: list[str] = []
    arguments: list[str] = []
    given, seconds = set(), math.inf
    words, notes = _join_single_quoted(words) if "'" in "".join(words) else (words, [])
    remaining = iter(join_quoted(words))
    for word in remaining:
        typed, equals, joined = word.partition("=")
        flag, param = typed.lower(), options_of(command).get(typed.lower())
        param = None if param and param.is_flag else param
        if word == "--":
            arguments += remaining
        elif not _OPTION.match(word):
            arguments.append(word)
        elif param is None and flag != _TIME_LIMIT:
            options.append(flag + equals + joined)
        elif (value := joined if equals else next(remaining, None)) is None:
            raise usage(f"{flag} needs a value.")
        elif flag in given and not (param and param.multiple):
            raise usage(f"{flag} is given twice, but takes one value.")
        else:
            given.add(flag)
            if param is None:
                seconds = read_seconds(value)
            else:
                options.append(f"{flag}={value}")
    return SortedWords(options, arguments, seconds, notes)


def _join_single_quoted(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Put together what stands in single quotes, which cmd.exe does not know, with a note each."""
    joined: list[str] = []
    notes, opened = [], None
    for word in words:
        if opened is not None and re.fullmatch(r"[^'\s]*'(?:[=,:]\S*)?", word):
            whole = " ".join([*joined[opened:], word]).replace("'", "", 2)
            notes.append(f"{quoted(whole)} is read as one word, for it stood in single quotes.")
            joined[opened:], opened = [whole], None
        else:
            if re.fullmatch(r"(?:[^'\s]*[=,])?'[^'\s]+", word):
                opened = len(joined)
            elif re.search(r"['\s]", word):
                opened = None
            joined.append(word)
    return joined, notes
