"""`tavern batch`: many commands in one process, safe to put behind a chat bot."""

import json
import math
from collections.abc import Iterator
from typing import Annotated, Any, NoReturn

from tavern_cli.cli.input.command_line import words_of
from tavern_cli.cli.input.options import seconds
from tavern_cli.cli.input.session import Request, Session
from tavern_cli.cli.input.verbs import App, argument, option
from tavern_cli.cli.output.answers import Answer, Stream, refused
from tavern_cli.core.reading.files import read_lines
from tavern_cli.core.reading.words import one_of
from tavern_cli.core.refusals import Unreadable, usage
from .dispatch import answer_guest

app = App()
_DEEPEST_ID = 20
_FILE = "The commands, one a line (default: standard input)."


@app.verb("batch", piped="echo pot split 17 Ann Bob Cat")
def batch(
    request: Request,
    file: Annotated[str, argument("FILE", _FILE)] = "-",
    no_files: Annotated[bool, option("--no-files", "Refuse any line that names a file.")] = False,
    time_limit: Annotated[float, seconds()] = math.inf,
) -> Stream:
    """Answer many commands in one run, for a script or a bot.

    Each line is answered at once, with a line of JSON. It is shell words
    without the word `tavern`, a JSON array of strings, or an object:
    {"id": ..., "args": [...], "input": "..."}. --time-limit caps every line.
    """

    def answers() -> Iterator[Answer]:
        with request.session.open(file) as stream:
            for _, line in read_lines(stream):
                if isinstance(line, Unreadable):
                    yield refused(line).adding(exit=line.exit)
                elif line.strip() and not line.lstrip().startswith("#"):
                    yield _answer_line(line.strip(), time_limit, not no_files)

    return Stream(answers(), always_json=True)


def _answer_line(line: str, time_limit: float, files: bool) -> Answer:
    echoed = {}
    try:
        order = _read_order(line)
        if "id" in order:
            echoed["id"] = order["id"]
        _check_order(order)
        guest = Session.for_guest(order.get("input"), time_limit, files)
        answer = answer_guest(words_of(order["args"], {}), guest)
    except Unreadable as error:
        answer = refused(error)
    return answer.adding(exit=answer.exit, **echoed)


def _read_order(line: str) -> dict[str, Any]:
    if line[0] not in "[{":
        return {"args": line}
    try:
        order = json.loads(line, parse_constant=_no_number, parse_float=_finite)
    except (ValueError, RecursionError) as error:
        raise usage(f"The line is not JSON: {error}.") from None
    if _is_too_deep(order, _DEEPEST_ID):
        raise Unreadable(f"The line is nested more than {_DEEPEST_ID} deep.", "limit")
    return order if isinstance(order, dict) else {"args": order}


def _check_order(order: dict[str, Any]) -> None:
    for key in order.keys() - {"id", "args", "input"}:
        one_of(key, ("id", "args", "input"), "a key of a batch line")
    args = order.get("args")
    if not all(isinstance(arg, str) for arg in (args if isinstance(args, list) else [args])):
        raise usage("The arguments must be an array of strings.")
    if not isinstance(order.get("input"), str | None):
        raise usage("The input must be a string.")


def _is_too_deep(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_is_too_deep(item, depth - 1) for item in items)


def _no_number(word: str) -> NoReturn:
    raise ValueError(f"{word[:20]} is no number that could be sent back")


def _finite(word: str) -> float:
    return float(word) if math.isfinite(float(word)) else _no_number(word)
