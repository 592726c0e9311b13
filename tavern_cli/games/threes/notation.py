"""Dice, rounds and seats, as people write them."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

from tavern_cli.core import limits
from tavern_cli.core.clock import note
from tavern_cli.core.prose import quoted, spaced
from tavern_cli.core.reading.numbers import read_coins, whole_number
from tavern_cli.core.reading.seats import Names, name_the_rest, read_seats
from tavern_cli.core.reading.words import normalise, one_of, unknown, unquoted, words
from tavern_cli.core.refusals import Unreadable
from .rules import FACES, Dice, Play, Round

_FACE_OF = dict(zip("123456⚀⚁⚂⚃⚄⚅", [*FACES] * 2, strict=True))
_KEEP = re.compile(r"(?:\band )?(?:(?:keep|remove)s?|kept|sets? aside)", re.IGNORECASE)
_IN_WORDS = "one two three four five six ones twos threes fours fives sixes"
_FACE_WORDS = dict(zip(_IN_WORDS.split(), "123456" * 2, strict=True))
_FOLDS = ("fold", "folds", "folded")
_HELD = re.compile(f"[0-9⚀-⚅][0-9⚀-⚅ ,]*|(?:{'|'.join(_FOLDS)}),?")


def read_dice(*texts: str, near: Sequence[str] = ()) -> Dice:
    """`near` are the words that could also stand here, for a suggestion.

    >>> read_dice("331, 2", "⚄")
    (3, 3, 1, 2, 5)
    """
    dice = []
    for word in words(*texts):
        if any(symbol not in _FACE_OF for symbol in word):
            raise unknown(word, "dice", near, "a die shows 1 to 6")
        dice += [_FACE_OF[symbol] for symbol in word]
    if len(dice) > limits.DICE:
        raise Unreadable(f"That is {len(dice):,} dice; the limit is {limits.DICE}.", "limit")
    return tuple(dice)


def read_dice_count(text: str) -> int:
    return whole_number(text, "The number of dice", 1, limits.DICE)


def read_keep(text: str) -> Dice:
    face = _FACE_WORDS.get(normalise(text).removeprefix("the "))
    if not (keep := read_dice(face or re.sub(r"(?i)^\s*(?:the )?([1-6])'?s$", r"\1", text))):
        raise Unreadable("Nothing says which face is kept.")
    return keep


def read_roll(text: str) -> tuple[Dice, Dice | None]:
    """A roll, and what is kept from it if that is said too."""
    roll, *keep = _KEEP.split(text, 1)
    return read_dice(roll, near=["keep"]), read_keep(keep[0]) if keep else None


def read_rounds(texts: Sequence[str]) -> list[Round]:
    """One round an argument; or all in one list, where a single word follows each `keep`."""
    pieces = [each for text in texts for each in re.split("[;\n]", unquoted(text)) if each.strip()]
    if not all(len(parts := _KEEP.split(piece)) == 2 and all(parts) for piece in pieces):
        pieces = _regroup(words(_KEEP.sub(" keep ", " ".join(pieces))))
    rounds = []
    for piece in pieces:
        roll, keep = read_roll(piece)
        if keep is None:
            raise Unreadable(f"{quoted(piece)} does not say what is kept, as in '1 3 3 keep 3'.")
        rounds.append(Round(roll, keep))
    return rounds


def _regroup(items: list[str]) -> list[str]:
    """Cut after the word that follows each `keep` but the last, which takes all that is left."""
    cuts = [place + 2 for place, item in enumerate(items) if item == "keep"][:-1]
    return [" ".join(items[start:end]) for start, end in pairwise([0, *cuts, len(items)])]


def read_hands(arguments: Sequence[str]) -> dict[str, Dice | None]:
    """Each seat's dice, or None for one that has folded. Bare single dice make one seat."""
    merged: list[str] = []
    for single, run in groupby(arguments, lambda argument: normalise(argument) in _FACE_OF):
        items = list(run)
        merged += [" ".join(items)] if single else items
    seats = read_seats(merged, _HELD).items()
    return {
        name: None if normalise(text).rstrip(",") in _FOLDS else read_dice(text, near=["fold"])
        for name, text in seats
    }


def read_still_in(arguments: Sequence[str]) -> dict[str, Dice]:
    hands = read_hands(arguments)
    still_in = {name: kept for name, kept in hands.items() if kept is not None}
    if hands and not still_in:
        raise Unreadable("Everybody has folded, so there are no odds to give.")
    return still_in


def note_if_a_roll(arguments: Sequence[str], dice: int) -> None:
    """A whole hand of bare dice is more likely a roll on the table than a finished game."""
    if all(_HELD.fullmatch(normalise(text)) for text in arguments):
        hands = [*read_hands(arguments).values()]
        if len(hands) == 1 and hands[0] and len(hands[0]) == dice:
            note(
                f"{spaced(hands[0])} is read as dice already set aside. For what to keep of such a "
                f"roll, use `tavern threes solve {spaced(hands[0])}`."
            )


def read_play(text: str) -> Play:
    return Play(one_of(text, Play, "a way to play"))


def read_rivals(seats: Sequence[str], players: int | None) -> dict[str, Dice]:
    """Each is a seat of its own, even a single die without a name. `players` counts you."""
    rivals = read_still_in([seat if "=" in seat else f"={seat}" for seat in seats])
    if players is not None and players <= len(rivals):
        raise Unreadable(f"--players counts you, so must be {len(rivals) + 1} or more.")
    return rivals if players is None else with_fresh_seats(rivals, players - 1)


def with_fresh_seats(hands: Mapping[str, Dice], players: int | None) -> dict[str, Dice]:
    """Add seats that have not rolled, up to `players` in all; with no seats at all, one."""
    least = max(1, len(hands))
    if players is not None and players < least:
        raise Unreadable(f"--players must be {least} or more, not {players}.")
    names = name_the_rest([*hands, *[""] * ((players or least) - len(hands))])
    return {name: hands.get(name, ()) for name in names}


def read_paid(text: str, names: Sequence[str]) -> dict[str, int]:
    """Read `Ann=7,Bob=3`, which must cover every seat."""
    table, paid = Names(names), {}
    text = unquoted(text).strip(", ")
    while text:
        if not (match := re.match(r"([^=]+)=\s*([^\s,]*)[\s,]*", text)):
            raise Unreadable(f"--paid is written NAME=COINS,NAME=COINS, not {quoted(text)}.")
        name = table.get(match[1]) or table.find(re.sub("(?i)^and ", "", match[1]))
        if name in paid:
            raise Unreadable(f"--paid names {name} twice.")
        paid[name] = read_coins(match[2], f"What {name} paid")
        text = text[match.end() :]
    if missing := [name for name in names if name not in paid]:
        raise Unreadable(f"--paid does not say what {missing[0]} paid.")
    return paid
