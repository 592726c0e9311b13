"""The reports on games of King's and Queen's Ascent."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction

from tavern_cli.cli.output.accounts import money_columns
from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.page import Column, Page
from tavern_cli.cli.output.pieces import FACE_DOWN, Piece, Rack, draw_racks
from tavern_cli.cli.reports.supplied import Fields, GameReport, Told
from tavern_cli.core.actions import DidUnseen
from tavern_cli.core.clock import Clock
from tavern_cli.core.game import Outcome, Turn
from tavern_cli.core.money.ratios import percent
from tavern_cli.core.prose import agreeing, coins, count, listed, spaced, who, who_wins, whom
from tavern_cli.core.refusals import Illegal, Unreadable
from tavern_cli.core.rules.rulebook import Grounds, by, ruling
from . import rules
from .bot import whole_game_player
from .game import AscentGame, AscentView, Call, Fact, Hold, Play, Scored, Show
from .odds import Advice, Deck, WholeGame, advise, before_rolling
from .race import race
from .record import KINGS, QUEENS
from .report import odds_answer
from .rules import CARDS, CONTENDER, DICE, MONARCH


class AscentReport(GameReport[AscentGame, AscentView, Fact]):
    """The words for either Ascent."""

    def tell(self, fact: Fact, view: AscentView) -> Told:
        if isinstance(fact, Scored):
            monarch, made = fact.monarch, fact.challenge
            calls = f"{agreeing(monarch, 'calls')} {made.call}"
            plays = f"{whom(fact.contender)} {agreeing(fact.contender, 'plays')}"
            played = f"{plays} {made.played}: a point to {whom(fact.scorer)}"
            return Told(f"{who(monarch, 'shows')} {made.shown} and {calls}; {played}.")
        if isinstance(fact, DidUnseen):
            does = "has a hand" if fact.kind is Hold else f"has picked a {view.kind.noun}"
        else:
            does = self.kind.notation.write(fact.action)
        return Told(f"{who(fact.seat, does)}.", minor=True, drawn=True)

    def doing(self, turn: Turn, view: AscentView) -> str:
        if Play in turn.kinds:
            return f"play a {view.kind.noun} against the {view.shown}"
        show = f"show a {view.kind.noun}, as the Monarch"
        return "call higher or lower" if Call in turn.kinds else show

    def fields(self, view: AscentView) -> Fields:
        cards = {"left": view.left, "seen": [*map(str, view.seen)]} if view.kind is CARDS else {}
        return {
            "scores": view.scores,
            "to": view.terms.target,
            "stake": view.terms.stake,
            "monarch": view.monarch,
            "contenders": view.contenders,
            "shown": view.shown and str(view.shown),
            "has_played": view.has_played,
            "call": view.call,
            "pick": view.pick and str(view.pick),
            "hand": None if view.hand is None else [*map(str, view.hand)],
            **cards,
        }

    def draw(self, page: Page, view: AscentView) -> None:
        scores = ", ".join(f"{seat} {score}" for seat, score in view.scores.items())
        target, stake = view.terms.target, view.terms.stake
        terms = [f"The first to {target} wins."] if target else []
        terms += [f"Each point takes {coins(stake)}."] if stake else []
        page.say(spaced([f"Scores: {scores}.", *terms]), "bold")

        def faces(*pieces: rules.Piece | None) -> list[Piece]:
            ordered = sorted(filter(None, pieces), key=lambda piece: piece.card.rank)
            return [(str(each), "bold cyan" if each.drawn else "bold") for each in ordered]

        shown, pick = faces(view.shown), faces(view.pick) or [FACE_DOWN] * view.has_played
        monarch = f"{view.monarch}, Monarch" if shown else ""
        racks = [Rack(monarch, [(face, "bold yellow") for face, _ in shown], view.call or "")]
        racks.append(Rack(f"{listed(view.contenders, 'or')}, Contender" if pick else "", pick))
        hand, down = list(view.hand or ()), view.shown if view.seat == view.monarch else view.pick
        if down and down in hand and view.kind is DICE:  # a card has already left it
            hand.remove(down)
        draw_racks(page, [*racks, Rack("Your hand", faces(*hand))])
        if view.contenders and not (shown or target in view.scores.values()):
            against = listed(map(whom, view.contenders), "or")
            page.say(f"{who(view.monarch, 'is')} the Monarch, against {against}.")
        if view.seen:
            page.say(f"Gone: {spaced(face for face, _ in faces(*view.seen))}.")

    def private(self, view: AscentView) -> str:
        hand = sorted(view.hand or (), key=lambda piece: piece.card.rank)
        said = [f"Your hand is {spaced(hand)}."] if hand else []
        if view.shown and view.shown.drawn:
            said.append(f"Your joker drew the {view.shown.drawn[-1]}.")
        return " ".join(said)

    def unfinished(self, game: AscentGame, viewer: str | None, clock: Clock | None) -> Answer:
        view, standing = game.view(viewer), game.if_abandoned()
        found = _advice(view, clock) if clock else None
        advice = found and odds_answer(view.kind, found)
        chances = _race(view, clock) if clock and not advice else {}

        def explain(page: Page) -> None:
            _tabulate(page, view.scores, standing, chances)
            if advice:
                advice.lay_out(page)

        fields: dict[str, object] = {"scores": view.scores}
        if view.terms.stake is not None:
            fields["net"] = standing.accounts.net
        if advice or chances:
            fields["odds"] = advice.fields if advice else {"race": chances}
        stake = f", for a stake of {coins(view.terms.stake)}" if view.terms.stake else ""
        return Answer(f"{_who_is_to_act(view)}{stake}.", fields, explain)

    def finished(self, game: AscentGame, outcome: Outcome[Grounds], is_abandoned: bool) -> Answer:
        scores, summary = dict(game.scores), _verdict(game, outcome, is_abandoned)
        fields = {"scores": scores, "winners": outcome.winners}
        return Answer(summary, fields, lambda page: _tabulate(page, scores, outcome, {}))

    def who_won(self, game: AscentGame, outcome: Outcome[Grounds]) -> str:
        return f"{who_wins(outcome.winners)} with {count(max(game.scores.values()), 'point')}"

    def declared(self, game: AscentGame, outcome: Outcome[Grounds]) -> tuple[str, Fields]:
        return "", {"scores": game.scores}


class KingsReport(AscentReport):
    """The words for King's Ascent."""

    kind = KINGS
    usual_headers, at_risk = ("to: 3", "stake: 1"), 5  # among several, to both neighbours


