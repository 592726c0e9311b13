"""Plays whole games at a `Table` that deals, each seat by its hints or by a rule."""

from tavern_cli import Table


class Match:
    """One game. A rule is given the state, its seat and the rng, and returns what it does."""

    def __init__(self, headers, rng, seconds=None):
        text, self.rng = headers.replace("; ", "\n"), rng
        self.table = Table(text, time_limit=seconds, deal=True, seed=rng.randrange(10**9))
        self.answer = self.table.feed("deal")

    @property
    def game(self):
        return self.table._referee.record.game

    def write(self, name, move):
        self.answer = self.table.feed(f"{name} {move}")
        assert self.answer.exit == 0, f"{self.table.text}{name} {move}\n{self.answer.summary}"

    def hinted(self, name):
        options = self.table.hint(name).data["hint"]["options"]
        assert not options or abs(sum(option["chance"] for option in options) - 1) < 1e-9
        weights = [option["chance"] for option in options]
        return options and self.rng.choices(options, weights)[0]["line"][len(name) + 1 :]

    def step(self, rules):
        """The first who has something to do does it. Says whether anybody had."""
        game = self.game
        turns = [] if game.over else game.turns()
        if game.book.name == "threes":  # all have their say before the next round
            turns.sort(key=lambda turn: "rolls" in turn.verbs or turn.name in game.betting.checked)
        for name in [turn.name for turn in turns] + [*game.players] * bool(turns):
            move = name in rules and rules[name](game, name, self.rng)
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
