"""Morris, event by event."""

import re
from collections import Counter
from collections.abc import Collection, Hashable

from tavern_cli.core.clock import Clock
from tavern_cli.core.prose import count, spaced
from tavern_cli.core.reading.words import look_up
from tavern_cli.core.rules.grounds import Grounds
from tavern_cli.core.rules.sides import DRAW, Colour, Draw, Proof, Winner, opponent
from tavern_cli.games.morris import hints
from tavern_cli.games.morris.board import COLOURS
from tavern_cli.games.morris.notation import read_move
from tavern_cli.games.morris.play import REPETITIONS, Concession, Game, Setup
from tavern_cli.games.morris.rulebook import BOOK, doubts_bare_mills
from tavern_cli.games.morris.rules import Move, Variant
from tavern_cli.games.morris.settle import adjudicate
from tavern_cli.games.morris.solver import SECONDS
from tavern_cli.night.board_games import POT, STAKE, BoardState
from tavern_cli.night.format.events import Verb, Verbs, nothing_more
from tavern_cli.night.format.headers import Headers
from tavern_cli.night.hints import NOTHING, Basis, Hint, do
from tavern_cli.night.state import Turn, turn

_MOST_LISTED = 24
_LONGEST = 200  # plies, between bots


def _read_play(text: str) -> Move:
    text = re.sub(r"(?i),? (?:and )?(?:takes?|took|taking) ", "x", text)
    text = re.sub(r"(?i)x(?:nothing|none|no stone)$", "x-", text)
    return read_move(re.sub(r"(?i)^(?:from|on) ", "", re.sub("(?i) to ", "-", text)))


def _read_offer(text: str) -> Draw:
    return look_up(text.lower().removeprefix("a ").removeprefix("the "), {"draw": DRAW}, "on offer")


class MorrisState(BoardState[Variant]):
    """A game of Morris in progress."""

    book = BOOK
    headers = (POT, STAKE)
    seconds = SECONDS
    how_to_type = "You have the w stones. Type d2, or d2-d3; after a mill, d2-d3 takes a1."

    def __init__(self, headers: Headers, variant: Variant) -> None:
        super().__init__(headers, variant, COLOURS)
        self.game = Game(Setup(doubts_bare_mills=doubts_bare_mills(headers.house)), variant)
        self._times_seen: Counter[Hashable] = Counter()

    @property
    def winner(self) -> Winner | None:
        return self.game.winner

    @property
    def end_grounds(self) -> Grounds:
        return self.game.end_grounds

    @property
    def turn(self) -> Colour:
        return self.game.turn

    @property
    def standing(self) -> Hashable:
        return self.game.position, self.game.turn, frozenset(self.game.seen.items())

    def prove(self, clock: Clock) -> Proof:
        return adjudicate(self.game, clock)

    def hint(self, name: str, clock: Clock) -> Hint:
        return hints.hint(self.game, clock) if self.side_of[name] == self.turn else NOTHING

    def bot_hint(self, name: str, bots: Collection[str], clock: Clock) -> Hint:
        """Bots alone could go on for ever, so they agree to a draw."""
        is_going_round = self._times_seen[self.game.position, self.turn] >= REPETITIONS
        if len(bots) == len(self.players) and (is_going_round or len(self.game.played) >= _LONGEST):
            return do("accepts draw", Basis.ESTIMATE, "neither is getting anywhere")
        return self.hint(name, clock)

    def _play(self, name: str, move: Move) -> None:
        self.check_turn(name)
        self.game.play(move)
        self._times_seen[self.game.position, self.turn] += 1
        self.tell(f"{name} plays {self.game.last}.")

    def _resign(self, name: str, _: None) -> None:
        self.game.play(Concession(opponent(self.side_of[name])))
        self.tell(f"{name} resigns.")

    def _accept(self, name: str, draw: Draw) -> None:
        self.game.play(Concession(draw))
        self.tell(f"{name} accepts {draw}.")

    verbs = Verbs(
        plays=Verb(_read_play, _play, "MOVE", also=("places", "moves", "=")),
        resigns=Verb(nothing_more, _resign),
        accepts=Verb(_read_offer, _accept, "draw", as_told=("draw=draw",)),
    )

    def turns(self) -> list[Turn]:
        moves = sorted(map(str, self.game.legal_moves()))
        choice = spaced(moves) if len(moves) <= _MOST_LISTED else count(len(moves), "move")
        doing = f"play one of {choice}; resign; or accept a draw"
        return [turn(self.player_of[self.game.turn], "plays resigns accepts", doing)]
