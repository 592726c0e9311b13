"""Sigils, event by event: whose turn it is, which tiles are held, and who paid when."""

from collections import Counter, deque
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from random import Random

from tavern_cli.core.clock import Clock
from tavern_cli.core.money.ledger import Accounts, added
from tavern_cli.core.prose import coins, listed, spaced
from tavern_cli.core.reading.numbers import read_coins
from tavern_cli.core.reading.seats import Names
from tavern_cli.core.refusals import Illegal, OutOfReach, Source, Unreadable, illegal
from tavern_cli.core.rules.disputes import Gist, attempt
from tavern_cli.core.rules.rulebook import Setting
from tavern_cli.games.sigils import hints, settle
from tavern_cli.games.sigils.ending import end_value, wait_value
from tavern_cli.games.sigils.lines import fitting_lines
from tavern_cli.games.sigils.notation import read_line, read_look
from tavern_cli.games.sigils.odds import Odds, odds
from tavern_cli.games.sigils.rulebook import BOOK
from tavern_cli.games.sigils.rules import (
    PLACES,
    Line,
    Tile,
    Variant,
    is_legal_line,
    tile_violations,
)
from tavern_cli.games.sigils.seal import fits, read_key, read_seal
from tavern_cli.games.sigils.settle import ANTE, DOUBLE_ANTE, Settlement, Showdown, antes_due
from tavern_cli.games.sigils.sightings import Sightings
from tavern_cli.night.format.events import Verb, Verbs, nothing_more, read_antes
from tavern_cli.night.format.headers import DEALER, PLAYERS, Carried, Headers, Incomplete
from tavern_cli.night.format.lines import read_players
from tavern_cli.night.format.spellings import without_idle_words
from tavern_cli.night.hints import NOTHING, Basis, Hint
from tavern_cli.night.state import (
    Declared,
    GameState,
    Refund,
    Told,
    Turn,
    cannot_say,
    check_ante,
    out_of_turn,
    turn,
)

DEALER_ANTE = Setting("dealer-ante", partial(read_coins, what="The dealer's ante"), ANTE)
DOUBLE_ANTES: Setting[tuple[str, ...]] = Setting("double-ante", read_players, ())
WITHHELD = "nothing"


@dataclass(frozen=True)
class SigilsRefund(Refund):
    """An abandoned game of Sigils. A foul line that was already written still owes two."""

    dealer_foul: bool


@dataclass(frozen=True)
class Prospects:
    """The odds from the tiles seen, which may show a foul, and what ending play is worth.

    `end_value` is `in_view` if it rests on no peek that the viewer has not made.
    """

    odds: Odds | Illegal | None
    end_value: Fraction | None
    wait_value: Fraction
    in_view: bool


