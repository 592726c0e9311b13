"""Takes a line to the command that it names, and turns whatever goes wrong into an answer."""

import os
import threading
import traceback
from collections.abc import Sequence
from copy import copy
from typing import cast

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from tavern_cli.cli.input.command_line import HELP_FLAGS, SortedWords, sort_words, without_form
from tavern_cli.cli.input.session import Request, Session
from tavern_cli.cli.input.verbs import Verb
from tavern_cli.cli.output.answers import Answer, Stream, refused
from tavern_cli.cli.output.forms import Form
from tavern_cli.cli.output.writing import write
from tavern_cli.core.clock import Clock
from tavern_cli.core.prose import listed, quoted
from tavern_cli.core.reading.files import check_line
from tavern_cli.core.refusals import OutOfReach, Refusal, Unreadable, usage
from tavern_cli.core.version import VERSION
from tavern_cli.games import GAMES
from .tree import NAMES, VERSION_WORDS, Command, in_order, load_command, name_meant, whole_tree

NOT_FOR_GUESTS = ("batch", "table", "play", "cache", "completions")
_parsing = threading.Lock()  # Typer sets and deletes an environment variable as it parses


def answer(words: Sequence[str], session: Session) -> Answer | Stream | None:
    """Run one command. None means that it has printed all that it has to say, such as help."""
    request = Request(session, GAMES)
    try:
        for word in words:
            check_line(word, "An argument")
        result = _dispatch(without_form(words), request)
    except Exception as error:
        result = refused(_with_help(as_refusal(error), request.path))
    if isinstance(result, Stream):
        return result._replace(answers=request.complete_each(result.answers))
    return result and request.complete(result)


def answer_guest(words: Sequence[str], session: Session) -> Answer:
    """Run a command for `batch` or a program, which get exactly one answer."""
    try:
        clock = Clock(session.time_cap)
        result = answer(words, session)
        assert result is not None, "guests are refused whatever prints"
        return result.gathered(clock) if isinstance(result, Stream) else result
    except Exception as error:
        return refused(as_refusal(error))


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, typer.BadParameter) and not error.message:
        return usage(_what_is_missing(error))
    if isinstance(error, typer.TyperException):
        return usage(error.format_message())
    if isinstance(error, MemoryError):
        return OutOfReach("There is not enough memory for this.", "size")
    why = f"This is a fault in tavern, not in your input: {error!r}."
    if os.environ.get("TAVERN_DEBUG", "") in ("", "0"):
        return Unreadable(f"{why} Set TAVERN_DEBUG=1 to see where.", "internal")
    traceback.print_exception(error)
    return Unreadable(why, "internal")


def _what_is_missing(error: typer.BadParameter) -> str:
    param = cast(TyperArgument | TyperOption, error.param)
    name = param.opts[0] if isinstance(param, TyperOption) else "An argument"
    about = param.help or ""
    return f"{name} is missing: {about[:1].lower()}{about[1:]}"


def _with_help(refusal: Refusal, path: str) -> Refusal:
    if not isinstance(refusal, Unreadable) or refusal.code != "usage" or refusal.line:
        return refusal
    pointed = copy(refusal)
    pointed.reason = f"{refusal.reason.removesuffix('.')}. For help, run `{path} --help`."
    return pointed


def _dispatch(words: list[str], request: Request) -> Answer | Stream | None:
    """Walk down to the verb. Typer would parse the line again at each step, and load every game."""
    if words and words[0].lower() in VERSION_WORDS:
        return Answer(f"tavern {VERSION}", {"version": VERSION})
    words, wants_help = in_order(words), False
    command: Command | None = None
    while not isinstance(command, TyperCommand):
        names = NAMES if command is None else command.commands
        word = words.pop(0) if words else None
        if (word is None and wants_help) or (word and word.lower() in HELP_FLAGS):
            return _show_help(command, request)
        if word is None:
            if request.session.form <= Form.FULL:
                _show_help(command, request)
            raise usage(f"`{request.path}` needs one of {listed(names, 'or')}.")
        if word.lower() == "help":
            wants_help = True
        elif word.startswith("--"):
            raise usage(f"Name a command before {quoted(word)}.")
        else:
            name = name_meant(word, names, request.path)
            command = _below(command, name, request.session)
            request.path += f" {name}"
    line = sort_words(words, command)
    if wants_help or any(option in HELP_FLAGS for option in line.options):
        return _show_help(command, request)
    request.clock = request.session.new_clock(line.seconds)
    request.clock.notes += line.notes
    with request.clock.running():
        result = _call(command, line, request)
    return result if isinstance(result, Answer | Stream) else None


def _below(group: TyperGroup | None, name: str, session: Session) -> Command:
    if group is not None:
        return cast(Command, group.commands[name])
    if session.guest and name in NOT_FOR_GUESTS:
        raise Unreadable(f"`{name}` cannot be run from a batch or a program.", "refused")
    return load_command(name)


def _show_help(command: Command | None, request: Request) -> Answer | Stream | None:
    if request.session.guest:
        raise Unreadable("Help cannot be asked for from a batch or a program.", "refused")
    from .help_page import help_page

    write(help_page(command or whole_tree(), request.path), Form.FULL)
    return None


def _call(command: TyperCommand, line: SortedWords, request: Request) -> object:
    verb: Verb | None = getattr(command.callback, "verb", None)
    if verb and (values := verb.read(command, line)) is not None:
        return verb.run(request, values)
    with _parsing:
        words = [*line.options, "--", *line.arguments]
        context = command.make_context(request.path, words, obj=request)
    with context:
        return command.invoke(context)
