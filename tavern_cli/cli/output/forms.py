"""How much of an answer is printed, and the flags that choose it."""

from enum import IntEnum


class Form(IntEnum):
    """Where flags ask for several, the highest wins."""

    PAGE = 0
    FULL = 1
    BRIEF = 2
    JSON = 3
    QUIET = 4


FLAGS = {
    "--full": Form.FULL,
    "--brief": Form.BRIEF,
    "--json": Form.JSON,
    "--quiet": Form.QUIET,
    "-q": Form.QUIET,
}
ABOUT = {
    Form.FULL: "Leave nothing out.",
    Form.BRIEF: "Print only the summary.",
    Form.JSON: "Answer in JSON.",
    Form.QUIET: "Give only the exit code.",
}