class SigilsState(GameState[Variant, Settlement | SigilsRefund, Prospects]):
    """A game of Sigils in progress: the lines laid, the tiles seen, and who paid when.

    It is never played out, because a line may be written down again if it is unchanged.
    """

    book = BOOK
    rules_steer_play = False
    headers = (DEALER, DEALER_ANTE, DOUBLE_ANTES)
    how_to_type = "Type reveal 3, peek 3 or end; and at last lay, with the nine tiles in order."

    def __init__(self, headers: Headers, variant: Variant) -> None:
        super().__init__(headers, variant)
        if not self.players:
            raise illegal("players", "Sigils needs at least one player besides the dealer.")
        self.dealer = headers.get(DEALER)
        owing_two = self.carried.penalised | _named_as_owing(headers)
        self.antes = antes_due(self.players, self.dealer, owing_two, headers.get(DEALER_ANTE))
        self.lines: dict[str, Line] = {}
        self.sightings = Sightings()
        self.paid: list[str] = []
        self.held: dict[str, int] = {}
        self.turns_taken = 0
        self._queue = deque(self.players)  # those still at the table, from whoever is due
        self.ended = False
        self.seal: str | None = None
        self.key: str | None = None
        self._reveals: list[tuple[int, str, int]] = []  # each with its step in the history

    @classmethod
    def check_names(cls, headers: Headers) -> None:
        try:
            _named_as_owing(headers)
        except Unreadable as error:
            line = headers.line_of[DOUBLE_ANTES.name]
            raise Incomplete(error.message, error.code).on_line(line) from None

    @property
    def may_be_abandoned(self) -> bool:
        return not self.ended

    @property
    def due(self) -> str:
        return self._queue[0]

    @property
    def pot(self) -> int:
        return sum(self.antes.values()) + len(self.paid)

    @property
    def _is_unopened(self) -> bool:
        return self.seal is not None and self.key is None

    def check_may_act(self, name: str, verb: str) -> None:
        if name != self.dealer and name not in self.players:
            raise illegal("turn", f"{name} has left, and is out of the game.", Source.RULING)
        if verb in ("seals", "opens"):
            if name != self.dealer:
                why = f"Only the dealer, {self.dealer}, {verb} a line."
                raise illegal("turn", why, Source.RULING)
        elif verb != "lays" and self.ended:
            raise illegal("after-end", f"{name} {verb}, but play has already ended.")
        elif verb not in ("lays", "antes") and name != self.due:
            raise out_of_turn(name, self.due)

    def _ante(self, name: str, written: int | None) -> None:
        check_ante(name, written, self.antes[name])
        self.tell(f"{name} antes {coins(self.antes[name])}.", minor=True)

    def _end(self, name: str, _: None) -> None:
        self.paid.append(name)
        self.ended = True
        self.tell(f"{name} pays a coin to end play.")

    def _reveal(self, name: str, look: tuple[int, Tile | None]) -> None:
        place = self._look(name, *look)
        self.sightings.reveal(place)
        self._reveals.append((len(self.history), name, place))
        self.tell(self._reveal_in_words(name, place))

    def _peek(self, name: str, look: tuple[int, Tile | None]) -> None:
        place = self._look(name, *look)
        self.sightings.peek(name, place)
        self.paid.append(name)
        self.held[name] = place
        self.tell(f"{name} pays a coin to peek at place {place}.")

    def _look(self, name: str, place: int, tile: Tile | None) -> int:
        """Take a turn to look at a place, and return it."""
        for holder, held in self.held.items():
            if held == place and holder != name:
                holds = "holds that tile until their next turn"
                raise illegal("tile-held", f"{holder} peeked at place {place}, and {holds}.")
        if tile:
            self.sightings.note_tiles({place: tile}, self.line)
        self.held.pop(name, None)
        self.turns_taken += 1
        self._queue.rotate(-1)
        return place

    def _reveal_in_words(self, name: str, place: int) -> str:
        tile = self.sightings.tile_at(place)
        return f"{name} reveals place {place}{f': {tile.title()}' if tile else ''}."

    def _lay(self, name: str, line: Line) -> None:
        if self.ended and self.lines.get(name, line) != line:
            raise illegal("after-end", f"{name}'s line has changed after play ended.")
        if not self.ended and name == self.dealer and name in self.lines:
            raise illegal("phase", f"{name} is the dealer, and lays a line only once.")
        for violation in tile_violations(line, f"{name}'s line"):
            raise Illegal(violation.in_secret(f"{name}'s line does not use each tile once."))
        if name == self.dealer:
            self.sightings.note_line(line, self.line)
            for step, revealer, place in self._reveals:  # only now may the record know the tile
                self.history[step] = Told(self._reveal_in_words(revealer, place), minor=False)
            self._reveals.clear()
        self.lines[name] = line
        self.tell(f"{name}'s line is written down.", minor=True)

    def _seal(self, _: str, seal: str) -> None:
        if self.seal or self.turns_taken or self.ended:
            raise illegal("phase", "The dealer seals once, before the first turn.", Source.RULING)
        self.seal = seal
        self.tell(f"{self.dealer} seals the line as {seal}.")

    def _open(self, _: str, key: str) -> None:
        if not self.seal or not self.ended:
            why = "A line is opened once play has ended." if self.seal else "No line was sealed."
            raise illegal("phase", why, Source.RULING)
        line = self.lines.get(self.dealer)
        if self.key is not None and (line is None or fits(line, self.seal, self.key)):
            raise illegal("after-end", "The seal has already been opened.", Source.RULING)
        self.key = key
        self.tell(f"{self.dealer} {'will not give' if key == WITHHELD else 'gives'} the key.")

    verbs = Verbs(
        antes=Verb(read_antes, _ante, "N"),
        seals=Verb(read_seal, _seal, "SEAL", as_told=("seals the line as",), secret=True),
        lays=Verb(read_line, _lay, "LINE", as_told=("writes down",), secret=True),
        reveals=Verb(read_look, _reveal, "PLACE [TILE]", also=("flips",)),
        peeks=Verb(read_look, _peek, "PLACE [TILE]", as_told=("pays a coin to peek",), secret=True),
        ends=Verb(
            nothing_more, _end, as_told=("ends play", "ends the game", "pays a coin to end play")
        ),
        opens=Verb(
            read_key, _open, "KEY", as_told=(f"will not give the key={WITHHELD}",), as_typed=True
        ),
    )

    def leave(self, name: str) -> None:
        if name == self.dealer or self.players == (name,):
            super().leave(name)
        elif name in self.players:
            self.players = tuple(player for player in self.players if player != name)
            self._queue.remove(name)
            self.held.pop(name, None)
            self.lines.pop(name, None)
            self.tell(f"{name} leaves the game.")

    def won_by(self, winners: tuple[str, ...]) -> Declared:
        line, laid = self.lines.get(self.dealer), {self.lines.get(name) for name in winners}
        if not {*winners} <= {*self.players}:
            raise cannot_say("Here a win means matching the line, as only a player still in can.")
        if len({line, *laid} - {None}) > 1:
            raise cannot_say("Here a win means matching the line, and the lines laid differ.")
        paid = added(self.antes, Counter(self.paid))
        gets = settle.among_matches(winners, self.players, self.paid, self.pot, self.variant)
        accounts = Accounts(paid, dict.fromkeys(paid, 0) | gets)
        fields = {"pot": self.pot, "exact_match": True}
        return Declared(
            winners, accounts, self.carried_past_a_claim(), "matched the dealer's line", fields
        )

    def carried_past_a_claim(self) -> Carried:
        owing, line = super().carried_past_a_claim().penalised, self.lines.get(self.dealer)
        is_foul = line is not None and not is_legal_line(line, self.variant.moon)
        return Carried(penalised=owing | {self.dealer} if is_foul else owing)

    def winners(self, settlement: Settlement | SigilsRefund) -> tuple[str, ...]:
        return () if isinstance(settlement, Refund) else settlement.winners

    def turns(self) -> list[Turn]:
        unlaid = [name for name in (self.dealer, *self.players) if name not in self.lines]
        turns = [turn(name, "lays", "write down a line") for name in unlaid]
        if self.ended:
            return (
                [*turns, turn(self.dealer, "opens", "open the seal")]
                if self._is_unopened
                else turns
            )
        held = sorted(place for name, place in self.held.items() if name != self.due)
        but = f" (not place {listed(held, 'or')})" if held else ""
        doing = f"reveal a tile for free or peek at one for a coin{but}, or end play for a coin"
        return [turn(self.due, "reveals peeks ends", doing), *turns]

    def also_possible(self) -> list[tuple[str, str]]:
        if self.turns_taken or self.ended:
            return []
        seals = [] if self.seal else [(self.dealer, "seals")]
        return [*seals, *((name, "antes") for name in self.antes)]

    def hint(self, name: str, clock: Clock) -> Hint:
        sightings, moon = self.sightings, self.variant.moon
        if name not in self.players:
            is_laid = name in self.lines or name != self.dealer
            return NOTHING if is_laid else Hint({}, reason="`tavern sigils deal` draws a fair line")
        seen, left_out = sightings.written_for(name), sightings.left_out(name)
        if self.ended:
            hint = NOTHING if name in self.lines else hints.lay(seen, moon)
        elif name == self.due:
            held = {place for holder, place in self.held.items() if holder != name}
            hint = hints.take_turn(seen, self.lines.get(name), held | left_out, moon, clock)
        else:
            return NOTHING
        has_peeked = sightings.places_seen(name) != sightings.places_seen(None)
        basis = Basis.ESTIMATE if left_out else hint.basis
        return hint._replace(basis=basis, is_secret=hint.is_secret or has_peeked)

    def bot_hint(self, name: str, bots: Collection[str], clock: Clock) -> Hint:
        """Without the dealer's line, a bot would look at tiles and learn nothing."""
        return self.hint(name, clock) if self.dealer in self.lines or self.ended else NOTHING

    def deal(self, names: Collection[str], rng: Random) -> list[str]:
        if self.dealer not in names or self.dealer in self.lines or self.seal:
            return []
        named = tuple(map(self.sightings.tile_at, PLACES))
        return [f"{self.dealer} lays {spaced(rng.choice(fitting_lines(named, self.variant.moon)))}"]

    def is_left_to_chance(self, verb: str, rest: str) -> bool:
        return (
            verb in ("reveals", "peeks")
            and self.dealer in self.lines
            and _place_alone(rest) is not None
        )

    def by_chance(self, name: str, verb: str, rest: str, rng: Random) -> str:
        place = _place_alone(rest) or 0
        return f"{place} {self.sightings.tile_at(place)}"

    def private(self, name: str) -> str:
        if name == self.dealer and name in self.lines:
            return f"Your line is {spaced(self.lines[name])}."
        peeked = sorted(self.sightings.places_seen(name) - self.sightings.places_seen(None))
        seen = [
            f"{tile.title()} in place {p}" for p in peeked if (tile := self.sightings.tile_at(p))
        ]
        return f"Only you have seen {listed(seen)}." if seen else ""

    def in_view(self) -> str:
        tiles = enumerate(self.sightings.written_for(None), 1)
        line = ", ".join(f"{place} {tile.title() if tile else '?'}" for place, tile in tiles)
        return f"The line: {line}. The pot holds {coins(self.pot)}."

    def turned_over(self) -> list[str]:
        return [f"{name} laid {spaced(line)}." for name, line in self.lines.items()]

    def settlement(self) -> Settlement | SigilsRefund | None:
        dealer_line = self.lines.get(self.dealer)
        if self.abandoned:
            return SigilsRefund(
                dealer_line is not None and not is_legal_line(dealer_line, self.variant.moon)
            )
        if (
            dealer_line is None
            or not self.ended
            or len(self.lines) <= len(self.players)
            or self._is_unopened
        ):
            return None
        lines = {name: self.lines[name] for name in self.players}
        sealed = fits(dealer_line, self.seal, self.key)
        return settle.settle(
            Showdown(self.dealer, dealer_line, lines, self.antes, self.paid, sealed), self.variant
        )

    def accounts(self, settlement: Settlement | SigilsRefund) -> Accounts:
        paid = added(self.antes, Counter(self.paid))
        gets = paid if isinstance(settlement, Refund) else settlement.payouts
        return Accounts(paid, dict.fromkeys(paid, 0) | gets)

    def carries(self, settlement: Settlement | SigilsRefund) -> Carried:
        owing = set(self.carried.penalised)
        if self.abandoned:
            owing |= {name for name, ante in self.antes.items() if ante == DOUBLE_ANTE}
        else:
            owing -= self.antes.keys()
        if settlement.dealer_foul:
            owing.add(self.dealer)
        return Carried(penalised=frozenset(owing))

    def outcome(self, settlement: Settlement | SigilsRefund) -> Gist:
        if isinstance(settlement, Refund):
            foul = settlement.dealer_foul
            return Gist(foul, f"the dealer's line is {'a foul' if foul else 'legal'}")
        return settle.gist(settlement)

    def odds(self, viewer: str | None, clock: Clock) -> Prospects | None:
        if self.ended:
            return None
        own = self.lines.get(self.dealer) if viewer == self.dealer else None
        seen = own or self.sightings.known_to(viewer)
        chances = attempt(partial(odds, seen), self.variant.moon) if seen else None
        in_view = self.sightings.places_seen(self.due) <= self.sightings.places_seen(viewer)
        waiting = wait_value(len(self.players), self.pot, self.variant)
        return Prospects(chances, self._end_value(clock), waiting, in_view or viewer == self.dealer)

    def _end_value(self, clock: Clock) -> Fraction | None:
        """What ending is worth to whoever is to act, who knows only where the others looked."""
        if (seen := self.sightings.known_to(self.due)) is None:
            return None
        looked = (self.sightings.places_seen(name) for name in self.players if name != self.due)
        others = [frozenset(place - 1 for place in places) for places in looked]
        with suppress(Illegal, OutOfReach):
            return end_value(seen, None, others, self.pot, self.variant, clock)
        return None


def _place_alone(rest: str) -> int | None:
    """The place of a look that names no tile."""
    for text in without_idle_words(rest):
        with suppress(Unreadable):
            place, tile = read_look(text)
            return None if tile else place
    return None


def _named_as_owing(headers: Headers) -> set[str]:
    if not (named := headers.get(DOUBLE_ANTES)):
        return set()
    return set(map(Names(headers.get(PLAYERS), also=headers.get(DEALER)).find, named))
