"""Entries: the typed things that a night is made of. Each has the line that it was read from."""

from collections.abc import Mapping, Sequence
from dataclasses import field

from tavern_cli.core.actions import Frozen
from tavern_cli.core.game import Seat, Seats
from .kinds import AnyKind, Headers, Incomplete
from .lines import Line
from .verbs import Aside


class Entry(Frozen):
    """One thing that a record says. `unit` is that of any amounts in it."""

    line: Line = field(compare=False)
    unit: str = field(default="", kw_only=True)


class NewFile(Entry):
    """The start of a file, which is one night of a campaign."""

    name: str


class Begin(Entry):
    """The start of a game, with all its headers, wherever they stood.

    If it `may_wait`, headers that will not do yet are no fault; if it `may_wait_for_players`, too
    few or too many are none. `needs` says which header it lacks.
    `from_the_house` are the lines that would make it the same without any house file.
    """

    kind: AnyKind
    seats: Seats
    headers: Headers
    date: str
    is_only_a_result: bool
    may_wait: bool
    may_wait_for_players: bool
    needs: Incomplete | None
    from_the_house: Sequence[str]


class Move(Entry):
    """An action in the game. Without a `seat`, it is by whoever alone could do it."""

    seat: Seat
    action: object
    aside: tuple[Aside, str] | None = field(default=None, compare=False)


class Claim(Entry):
    """How a game ended, by the table's word: its `winners`, or else each person's `net`."""

    winners: tuple[Seat, ...] = ()
    net: Mapping[Seat, int] | None = None


class Abandoned(Entry):
    """The whole table has agreed to stop."""


class Debt(Entry):
    """`debtor` owes `creditor` more or, if the `verb` is `pays`, has handed coins over."""

    verb: str
    debtor: Seat
    creditor: Seat
    coins: int
    remark: str = ""


class Settled(Entry):
    """Everybody has squared up: for every file so far, or only for `tonight`."""

    tonight: bool = False


class Joins(Entry):
    """Somebody takes a seat: the last, or the one `after` another's."""

    name: Seat
    after: Seat = ""


class Leaves(Entry):
    """Somebody gives up their seat."""

    name: Seat


Play = Move | Claim | Abandoned
"""The events of a game, after the first of which it has begun."""
