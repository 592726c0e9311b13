"""Sigils, event by event: whose turn it is, which tiles are held, and who paid when."""

from tavern_cli.core.clock import Clock
from tavern_cli.core.prose import listed
from tavern_cli.core.reading.events import Event, nothing_more
from tavern_cli.core.referee.disputes import Outcome, attempt
from tavern_cli.core.referee.headers import DEALER, Headers
from tavern_cli.core.referee.refusals import Illegal, forbid, illegal
from tavern_cli.core.referee.replay import Replay, Turn, out_of_turn, turn
from tavern_cli.core.referee.rulebook import Setting
from tavern_cli.games.sigils import settle
from tavern_cli.games.sigils.notation import Pattern, read_dealer_ante, read_line, read_place
from tavern_cli.games.sigils.odds import Odds, odds
from tavern_cli.games.sigils.rules import PLACES, Line, Variant, tile_violations
from tavern_cli.games.sigils.settle import Settlement, Showdown, antes_due

DEALER_ANTE = Setting("dealer-ante", read_dealer_ante, 1)


class SigilsReplay(Replay[Settlement]):
    headers = (DEALER, DEALER_ANTE)
    readers = {"lays": read_line, "reveals": read_place, "peeks": read_place, "ends": nothing_more}

    def __init__(self, headers: Headers, variant: Variant) -> None:
        super().__init__(headers, variant)
        self.variant = variant
        if not self.players:
            raise illegal("players", "Sigils needs at least one player besides the dealer.")
        self.dealer = headers.get(DEALER)
        self.dealer_ante = headers.get(DEALER_ANTE)
        self.lines: dict[str, Line] = {}
        self.paid: list[str] = []
        self.held: dict[str, int] = {}
        self.revealed: set[int] = set()
        self.turns_taken = 0
        self.ended = False

    @property
    def over(self) -> bool:
        return False  # a line may be written down again for ever, if it is unchanged

    @property
    def due(self) -> str:
        return self.players[self.turns_taken % len(self.players)]

    @property
    def pot(self) -> int:
        return self.dealer_ante + len(self.players) + len(self.paid)

    @property
    def public(self) -> Pattern | None:
        """The tiles that everyone has seen, unless the record does not say which they were."""
        if self.dealer not in self.lines:
            return None if self.revealed else (None,) * len(PLACES)
        tiles = enumerate(self.lines[self.dealer], 1)
        return tuple(tile if place in self.revealed else None for place, tile in tiles)

    def apply(self, event: Event) -> None:
        name, place = event.name, event.detail
        if event.verb == "lays":
            return self._lay(name, event.detail)
        if self.ended:
            raise illegal("after-end", f"{name} {event.verb}, but play has already ended.")
        if name != self.due:
            raise out_of_turn(name, self.due)
        for holder, held in self.held.items():
            if held == place and holder != name:
                why = (
                    f"{holder} peeked at place {place}, and holds that tile until their next turn."
                )
                raise illegal("tile-held", why)
        self.held.pop(name, None)
        self.turns_taken += 1
        if event.verb == "reveals":
            self.revealed.add(place)
            return self.tell(f"{name} reveals place {place}.")
        self.paid.append(name)
        if event.verb == "peeks":
            self.held[name] = place
            return self.tell(f"{name} pays a coin to peek at place {place}.")
        self.ended = True
        return self.tell(f"{name} pays a coin to end play.")

    def _lay(self, name: str, line: Line) -> None:
        if self.ended and self.lines.get(name, line) != line:
            raise illegal("after-end", f"{name}'s line has changed after play ended.")
        if not self.ended and name == self.dealer and name in self.lines:
            raise illegal("phase", f"{name} is the dealer, and lays a line only once.")
        forbid(tile_violations(line, f"{name}'s line"))
        self.lines[name] = line

    def turns(self) -> list[Turn]:
        unlaid = [name for name in (self.dealer, *self.players) if name not in self.lines]
        lays = [turn(name, "lays", "write down their line") for name in unlaid]
        if self.ended:
            return lays
        held = sorted(place for name, place in self.held.items() if name != self.due)
        but = f" (not place {listed(held, 'or')})" if held else ""
        doing = f"reveal a tile or peek at one{but}, or end play"
        return [turn(self.due, "reveals peeks ends", doing), *lays]

    def settlement(self) -> Settlement | None:
        if not self.ended or len(self.lines) <= len(self.players):
            return None
        lines = {name: self.lines[name] for name in self.players}
        table = Showdown(
            self.dealer,
            self.lines[self.dealer],
            lines,
            antes_due(self.players, self.dealer, self.dealer_ante, ()),
            self.paid,
        )
        return settle.settle(table, self.variant)

    def outcome(self, settlement: Settlement) -> Outcome:
        return settle.outcome(settlement)

    def odds(self, clock: Clock) -> Odds | Illegal | None:
        """From the tiles that all have seen. They may show that the line is a foul."""
        if self.ended or (seen := self.public) is None:
            return None
        return attempt(lambda moon: odds(seen, moon), self.variant.moon)
