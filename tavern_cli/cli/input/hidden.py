"""Asks for something on the terminal without showing what is typed."""

from tavern_cli.core.clock import waiting_for_a_person
from tavern_cli.core.refusals import Unreadable


def ask_hidden(question: str) -> str:
    from getpass import getpass

    try:
        with waiting_for_a_person():
            return getpass(f"{question} ")
    except (EOFError, UnicodeError):
        raise Unreadable("Nothing that could be read was typed.") from None
