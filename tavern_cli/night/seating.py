"""`Seating`: who is at the table, and who is in the game that is being set up or played."""

import re
from typing import NamedTuple

from tavern_cli.core.clock import note
from tavern_cli.core.game import Seat, Seats
from tavern_cli.core.prose import quoted
from tavern_cli.core.reading.seats import check_player_count
from tavern_cli.core.refusals import Unreadable, reading_line
from .entries import Joins, Leaves
from .headers import DEALER
from .lines import Line
from .newcomers import check_only_names
from .people import People


class Seating(NamedTuple):
    """The `night`'s players, clockwise, and the latest game's `own` and its `dealer`.

    Each is None until a line names it. `pair` are the two who played the last board game, whom
    `again` keeps. If it `is_vacated`, a game needs its players anew, as one of its own has left.
    """

    night: tuple[Seat, ...] | None = None
    left: frozenset[Seat] = frozenset()
    own: tuple[Seat, ...] | None = None
    dealer: Seat | None = None
    pair: tuple[Seat, ...] | None = None
    is_vacated: bool = False

    @property
    def players(self) -> tuple[Seat, ...] | None:
        if self.own is not None or self.is_vacated:
            return self.own
        return self.pair if self.pair and self.left.isdisjoint(self.pair) else self.night

    @property
    def seats(self) -> Seats:
        """A dealer who is among the players is taken out, and play starts at their left."""
        players = self.players or ()
        if self.dealer in players:
            place = players.index(self.dealer)
            players = players[place + 1 :] + players[:place]
        return Seats(players, self.dealer or "")

    def for_a_new_game(self) -> "Seating":
        return Seating(self.night, self.left)

    def for_again(self) -> "Seating":
        """Nobody who has left is seated."""
        is_vacated = not self.left.isdisjoint(self.own or ())
        dealer = None if self.dealer in self.left else self.dealer
        own = None if is_vacated else self.own
        return self._replace(own=own, dealer=dealer, is_vacated=is_vacated)

    def with_night(self, names: tuple[Seat, ...]) -> "Seating":
        return Seating(names, self.left - {*names}, dealer=self.dealer)

    def with_header(self, key: str, names: tuple[Seat, ...]) -> "Seating":
        seated = self._replace(dealer=names[0]) if key == DEALER else self._replace(own=names)
        return seated._replace(left=self.left - {*names})

    def after(self, change: Joins | Leaves, has_begun: bool) -> "Seating":
        """Where the night has no players, the game's become the night's."""
        name = change.name
        night, own = (self.own or (), None) if self.night is None else (self.night, self.own)
        if isinstance(change, Leaves):
            if name in self.left:
                raise Unreadable(f"{name} has already left.")
            if own and not has_begun:
                own = tuple(seat for seat in own if seat != name)
            dealer = None if self.dealer == name else self.dealer
            night = tuple(seat for seat in night if seat != name)
            return self._replace(night=night, left=self.left | {name}, own=own, dealer=dealer)
        if name in night:
            raise Unreadable(f"{name} is already at the table.")
        if change.after and change.after not in night:
            raise Unreadable(f"{change.after} has no seat for {name} to follow.")
        check_player_count(len(night) + 1)
        place = night.index(change.after) + 1 if change.after else len(night)
        night = (*night[:place], name, *night[place:])
        return self._replace(night=night, left=self.left - {name}, own=own)


def names_in(line: Line, people: People, beside: tuple[Seat, ...] = ()) -> tuple[Seat, ...]:
    """Those whom a `players` or `dealer` line names. They are not yet brought in."""
    with reading_line(line.number):
        if re.match(r"#[^\s#]", line.comment):
            why = f"{quoted(line.comment.split(',')[0])} starts a comment, so it is nobody's name."
            if re.search(r"(?:^|[,;&]|\band)$", line.value) or "," in line.comment:
                raise Unreadable(f"{why} Leave out the #, or put a space after it.")
            note(f"Line {line.number}: {why}")
        names = people.listed_in(line.value, beside)
        if line.key == DEALER and len(names) != 1:
            raise Unreadable("Name one dealer." if names else "The dealer needs a name.")
        if line.key == DEALER and not (people.whole(names[0]) or names[0] in beside):
            check_only_names(line.value.removesuffix("."))
        return names
