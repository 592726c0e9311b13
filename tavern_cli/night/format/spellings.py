"""The general ways in which people's lines differ from the format's. Each verb lists its own."""

import re
from collections.abc import Iterator

_PAST = dict(
    pair.split("=")
    for pair in (
        "bets=bet deals=dealt draws=drew flips=flipped gives=gave goes=went holds=held is=was "
        "keeps=kept lays=laid leads=led leaves=left lends=lent pays=paid says=said sets=set "
        "swaps=swapped wins=won writes=wrote"
    ).split()
)
_IDLE = re.compile(r"(?i)\b(?:the|at|tiles?|places?)\b|(?<![a-z])(?:coins?|cp)\b")
_ARTICLE = re.compile(r"\ban?\s+(?=\S)")
_REMARK = re.compile(
    r"(?i)(?:, and has paid [0-9,]+ coins? in all|, for [0-9]+ (?:so far|in all)|: a point to .+)$"
)


def tenses(phrase: str) -> list[str]:
    """A verb as it is listed, without its s, and in the past.

    >>> tenses("goes all-in"), tenses("passes")
    (['goes all-in', 'go all-in', 'went all-in'], ['passes', 'pass', 'passed'])
    """
    verb, space, rest = phrase.partition(" ")
    stem = re.sub(r"(?:(?<=ss)es|(?<=o)es|s)$", "", verb)
    if stem == verb:
        return [phrase]
    past = _PAST.get(verb) or f"{stem.removesuffix('e')}ed"
    return [phrase, stem + space + rest, past + space + rest]


def without_idle_words(text: str) -> Iterator[str]:
    """The text, and then without the words that add nothing. `a` goes last, as it may be an ace."""
    yield text
    yield (plainer := " ".join(_IDLE.sub(" ", text).split()))
    yield _ARTICLE.sub("", plainer)


def without_remark(text: str) -> str:
    """A sentence of a game's history, without what tavern added to what the person did."""
    return _REMARK.sub("", text)
