"""`GameReport`: what a game supplies, to turn its facts, views and results into words and JSON."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.page import Page
from tavern_cli.core.clock import Clock

if TYPE_CHECKING:  # a question with no record does not wait for these to load
    from tavern_cli.core.game import AnyGame, Outcome, Turn, View
    from tavern_cli.night.kinds import AnyKind
    from .seat import Prompter

G = TypeVar("G", bound="AnyGame")
V = TypeVar("V", bound="View")
F = TypeVar("F")
Fields = Mapping[str, object]


class Told(NamedTuple):
    """One sentence of a game's history. A `minor` one is summed up by a later one.

    One that is `drawn` tells a player nothing that the picture of the game does not.
    """

    sentence: str
    minor: bool = False
    drawn: bool = False


class GameReport(ABC, Generic[G, V, F]):
    """The words for one kind of game. Its types are the game, its view and its facts.

    What is made from a view is as safe to show as that view. What is made from the game is for
    whoever keeps the record, but for its summary, which may be read out.
    """

    kind: "AnyKind"
    usual_players: ClassVar[int] = 2
    usual_headers: ClassVar[tuple[str, ...]] = ("stake: 1",)
    at_risk: ClassVar[int] = 1
    is_a_team: ClassVar[bool] = False
    """For `tavern play`: the smallest table, its headers, the coins that a player needs, and
    whether all play together against the dealer."""

    def prompter(self) -> "Prompter[V]":
        from .seat import Prompter

        return Prompter(self.kind.notation)

    @abstractmethod
    def tell(self, fact: F, view: V) -> Told:
        """`view` is the room's, as the game now stands."""

    @abstractmethod
    def doing(self, turn: "Turn", view: V) -> str:
        """What follows "Ann may"."""

    def turn_fields(self, turn: "Turn", view: V) -> Fields:
        return {}

    @abstractmethod
    def fields(self, view: V) -> Fields:
        """Enough to draw the game without reading any prose."""

    @abstractmethod
    def draw(self, page: Page, view: V) -> None:
        """A picture of all that the view has."""

    def private(self, view: V) -> str:
        """A sentence with what only this seat can see, if there is anything."""
        return ""

    @abstractmethod
    def unfinished(self, game: G, viewer: str | None, clock: Clock | None) -> Answer:
        """Its summary is a clause. With a clock, it has the odds from what the viewer knows."""

    @abstractmethod
    def finished(self, game: G, outcome: "Outcome[Any]", is_abandoned: bool) -> Answer:
        """Its page shows each person's money."""

    @abstractmethod
    def who_won(self, game: G, outcome: "Outcome[Any]") -> str:
        """A clause on a game that was played out, which names no source and no coins."""

    @abstractmethod
    def declared(self, game: G, outcome: "Outcome[Any]") -> tuple[str, Fields]:
        """For `NAME wins`: what it is taken to mean, if not just that, and fields for scripts."""

    def ask_unseen(self, game: G, line: str) -> tuple[Answer, str] | None:
        """For a typed line that has secrets to ask for: what to say, and what to write instead."""
        return None


AnyReport = GameReport[Any, Any, Any]
ReportOf = Callable[[str], AnyReport]
"""Finds a game's report by its name."""
