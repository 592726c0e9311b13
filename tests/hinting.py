"""A bot's hint in one line, with a clock that no machine's speed can change."""

import math

from tavern_cli import Table
from tavern_cli.core.clock import Clock
from tavern_cli.core.refusals import OutOfReach


class Ticks(Clock):
    """A clock that moves on by one second each time it is checked."""

    def __init__(self, seconds=math.inf, whole=None):
        super().__init__()
        self.seconds, self.used, self._whole = seconds, 0, whole

    def check(self, grace=0):
        if self._whole:
            self._whole.check()
        self.used += 1
        if self.used > self.seconds:
            raise OutOfReach("The time is up.", "time")

    def at_most(self, seconds):
        return Ticks(seconds, self)


def in_a_line(hint, notation):
    moves = " or ".join(map(notation.write, hint.options)) or "nothing"
    return f"{moves} ({hint.basis}{', secret' * hint.is_secret}): {hint.reason}"


def hinted(question):
    """The question is `NAME in RECORD`, or `NAME with 40 ticks in RECORD`."""
    who, _, record = question.partition(" in ")
    name, _, ticks = who.removesuffix(" ticks").partition(" with ")
    log = Table(record.replace("; ", "\n"))._referee.record.log
    hint = log.kind.bot(log.game.view(name), Ticks(int(ticks) if ticks else math.inf))
    return in_a_line(hint, log.kind.notation)
