"""Random nights of notes, with a plain ledger beside them, spoiled as people spoil them."""

import random
from collections import Counter

import pytest

from tavern_cli import run

NAMES = ["Ann Lee", "Old Tom", "Zoë", "Cat", "Dev"]


class Night:
    """Notes and, worked out by hand beside them, what each is owed."""

    def __init__(self, rng):
        self.rng, self.seated, self.ante = rng, NAMES[:3], None
        self.lines, self.net, self.open = (
            [f"players: {', '.join(self.seated)}"],
            Counter(),
            Counter(),
        )
        self.effects = {}
        for _ in range(12):
            rng.choice([self.game, self.game, self.debt, self.payment, self.change_seats])()
        self.game()

    def write(self, line, **coins):
        self.lines.append(line)
        self.effects[line] = coins
        self.net.update(coins)

    def game(self):
        repeats = self.ante is not None and self.rng.random() < 0.5
        self.write("again" if repeats else "game: threes")
        if not repeats:
            self.ante = self.rng.randint(1, 5)
            self.write(f"ante: {self.ante}")
        winner = self.rng.choice(self.seated)
        coins = dict.fromkeys(self.seated, -self.ante) | {
            winner: self.ante * (len(self.seated) - 1)
        }
        self.write(f"{winner} wins", **coins)

    def debt(self):
        (debtor, creditor), coins = self.rng.sample(self.seated, 2), self.rng.randint(1, 9)
        self.open[debtor, creditor] += coins
        self.write(f"{debtor} owes {creditor} {coins} for ale", **{debtor: -coins, creditor: coins})

    def payment(self):
        for (debtor, creditor), coins in (+self.open).most_common(1):
            self.open[debtor, creditor] = 0
            self.write(f"{debtor} pays {creditor} {coins}", **{debtor: coins, creditor: -coins})

    def change_seats(self):
        name = self.rng.choice(NAMES)
        if name not in self.seated:
            self.seated = [*self.seated, name]
            self.write(f"{name} joins")
        elif len(self.seated) > 2:
            self.seated = [each for each in self.seated if each != name]
            self.write(f"{name} leaves")

    def place_of(self, *words):
        found = [at for at, line in enumerate(self.lines) if any(word in line for word in words)]
        return self.rng.choice(found) if found else None


def second_debt(night):
    if (at := night.place_of(" owes ")) is not None:
        more = night.rng.choice([", {}", "; {}", " and {}", ". {}", " - {}", " {}", " ({})"])
        night.net.update(night.effects[night.lines[at]])
        night.lines[at] += more.format(night.lines[at])
    return at


def line_twice(night):
    """A second result means a second game. A second `joins` or header means nothing more."""
    at = night.place_of(" wins", " joins", " leaves", "ante:", "again")
    night.net.update(night.effects[night.lines[at]] if " wins" in night.lines[at] else {})
    night.lines.insert(at, night.lines[at])
    return at + 1


def header_above_its_game(night):
    at = night.place_of("ante:")
    night.lines[at - 1 : at + 1] = night.lines[at], night.lines[at - 1]
    return at - 1


def short_or_decorated_name(night):
    at, rng = night.place_of(" wins", " owes ", " pays ", " joins", " leaves"), night.rng
    line = night.lines[at]
    for name in (name for name in NAMES if any(name in above for above in night.lines[:at])):
        line = line.replace(name, rng.choice([*name.split(), name.upper(), f"@{name}"]))
    lead = rng.choice(["", "then ", "- ", "[9:04 PM] ", "21:04 ", "Later, ", "now "])
    night.lines[at] = lead + line + rng.choice(["", "."])
    return


def file_split_in_two(night):
    at = night.place_of("game: ", "again")
    night.lines[at] = f"\f{night.lines[at]}"
    return


@pytest.mark.parametrize(
    "spoil",
    [second_debt, line_twice, header_above_its_game, short_or_decorated_name, file_split_in_two],
)
def test_a_spoiled_night_gives_the_meant_coins_or_is_refused_at_that_line(spoil, tmp_path):
    for seed in range(60):
        night = Night(random.Random(seed))
        at, paths = spoil(night), []
        for number, text in enumerate("\n".join(night.lines).split("\f")):
            paths.append(tmp_path / str(number))
            paths[-1].write_text(text, "utf-8")
        answer = run(["replay", *map(str, paths), "--brief"], files=True).data
        if "net" in answer and answer["valid"]:
            moved = {name: coins for name, coins in answer["net"].items() if coins}
            assert moved == {name: coins for name, coins in night.net.items() if coins}, night.lines
        else:
            assert at is not None, (answer["summary"], night.lines)
            assert (answer.get("error") or answer["violations"][0])["line"] == at + 1, night.lines
