"""A seal, which proves later that the dealer's line is the same one, without showing it now.

There are only 14,592 legal lines, so the seal must also depend on a secret key. People keep seals:
nothing in how one is made may ever change.
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.words import DASHES, INVISIBLE, composed, normalise, unquoted
from tavern_cli.core.refusals import Unreadable, usage
from .rules import Line, LineCheck, MoonRule, judge_line

_SALT = b"tavern seal 1"
_SEAL_BYTES = 10
_KEY_LETTERS = "23456789bcdfghjkmnpqrstvwxz"  # none that looks like another, and no words
_KEY_LENGTH = 16  # 76 bits
_PHONE_MARKS = str.maketrans(dict.fromkeys(INVISIBLE, "") | dict.fromkeys(DASHES, "-"))


class Sealing(NamedTuple):
    """A line that was offered for sealing. A foul one gets no seal."""

    verdict: LineCheck
    seal: str | None = None
    key: str | None = None


def read_seal(text: str) -> str:
    """
    >>> read_seal("BB1EC89D af4b-77cc-3c84")
    'bb1e-c89d-af4b-77cc-3c84'
    """
    digits = re.sub("[- ]", "", normalise(text))
    if not re.fullmatch(f"[0-9a-f]{{{2 * _SEAL_BYTES}}}", digits):
        raise Unreadable(f"{quoted(text)} is not a seal, which is 20 digits and letters a to f.")
    return _in_fours(digits)


def read_key(text: str) -> str:
    """A key as it goes into the seal. A refusal does not quote it, since it is a secret."""
    key = composed(unquoted(text).translate(_PHONE_MARKS))
    allowed = (c == "-" or c.isspace() or unicodedata.category(c)[0] in "LMN" for c in key)
    if not key.strip() or not all(allowed):
        raise Unreadable("A key is letters, digits, dashes and spaces, and not empty.")
    return " ".join(key.casefold().split())


def seal_line(line: Line, moon_rule: MoonRule) -> Sealing:
    """The key is always drawn, for one that a person chose would be guessed, or used twice."""
    import secrets

    verdict = judge_line(line, moon_rule)
    if verdict.violations:
        return Sealing(verdict)
    key = _in_fours("".join(secrets.choice(_KEY_LETTERS) for _ in range(_KEY_LENGTH)))
    return Sealing(verdict, seal_of(line, key), key)


@lru_cache(256)  # scrypt is slow on purpose, and a game is judged again for each dispute
def seal_of(line: Line, key: str) -> str:
    import hashlib

    password = f"{' '.join(line)}\n{key}".encode()
    digest = hashlib.scrypt(password, salt=_SALT, n=16_384, r=8, p=1, dklen=_SEAL_BYTES)
    return _in_fours(digest.hex())


def fits(line: Line, seal: str | None, key: str | None) -> bool | None:
    """Whether line and key fit the seal; None if the line was not sealed."""
    if seal is None and key is None:
        return None
    if seal is None or key is None:
        raise usage("--seal and --key go together: give both, or neither.")
    # A drawn key has dashes, which people copy as spaces.
    return any(seal_of(line, each) == seal for each in dict.fromkeys([key, key.replace(" ", "-")]))


def _in_fours(letters: str) -> str:
    return "-".join(letters[start : start + 4] for start in range(0, len(letters), 4))
