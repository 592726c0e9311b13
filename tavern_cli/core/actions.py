"""The actions and facts that games share, and the refusals that any action may get."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar, dataclass_transform

from .prose import coins, who, whom, whose
from .refusals import Illegal, Source, illegal

A = TypeVar("A")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Frozen:
    """The base of every action, fact and view, which makes it a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        dataclass(frozen=True)(cls)


class Leave(Frozen):
    """The action of leaving the table, which any game may be given."""


class Ante(Frozen):
    """An action that only confirms the ante due."""

    coins: int | None = None

    def check(self, seat: str, due: int) -> None:
        if self.coins not in (None, due):
            why = f"{whose(seat)} ante is {coins(due)}, not {self.coins:,}."
            raise illegal("ante", why, Source.RULING)


class Addressed(Frozen):
    """An action that names another seat."""

    whom: str


class Did(Frozen, Generic[A]):
    """The fact of an action that all could see. No fact holds a secret."""

    seat: str
    action: A


class DidUnseen(Frozen):
    """The fact of an action of which the others know only the kind."""

    seat: str
    kind: type


def after_the_end(seat: str, source: Source = Source.RULING) -> Illegal:
    return illegal("after-end", f"{who(seat, 'acts')}, but the game is already over.", source)


def out_of_turn(seat: str, due: str, source: Source = Source.SHEET) -> Illegal:
    return illegal("turn", f"It is the turn of {due}, not of {whom(seat)}.", source)


def left_to_chance(what: str) -> Illegal:
    return illegal("phase", f"At a table that deals, no player chooses {what}.", Source.RULING)
