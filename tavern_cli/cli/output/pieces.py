"""Dice, cards and tiles, drawn in rows."""

from collections.abc import Sequence
from typing import NamedTuple

from tavern_cli.core.prose import spaced
from tavern_cli.core.reading.cards import JOKER, SUITS, Card
from .page import Page, Span, Worth

Piece = tuple[str, str]
"""What is on its face, and its style."""
FACE_DOWN, NO_PIECE = ("?", "blue"), ("", "dim")
_SIGNS = str.maketrans(SUITS, "♣♦♥♠")
_MOST_BOXED = 4  # rows


class Rack(NamedTuple):
    """A row of pieces, with words before and after it."""

    title: str
    pieces: Sequence[Piece]
    remark: str = ""


def card_face(page: Page, card: Card) -> Piece:
    style = "magenta" if card == JOKER else "red" if card.suit in ("d", "h") else "default"
    return str(card).translate(_SIGNS) if page.unicode else str(card), f"bold {style}"


def draw_racks(page: Page, racks: Sequence[Rack], *, numbered: bool = False) -> None:
    """In boxes if there is room; else in brackets, or as plain words."""
    if not (racks := [rack for rack in racks if rack.pieces]):
        return
    margin = max(len(rack.title) for rack in racks) + 1
    width = max(3, *(len(face) for rack in racks for face, _ in rack.pieces))
    if margin + max(len(r.pieces) * (width + 2) + len(r.remark) + 1 for r in racks) > page.width:
        for title, pieces, remark in racks:
            page.say(f"{title}: {spaced(face or '-' for face, _ in pieces)} {remark}")
        return
    is_boxed = len(racks) <= _MOST_BOXED and page.has_room_for("boxes", Worth.EXTRA)
    top, side, bottom = ("┌─┐", "│", "└─┘") if page.unicode else ("+-+", "|", "+-+")
    left, right = (side, side) if is_boxed else ("[", "]")

    def rim(ends: str, pieces: Sequence[Piece]) -> list[list[Span]]:
        edges = ((f"{ends[0]}{ends[1] * width}{ends[2]}", style) for _, style in pieces)
        return [[" " * margin, *edges]] * is_boxed

    places = "".join(str(n).center(width + 2) for n, _ in enumerate(racks[0].pieces, 1))
    lines: list[list[Span]] = [[" " * margin, (places, "dim")]] if numbered else []
    for title, pieces, remark in racks:
        faces = ((f"{left}{face.center(width)}{right}", style) for face, style in pieces)
        middle: list[Span] = [title.ljust(margin), *faces, f" {remark}"]
        lines += [*rim(top, pieces), middle, *rim(bottom, pieces)]
    page.draw(lines)
