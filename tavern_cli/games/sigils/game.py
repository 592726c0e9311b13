"""A game of Sigils: whose turn it is, who has seen which tiles, and who paid when."""

from collections import Counter, deque
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import assert_never

from tavern_cli.core.actions import Ante, Did, DidUnseen, Frozen, Leave, left_to_chance, out_of_turn
from tavern_cli.core.game import Carried, Game, Outcome, Seat, Seats, Turn, View, cannot_say
from tavern_cli.core.money.ledger import Accounts, Coins, added
from tavern_cli.core.prose import agreeing, who, whom, whose
from tavern_cli.core.refusals import Illegal, Source, illegal
from tavern_cli.core.rules.disputes import Gist
from . import settle
from .lines import fitting_lines
from .notation import Pattern
from .rules import PLACES, TILES, Line, Tile, Variant, is_legal_line, tile_violations
from .seal import fits
from .settle import DOUBLE_ANTE, Settlement, Showdown, antes_due

WITHHELD = "nothing"


class Lay(Frozen):
    """Laying a line."""

    line: Line


class Look(Frozen):
    """A look at one place, which may say what tile lay there."""

    place: int
    tile: Tile | None = None


class Reveal(Look):
    """A free look, which all share."""


class Peek(Look):
    """A look for a coin, which nobody shares."""


class End(Frozen):
    """Paying a coin to end play."""


class Seal(Frozen):
    """The dealer's seal on the line."""

    seal: str


class Open(Frozen):
    """The dealer's key to the seal, or `WITHHELD`."""

    key: str


Action = Ante | Lay | Reveal | Peek | End | Seal | Open
Fact = Did[Action | Leave] | DidUnseen


class SigilsView(View):
    """The tiles that this seat has seen, and its own `line`. All see where each has `looked`.

    `unnamed` are the places seen whose tile the record leaves out. `lines` has everybody's, once
    all are laid. `paid` is this seat's part of the pot, after the antes.
    """

    variant: Variant
    dealer: Seat
    players: tuple[Seat, ...]
    pot: int
    paid: int
    has_ended: bool
    has_laid: frozenset[Seat]
    revealed: frozenset[int]
    looked: Mapping[Seat, frozenset[int]]
    held: Mapping[Seat, int]
    tiles: Pattern
    unnamed: frozenset[int]
    line: Line | None
    lines: Mapping[Seat, Line]

    @property
    def peeked(self) -> frozenset[int]:
        """The places that only this seat has seen."""
        return self.looked.get(self.seat or "", self.revealed) - self.revealed

    @property
    def others(self) -> list[frozenset[int]]:
        """The places that each other player has seen, from 0."""
        rivals = (seat for seat in self.players if seat != self.seat)
        return [frozenset(place - 1 for place in self.looked[seat]) for seat in rivals]


