"""What shows that a line which brings people in says more than their names.

Inside a name only lower-case words count, so `Old Will` and `Tom the Red` are names.
"""

import re
from collections.abc import Collection

from tavern_cli.core.prose import quoted
from tavern_cli.core.refusals import Unreadable

_OPENER = """after afterwards again also and at back but eventually finally if just maybe meanwhile
    date note next ok so soon this too when [0-9]+[.)]"""
_INSIDE = r"""again also back both can cannot could deals did does eventually finally had has have
    is just may might must never next not or plus should so soon time to too will wins with would
    \w+n['’]t [+/]"""
_PROSE = re.compile(
    rf"^(?i:{'|'.join(_OPENER.split())})[, ]| (?:{'|'.join(_INSIDE.split())})(?!\S)|: | and$"
    r"|^(?i:(?:no|some|every)[- ]?(?:one|body)|s?he|they|we|(?:the )?same(?: .*)?)$"
)


def check_only_names(text: str, verbs: Collection[str] = ()) -> None:
    """Refuse `Dev never`, `after dinner Dev` or `Cat wins and Dev`, which would be seated."""
    if _PROSE.search(text) or any(word.lower() in verbs for word in text.split()[1:]):
        why = f"{quoted(text)} looks like more than a name. Write one thing a line, or give"
        raise Unreadable(f"{why} such a name in a 'players:' line.")
