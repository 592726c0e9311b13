"""Plays whole games at a `Table`, each seat by its hints or by a rule, and throws the dice."""

from tavern_cli import Table
from tavern_cli.games.sigils.lines import deal
from tavern_cli.games.sigils.rules import MoonRule
from tests.random_games import DECK


class Match:
    """One game. A rule is given the state, its seat and the luck, and returns what it does."""

    def __init__(self, headers, luck, seconds=None):
        self.table, self.luck = Table(headers.replace("; ", "\n"), time_limit=seconds), luck
        self._deck = luck.sample(DECK, 54)
        game, kind = self.game, self.game.book.name
        if kind == "sigils":
            self.write(game.dealer, f"lays {' '.join(deal(MoonRule.FAR_END, luck.random()))}")
        if kind == "queens-ascent" and not game.jokers:
            self._deck = [card for card in self._deck if card != "Jk"]
        for name in game.everyone if kind in ("queens-ascent", "captain") else ():
            crew = len(game.players) + 1 if name not in game.players else 3
            self.write(name, f"holds {self._cards(crew if kind == 'captain' else 7)}")

    @property
    def game(self):
        return self.table._referee.record.game

    def _cards(self, number):
        return " ".join(self._deck.pop() for _ in range(number))

    def write(self, name, move):
        game = self.game
        if move == "rolls":
            sides, dice = (6, game.left(name)) if game.book.name == "threes" else (12, 3)
            move += "".join(f" {self.luck.randint(1, sides)}" for _ in range(dice))
        if move == "draws":
            move += f" {self._cards(game.to_draw[name])}"
        if move in ("shows Jk", "plays Jk"):
            self._deck = [card for card in self._deck if card != "Jk"]
            move += f":{self._cards(1)}"
        self.answer = self.table.feed(f"{name} {move}")
        assert self.answer.exit == 0, f"{self.table.text}{name} {move}\n{self.answer.summary}"

    def hinted(self, name):
        options = self.table.hint(name).data["hint"]["options"]
        assert not options or abs(sum(option["chance"] for option in options) - 1) < 1e-9
        weights = [option["chance"] for option in options]
        return options and self.luck.choices(options, weights)[0]["line"][len(name) + 1 :]

    def step(self, rules):
        """The first who has something to do does it. Says whether anybody had."""
        game = self.game
        turns = [] if game.over else game.turns()
        if game.book.name == "threes":  # all have their say before the next round
            turns.sort(key=lambda turn: "rolls" in turn.verbs or turn.name in game.betting.checked)
        for name in [turn.name for turn in turns] + [*game.players] * bool(turns):
            move = name in rules and rules[name](game, name, self.luck)
            if move := move or self.hinted(name):
                self.write(name, move)
                return True
        if turns and "leads" in turns[0].verbs:
            self.write(turns[0].name, "leads")
        return bool(turns) and "leads" in turns[0].verbs

    def play(self, rules, most=150):
        """The last answer. Where a rule returns nothing, its seat follows the hint."""
        while most and self.step(rules):
            most -= 1
        return self.answer.data
