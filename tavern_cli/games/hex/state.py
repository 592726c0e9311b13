"""Hex, event by event."""

from collections.abc import Hashable

from tavern_cli.core.clock import Clock
from tavern_cli.core.rules.grounds import Grounds
from tavern_cli.core.rules.sides import BLACK, WHITE, Colour, Proof, opponent
from tavern_cli.games.hex import notation, rules
from tavern_cli.games.hex.board import Board
from tavern_cli.games.hex.rulebook import BLACK_JOINS, BOOK, FIRST, SIZE
from tavern_cli.games.hex.rules import Act, Action, Move, Setup, Variant
from tavern_cli.games.hex.settle import adjudicate
from tavern_cli.night.board_games import POT, STAKE, BoardState
from tavern_cli.night.format.events import Event, Verb, Verbs, nothing_more
from tavern_cli.night.format.headers import Headers
from tavern_cli.night.hints import NOTHING, Hint
from tavern_cli.night.state import Turn, turn


def _read_play(text: str) -> Action:
    acts = (Act.SWAP, Act.PASS)
    return Act(text.lower()) if text.lower() in acts else notation.read_cell(text, acts)


def setup_of(headers: Headers) -> Setup:
    return Setup(Board(*headers.get(SIZE), headers.get(BLACK_JOINS)), headers.get(FIRST))


class HexState(BoardState[Variant]):
    """A game of Hex in progress."""

    book = BOOK
    headers = (SIZE, POT, STAKE, FIRST, BLACK_JOINS)
    usual_headers = ("size: 7",)
    how_to_type = "You have the b stones. Type a cell, such as d4."

    def __init__(self, headers: Headers, variant: Variant) -> None:
        first = headers.get(FIRST)
        super().__init__(headers, variant, (first, opponent(first)))
        self.position = rules.start(setup_of(headers))
        self._conceded = False

    @property
    def winner(self) -> Colour | None:
        return self.position.winner

    @property
    def end_grounds(self) -> Grounds:
        return self.position.end_grounds

    @property
    def turn(self) -> Colour:
        return self.position.turn

    @property
    def standing(self) -> Hashable:
        at = self.position
        return at.board, at.stones[BLACK], at.stones[WHITE], at.turn, at.moves_made

    def apply(self, event: Event) -> None:
        """The loser may still give up once the sides are joined, which changes nothing."""
        loser = self.position.path and self.player_of[self.position.turn]
        if event.verb == "resigns" and loser and event.name in ("", loser) and not self._conceded:
            self._conceded = True
            self.tell(f"{loser} resigns.")
        else:
            super().apply(event)

    def prove(self, clock: Clock) -> Proof:
        return adjudicate(self.position, self.variant, clock)

    def hint(self, name: str, clock: Clock) -> Hint:
        from tavern_cli.games.hex.hints import hint  # this brings in numpy

        is_due = self.side_of[name] == self.turn
        return hint(self.position, self.variant, clock) if is_due else NOTHING

    def _play(self, name: str, action: Action) -> None:
        self._move(name, action, f"plays {action}")

    def _swap(self, name: str, _: None) -> None:
        self._move(name, Act.SWAP, "swaps")

    def _pass(self, name: str, _: None) -> None:
        self._move(name, Act.PASS, "passes")

    def _resign(self, name: str, _: None) -> None:
        self._move(name, Act.RESIGN, "resigns")

    def _move(self, name: str, action: Action, doing: str) -> None:
        if action is not Act.RESIGN:
            self.check_turn(name)
        self.position = rules.play(self.position, Move(action, self.side_of[name]), self.variant)
        self.tell(f"{name} {doing}.")

    verbs = Verbs(
        plays=Verb(_read_play, _play, "CELL", also=("places", "moves", "=")),
        swaps=Verb(nothing_more, _swap),
        passes=Verb(nothing_more, _pass),
        resigns=Verb(nothing_more, _resign),
    )

    def turns(self) -> list[Turn]:
        name = self.player_of[self.position.turn]
        if rules.may_swap(self.position, self.variant):
            return [turn(name, "plays swaps resigns", "play on any empty cell, swap or resign")]
        return [turn(name, "plays resigns", "play on any empty cell, or resign")]
