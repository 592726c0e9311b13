"""Plays whole games at a `Table` that deals, each seat by its hints or by a rule."""

from tavern_cli import Table


class Match:
    """One game. A rule is given its view, its seat and the rng, and returns what it does."""

    def __init__(self, headers, rng, seconds=None):
        text, self.rng = headers.replace("; ", "\n"), rng
        self.table = Table(text, time_limit=seconds, deal=True, seed=rng.randrange(10**9))
        self.answer = self.table.feed("deal")

    def view(self, name=None):
        return self.table.view(name).data["view"]

    @property
    def everyone(self):
        view = self.view()
        return [*view["players"], *filter(None, [view.get("dealer")])]

    def write(self, name, move):
        self.answer = self.table.act(name, move)
        assert self.answer.exit == 0, f"{self.table.text}{name} {move}\n{self.answer.summary}"

    def hinted(self, name):
        options = self.table.hint(name).data["hint"]["options"]
        assert not options or abs(sum(option["chance"] for option in options) - 1) < 1e-9
        weights = [option["chance"] for option in options]
        return options and self.rng.choices(options, weights)[0]["line"][len(name) + 1 :]

    def step(self, rules):
        """The first who is to act does. A rule gets that seat's view. Says whether anybody was."""
        for name in self.view()["to_act"][:1]:
            move = name in rules and rules[name](self.view(name), name, self.rng)
            self.write(name, move or self.hinted(name) or "passes")
            return True
        return False

    def play(self, rules, most=150):
        """The last answer. Where a rule returns nothing, its seat follows the hint."""
        while most and self.step(rules):
            most -= 1
        return self.answer.data