class SigilsGame(Game[Variant, Action, SigilsView, Settlement]):
    """The lines laid and the tiles seen. A line may always be written again, if it is unchanged."""

    def __init__(
        self, seats: Seats, variant: Variant, dealer_ante: int, owing_two: list[Seat], purses: Coins
    ) -> None:
        super().__init__(seats, variant)
        if not self.players:
            raise illegal("players", "Sigils needs at least one player besides the dealer.")
        self.dealer, self._purses = seats.dealer, purses
        penalised = self.carried.penalised.union(owing_two)
        self.antes = antes_due(self.players, self.dealer, penalised, dealer_ante)
        self.lines: dict[Seat, Line] = {}
        self.paid: list[Seat] = []
        self.has_ended = False
        self._tiles: dict[int, tuple[Tile, str]] = {}  # by place, with what named it
        self._revealed: set[int] = set()
        self._peeked: dict[Seat, set[int]] = {seat: set() for seat in self.players}
        self._held: dict[Seat, int] = {}
        self._queue = deque(self.players)  # those still at the table, from whoever is due
        self._seal: str | None = None
        self._key: str | None = None

    @property
    def pot(self) -> int:
        return sum(self.antes.values()) + len(self.paid)

    @property
    def has_foul(self) -> bool:
        line = self.lines.get(self.dealer)
        return line is not None and not is_legal_line(line, self.variant.moon)

    @property
    def _has_begun(self) -> bool:
        return bool(self._revealed or self.paid)

    @property
    def _is_unopened(self) -> bool:
        return self._seal is not None and self._key is None

    @property
    def _is_all_laid(self) -> bool:
        return self.has_ended and len(self.lines) > len(self.players)

    def staked(self) -> Coins:
        return added(self.antes, Counter(self.paid))

    def _looks_for(self, seat: Seat) -> tuple[type[Reveal | Peek], ...]:
        """A purse's last coin is kept for ending play."""
        is_short = seat in self._purses and self._purses[seat] - self.staked()[seat] < 2
        return (Reveal,) if is_short else (Reveal, Peek)

    def _tile_at(self, place: int) -> Tile | None:
        return self._tiles[place][0] if place in self._tiles else None

    def _play(self, seat: Seat, action: Action) -> Sequence[Fact]:
        self._check_turn(seat, action)
        match action:
            case Ante():
                action.check(seat, self.antes[seat])
                action = Ante(self.antes[seat])
            case Lay(line):
                self._lay(seat, line)
                return [DidUnseen(seat, Lay)]
            case Reveal() | Peek():
                self._look(seat, action)
                action = replace(action, tile=None)
            case End():
                self.paid.append(seat)
                self.has_ended = True
            case Seal(seal):
                if self._seal or self._has_begun:
                    why = "The dealer seals once, before the first turn."
                    raise illegal("phase", why, Source.RULING)
                self._seal = seal
            case Open(key):
                self._open(key)
                return [Did(seat, action) if key == WITHHELD else DidUnseen(seat, Open)]
            case _:
                assert_never(action)
        return [Did(seat, action)]

    def _leave(self, seat: Seat) -> Sequence[object]:
        self._check_turn(seat, Leave())
        if seat == self.dealer or self.players == (seat,):
            return super()._leave(seat)
        self.players = tuple(player for player in self.players if player != seat)
        self._queue.remove(seat)
        self._held.pop(seat, None)
        self.lines.pop(seat, None)
        return [Did(seat, Leave())]

    def _check_turn(self, seat: Seat, action: Action | Leave) -> None:
        if seat != self.dealer and seat not in self.players:
            raise illegal("turn", f"{seat} has left, and is out of the game.", Source.RULING)
        if isinstance(action, Seal | Open) and seat != self.dealer:
            verb = "seals" if isinstance(action, Seal) else "opens"
            raise illegal("turn", f"Only the dealer, {self.dealer}, {verb} a line.", Source.RULING)
        if isinstance(action, Ante | Look | End) and self.has_ended:
            raise illegal("after-end", f"Play has already ended, so {whom(seat)} cannot do that.")
        if isinstance(action, Look | End) and seat != self._queue[0]:
            raise out_of_turn(seat, whom(self._queue[0]))

    def _look(self, seat: Seat, look: Look) -> None:
        if type(look) not in self._looks_for(seat):
            why = f"{whose(seat)} purse has no coin for a peek, besides one to end play."
            raise illegal("bet", why, Source.RULING)
        for holder, place in self._held.items():
            if place == look.place and holder != seat:
                holds = f"{agreeing(holder, 'holds')} that tile until their next turn"
                raise illegal("tile-held", f"{holder} peeked at place {place}, and {holds}.")
        if look.tile:
            self._name_tiles({look.place: look.tile}, f"what {seat} saw in place {look.place}")
        self._held.pop(seat, None)
        self._queue.rotate(-1)
        if isinstance(look, Peek):
            self._peeked[seat].add(look.place)
            self._held[seat] = look.place
            self.paid.append(seat)
        else:
            self._revealed.add(look.place)

    def _name_tiles(self, tiles: Mapping[int, Tile], by: str) -> None:
        """They must agree with all that were named before."""
        for place, tile in tiles.items():
            for earlier_place, (earlier, named_by) in self._tiles.items():
                if (place == earlier_place) != (tile == earlier):
                    why = f"The dealer's tiles here do not agree with {named_by}."
                    raise illegal("changed", why, Source.RULING)
        self._tiles = {place: (tile, by) for place, tile in tiles.items()} | self._tiles

    def _lay(self, seat: Seat, line: Line) -> None:
        if self.has_ended and self.lines.get(seat, line) != line:
            raise illegal("after-end", f"{whose(seat)} line has changed after play ended.")
        if not self.has_ended and seat == self.dealer and seat in self.lines:
            raise illegal("phase", f"{who(seat, 'is')} the dealer, and lays a line only once.")
        for violation in tile_violations(line, f"{whose(seat)} line"):
            raise Illegal(violation.in_secret(f"{whose(seat)} line does not use each tile once."))
        if seat == self.dealer:
            self._name_tiles(dict(enumerate(line, 1)), f"the line that {seat} laid")
        self.lines[seat] = line

    def _open(self, key: str) -> None:
        if not self._seal or not self.has_ended:
            why = "A line is opened once play has ended." if self._seal else "No line was sealed."
            raise illegal("phase", why, Source.RULING)
        line = self.lines.get(self.dealer)
        if self._key is not None and (line is None or fits(line, self._seal, self._key)):
            raise illegal("after-end", "The seal has already been opened.", Source.RULING)
        self._key = key

    def turns(self) -> list[Turn]:
        turns = [Turn(s, (Lay,)) for s in (self.dealer, *self.players) if s not in self.lines]
        if self.has_ended:
            return turns + [Turn(self.dealer, (Open,))] * self._is_unopened
        if not self._has_begun:
            turns += [Turn(self.dealer, (Seal,), is_awaited=False)] * (not self._seal)
            turns += [Turn(seat, (Ante,), is_awaited=False) for seat in self.antes]
        return [Turn(self._queue[0], (*self._looks_for(self._queue[0]), End)), *turns]

    def to_act(self) -> list[Seat]:
        """Where tavern names the tiles, play waits for the dealer's line, or for a seal on it."""
        if self.has_ended:
            return super().to_act()
        has_line = self.dealer in self.lines or self._seal
        is_ready = has_line or self._has_begun or not self.seats.deals
        return [self._queue[0] if is_ready else self.dealer]

    def legal_actions(self, seat: Seat) -> list[Action]:
        actions: list[Action] = []
        if seat != self.dealer and self.to_act() == [seat] and not self.has_ended:
            held = {place for holder, place in self._held.items() if holder != seat}
            places = [place for place in PLACES if place not in held]
            actions = [*(look(p) for look in self._looks_for(seat) for p in places), End()]
        if seat == self.dealer and seat not in self.lines:
            named = {place: tile for place in self._revealed if (tile := self._tile_at(place))}
            spare = (tile for tile in TILES if tile not in named.values())
            actions.append(Lay(tuple(named.get(place) or next(spare) for place in PLACES)))
        elif seat in self.players and not (self.has_ended and seat in self.lines):
            actions.append(Lay(self.lines.get(seat, TILES)))
        if seat == self.dealer and self.has_ended and self._is_unopened:
            actions.append(Open(WITHHELD))
        return actions

    def check_seat(self, seat: Seat, action: Action) -> None:
        if not isinstance(action, Seal):
            super().check_seat(seat, action)
        if isinstance(action, Look) and action.tile and self.dealer in self.lines:
            raise left_to_chance("the tile")  # and a wrong one would be told from the right one

    def deal(self, seats: Collection[Seat], rng: Random) -> list[tuple[Seat, Action]]:
        if self.dealer not in seats or self.dealer in self.lines or self._seal:
            return []
        fitting = fitting_lines(tuple(map(self._tile_at, PLACES)), self.variant.moon)
        return [(self.dealer, Lay(rng.choice(fitting)))]

    def complete(self, seat: Seat, action: Action, rng: Random) -> Action:
        if isinstance(action, Reveal | Peek) and not action.tile and self.dealer in self.lines:
            return replace(action, tile=self._tile_at(action.place))
        return action

    def view(self, seat: Seat | None) -> SigilsView:
        revealed = frozenset(self._revealed)
        looked = {name: revealed | self._peeked[name] for name in self._peeked}
        seen = looked.get(seat or "", revealed)
        return SigilsView(
            seat,
            self._due(seat),
            self.variant,
            self.dealer,
            self.players,
            self.pot,
            self.paid.count(seat or ""),
            self.has_ended,
            frozenset(self.lines),
            revealed,
            looked,
            dict(self._held),
            tiles=tuple(self._tile_at(place) if place in seen else None for place in PLACES),
            unnamed=seen.difference(self._tiles),
            line=self.lines.get(seat or ""),
            lines=dict(self.lines) if self._is_all_laid else {},
        )

    def _settled(
        self, winners: tuple[Seat, ...], gets: Coins | None, owing: frozenset[Seat]
    ) -> Outcome[Settlement]:
        """Without `gets`, all coins go back."""
        paid = self.staked()
        accounts = Accounts(paid, dict.fromkeys(paid, 0) | dict(gets or paid))
        return Outcome(winners, accounts, Carried(penalised=owing))

    def outcome(self) -> Outcome[Settlement] | None:
        if not self._is_all_laid or self._is_unopened:
            return None
        line, lines = self.lines[self.dealer], {seat: self.lines[seat] for seat in self.players}
        sealed = fits(line, self._seal, self._key)
        showdown = Showdown(self.dealer, line, lines, self.antes, [*self.paid], sealed)
        settled = settle.settle(showdown, self.variant)
        owing = super().carried_on().penalised | ({self.dealer} if settled.dealer_foul else set())
        return replace(self._settled(settled.winners, settled.payouts, owing), settlement=settled)

    def if_abandoned(self) -> Outcome[Settlement] | None:
        """Whoever owed two still does, and so does a dealer whose foul line is already written."""
        if self.has_ended:
            return None
        owing = {seat for seat, ante in self.antes.items() if ante == DOUBLE_ANTE}
        return self._settled((), None, self.carried.penalised | self.carried_on().penalised | owing)

    def if_won_by(self, winners: tuple[Seat, ...]) -> Outcome[Settlement]:
        if not {*winners} <= {*self.players}:
            raise cannot_say("Here a win means matching the line, as only a player still in can.")
        if len({self.lines.get(seat) for seat in (self.dealer, *winners)} - {None}) > 1:
            raise cannot_say("Here a win means matching the line, and the lines laid differ.")
        gets = settle.among_matches(winners, self.players, self.paid, self.pot, self.variant)
        return self._settled(winners, gets, self.carried_on().penalised)

    def carried_on(self) -> Carried:
        owing = super().carried_on().penalised
        return Carried(penalised=owing | {self.dealer} if self.has_foul else owing)

    def gist(self, outcome: Outcome[Settlement]) -> Gist:
        if outcome.settlement:
            return settle.gist(outcome.settlement)
        return Gist(self.has_foul, f"the dealer's line is {'a foul' if self.has_foul else 'legal'}")
