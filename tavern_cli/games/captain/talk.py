"""Table talk: what may not be said, and the lawful hints that bots give and take."""

import re
from bisect import bisect
from collections.abc import Iterator

from tavern_cli.core.prose import listed, quoted
from tavern_cli.core.reading.words import straighten
from tavern_cli.core.refusals import Source, Violation

_NUMBER = "(?:two|three|four|five|six|seven|eight|nine|ten|10|[2-9])"
_HANDS = (
    "(?:two |a )?pairs?|paired|(?:two|three|four|five|[2-5]) of a kind"
    "|(?:straight |royal )?flush(?:es)?"
    "|straights?(?! (?:away|forward|up|answer|face|to)\\b)|full ?house|high card"
)
_STAND_INS = (
    "doubl(?:e|ed|ing) up|doubles|a double|twins|trips|triplets?|triples?|quads?|a set"
    "|(?:full )?boat"
    f"|a run|{_NUMBER} in a row|(?:same|one) suit|suited|two of the same"
    "|cowboys|bullets|pocket rockets"
)
_CARDS = (
    "(?:ace|king|queen|jack|knave|joker|deuce|trey)s?|jk|(?:face|picture|court|wild) ?cards?"
    f"|{_NUMBER}(?:e?s|'s)|an? {_NUMBER}(?! (?:hours?|minutes?|days?|years?|coins?|players?)\\b)"
    f"|{_NUMBER} of (?:heart|spade|club|diamond)s?|(?:10|[2-9kqj])[cdhs]|(?-i:A[cd]|T[cdhs])"
)
_SUITS = "(?:heart|spade|club|diamond)s?"


def _whole_words(pattern: str) -> str:
    """Words may be joined by a space or a hyphen."""
    return r"\b(?:" + pattern.replace(" ", "[ -]") + r")\b"


_FORBIDDEN = re.compile(
    f"(?i)(?P<hand>{_whole_words(_HANDS)})|(?P<stand_in>{_whole_words(_STAND_INS)})"
    rf"|(?P<card>{_whole_words(_CARDS)}|\b(?:10|[2-9atjqk])[♣♦♥♠♧♢♡♤]|[🂡-🃟])"
    f"|(?P<suit>{_whole_words(_SUITS)}|[♣♦♥♠♧♢♡♤])"
)
_SAYS = {
    "hand": "names a poker hand",
    "stand_in": "is too obvious a stand-in",
    "card": "names a card",
    "suit": "names a suit",
}
_MOST_QUOTED = 5


def talk_violations(speech: str) -> Iterator[Violation]:
    plain = " ".join(straighten(speech).split())
    found = {match[0]: match.lastgroup or "" for match in _FORBIDDEN.finditer(plain)}
    if found:
        said = [f"{quoted(words)} {_SAYS[kind]}" for words, kind in found.items()][:_MOST_QUOTED]
        only_suits = set(found.values()) == {"suit"}
        source = Source.RULING if only_suits else Source.SHEET
        yield Violation("table-talk", f"{listed(said)}.", source)


# What to say, from each gain in the crew's chance, in points, if the speaker leads.
_KEENNESS = {
    -100: "anybody but me",
    -4: "I would rather not lead",
    0: "I could lead at a pinch",
    2: "I would not mind leading",
    4: "I would be glad to lead",
    6: "I am keen to lead",
    8: "I really ought to lead",
    10: "leave it to me",
    13: "trust me on this one",
    18: "nobody will do better than me",
}
# The sheet's own example is that love hints at hearts.
_ASKING = {
    "h": ("love", "I would love it"),
    "s": ("dig", "I will dig us out"),
    "d": ("rich", "I will make us rich"),
    "c": ("luck", "I have the luck tonight"),
}
HOW_BOTS_ASK = "To a bot, love asks for hearts, dig for spades, rich diamonds and luck clubs."


def speech_for(gain: float, suit: str) -> str:
    """One who does not want to lead asks for nothing."""
    keenness = [*_KEENNESS.values()][bisect([*_KEENNESS], gain) - 1]
    return f"{keenness}, and {_ASKING[suit][1]}" if suit and gain > 0 else keenness


def keenness_of(speech: str) -> int:
    """Any other words sound middling."""
    return next((gain for gain, words in _KEENNESS.items() if words.lower() in speech.lower()), 1)


def suit_asked_in(speech: str) -> str:
    said = re.findall(r"\w+", speech.lower())
    return next((suit for suit, (word, _) in _ASKING.items() if word in said), "")