class QueensReport(AscentReport):
    """The words for Queen's Ascent."""

    kind = QUEENS
    at_risk = CARDS.hand_size


def _advice(view: AscentView, clock: Clock) -> Advice | None:
    """What to show or to play, for one whose hand is written down and who has yet to act."""
    if view.hand is None or not view.due & {Show, Play}:
        return None
    deck, role = Deck(), MONARCH if Show in view.due else CONTENDER
    if view.kind is CARDS:
        sizes = {view.left[s] for s in view.contenders if role is MONARCH or s == view.seat}
        if len(sizes) > 1:  # it depends on who will be challenged
            return None
        deck = Deck(view.terms.jokers, view.seen, sizes.pop())
    with suppress(Illegal, Unreadable):  # the odds need cards unseen, and jokers undrawn
        advice = advise(view.kind, {role: view.hand}, view.shown, deck, view.order, clock)
        if view.kind is DICE:
            return advice
        player = whole_game_player(view)
        whole_game = WholeGame(player.plays(view.shown)) if view.shown else player.as_monarch()
        return advice._replace(whole_game=whole_game)
    return None


def _race(view: AscentView, clock: Clock) -> dict[str, Fraction]:
    """Each seat's chance, if the game is a plain race that stands between challenges."""
    seats, target = [*view.scores], view.terms.target
    if target is None or view.shown or view.have_hands or (view.terms.is_free and len(seats) > 2):
        return {}
    first = seats.index(view.monarch)
    ring = seats[first:] + seats[:first]
    chances = race([view.scores[seat] for seat in ring], target, before_rolling(view.order), clock)
    return {seat: chances[ring.index(seat)] for seat in seats}


def _verdict(game: AscentGame, outcome: Outcome[Grounds], is_abandoned: bool) -> str:
    winners, net = outcome.winners, outcome.accounts.net
    if not winners:
        return "The game is abandoned before a challenge is finished, so by a ruling nobody wins."
    points = count(game.scores[winners[0]], "point")
    leading = f"{listed(winners)} lead" if len(winners) > 1 else who(winners[0], "leads")
    leads, wins = f"{leading} with {points}", f"{who_wins(winners)} with {points}"
    moved = [(name, change) for name, change in net.items() if change]
    moves = [f"{who(n, 'is')} {'up' if c > 0 else 'down'} {coins(abs(c))}" for n, c in moved]
    money = listed(moves) if moves else "everyone is square"
    if is_abandoned:
        stands = leads if game.terms.stake is None else f"{money}; {leads}"
        return f"The game is abandoned, and by a ruling its finished challenges stand: {stands}."
    if game.terms.stake is None:
        return f"{wins}, {by(outcome.settlement or ())}."
    grounds = by({ruling("stakes"), *game.grounds})
    return f"B{grounds[1:]}, {money}; {leads if game.ended_by() is None else wins}."


def _who_is_to_act(view: AscentView) -> str:
    seat = view.monarch
    if view.shown is None:
        return f"{seat}, the Monarch, {agreeing(seat, 'is')} to show a {view.kind.noun}"
    shown = f"{seat}, the Monarch, {agreeing(seat, 'has')} shown the {view.shown.seen_as}"
    if view.has_played:
        return f"{shown}, and {agreeing(seat, 'is')} to call"
    called = f" and called {view.call}" if view.call else ""
    return f"{shown}{called}, and {who(listed(view.contenders, 'or'), 'is')} to play"


def _tabulate(
    page: Page, scores: Mapping[str, int], outcome: Outcome[Grounds], race: Mapping[str, Fraction]
) -> None:
    columns = [Column("Score", {seat: str(score) for seat, score in scores.items()})]
    columns += money_columns(outcome.accounts)
    if race:
        columns.append(Column("Wins the race", {seat: percent(p) for seat, p in race.items()}))
    page.by_name(scores, columns, "Player")
