"""`tavern kings-ascent` and `tavern queens-ascent`, which differ only in their odds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from tavern_cli.cli.input.options import AtStake, FlaglessWords, Priced, Timed, house_of
from tavern_cli.cli.input.verbs import App, Supplied, Words, argument, game_app, number, option
from tavern_cli.cli.output.accounts import with_call
from tavern_cli.cli.output.answers import Answer, referee
from tavern_cli.core.reading.cards import JOKERS
from tavern_cli.core.reading.seats import Names
from tavern_cli.core.refusals import forbid, usage
from tavern_cli.core.rules.house import House
from tavern_cli.core.rules.rulebook import Rulebook
from . import notation, report, rules, solver
from . import odds as chances
from .notation import read_call, read_hand, read_lead, read_pick, read_scores, read_target
from .odds import Deck
from .race import race_of_dice
from .rulebook import CHALLENGE, FREE, KINGS_BOOK, QUEENS_BOOK, WITH_JOKERS
from .rules import CARDS, CONTENDER, DICE, MONARCH, Hand, Kind, Order, Piece, Relation, Role

_HIGHER_OR_LOWER = "Bluff and guess higher or lower, with"
kings = game_app(KINGS_BOOK, f"{_HIGHER_OR_LOWER} dice.", "kings-ascent odds 2,7,11")
queens = game_app(QUEENS_BOOK, f"{_HIGHER_OR_LOWER} cards.", "queens-ascent odds A,7,K")

_CALLS = "The Monarch's guess at what the Contender played."
_CHALLENGE = "What was shown, played and called, as in 7 9 higher, in place of those options."
_FREE = "Whether the Monarch chooses a rival, or must take the one on the left."
_LEAD = "The two scores, the Monarch's first. With them, the aim is to win the game."
_SCORES = "Everyone who can still play, clockwise, with their score."
_SEEN = "Cards that are out of the game, such as those already played."
_JOKERS = option("--jokers/--no-jokers", "Whether the deck has two jokers.")
_HOUSE = {DICE: house_of(KINGS_BOOK), CARDS: house_of(QUEENS_BOOK)}
KingsRules = Annotated[House[Order], _HOUSE[DICE]]
QueensRules = Annotated[House[Order], _HOUSE[CARDS]]
OwnHand = Annotated[Words, argument("HAND", "The Monarch's hand.")]
Lead = Annotated[int | None, option("--scores N,N", _LEAD, read_lead)]


def _hand(kind: Kind, role: Role) -> Any:
    return option(f"--{role} HAND", f"The {role.title()}'s hand.", partial(read_hand, kind))


def _pick(kind: Kind, role: Role) -> Any:
    verb = "shows" if role is MONARCH else "plays"
    return option(f"--{verb} VALUE", f"What the {role.title()} {verb}.", partial(read_pick, kind))


def _jokers(house: QueensRules, jokers: Annotated[bool | None, _JOKERS] = None) -> int:
    return JOKERS * house.setting(WITH_JOKERS, jokers)


def _deck(
    jokers: Annotated[int, Supplied(_jokers)],
    seen: Annotated[Hand | None, option("--seen CARDS", _SEEN, partial(read_hand, CARDS))] = None,
) -> Deck:
    return Deck(jokers, seen or ())


def _add_shared_verbs(app: App, book: Rulebook[Order], kind: Kind, hands: str, picks: str) -> None:
    """`hands` and `picks` are for the examples."""
    in_force, jokers_in_deck = _HOUSE[kind], Supplied(_jokers if kind is CARDS else lambda: 0)

    @app.verb(f"{book.name} validate {hands} --shows 7")
    def validate(
        jokers: Annotated[int, jokers_in_deck],
        house: Annotated[House[Order], in_force],
        monarch: Annotated[Hand | None, _hand(kind, MONARCH)] = None,
        contender: Annotated[Hand | None, _hand(kind, CONTENDER)] = None,
        shows: Annotated[Piece | None, _pick(kind, MONARCH)] = None,
        plays: Annotated[Piece | None, _pick(kind, CONTENDER)] = None,
    ) -> Answer:
        """Check both hands, and that what was shown and played came from them."""
        if not (held := rules.by_role(monarch, contender)):
            raise usage("Give a hand to check, with --monarch or --contender.")
        table = kind, held, rules.by_role(shows, plays), jokers
        return referee(house, lambda _: rules.check_table(*table), lambda _: report.validated(held))

    @app.verb(f"{book.name} settle {picks} --calls higher")
    def settle(
        jokers: Annotated[int, jokers_in_deck],
        house: Annotated[House[Order], in_force],
        words: Annotated[Words, argument("VALUE", _CHALLENGE)] = None,
        shows: Annotated[Piece | None, _pick(kind, MONARCH)] = None,
        plays: Annotated[Piece | None, _pick(kind, CONTENDER)] = None,
        calls: Annotated[Relation | None, option("--calls higher|lower", _CALLS, read_call)] = None,
        pot: AtStake = 0,
    ) -> Answer:
        """Say who scores in one challenge."""
        bare, pick = FlaglessWords(words), partial(read_pick, kind)
        shows, plays = bare.needed(shows, pick, "--shows"), bare.needed(plays, pick, "--plays")
        calls = bare.needed(calls, read_call, "--calls")
        bare.finish()
        judge = partial(rules.settle, kind, shows, plays, calls, pot, jokers)
        return referee(house, judge, partial(report.settled, kind), rules.gist)

    @app.verb(f"{book.name} challenges Ann Ann=2 Bob=1 Cat=3 --free")
    def challenges(
        house: Annotated[House[Order], in_force],
        monarch: Annotated[str, argument("MONARCH", "The Monarch's name.")],
        seats: Annotated[list[str], argument("NAME=SCORE", _SCORES)],
        free: Annotated[bool | None, option("--free/--no-free", _FREE)] = None,
    ) -> Answer:
        """Say whom the Monarch may challenge."""
        scores = notation.read_seat_scores(seats)
        name = Names(list(scores)).find(monarch)
        free = house.setting(replace(FREE, default=house.setting(CHALLENGE)), free)
        forbid(rules.player_violations(kind, len(scores)))
        allowed = rules.may_challenge(name, scores, free)
        return report.challengeable(
            name, allowed, free, rules.challenge_grounds(name, scores, free)
        )


_DICE, _CARDS = "--monarch 2,7,11 --contender 1,5,9", "--monarch A,7,K --contender 3,9,Q"
_add_shared_verbs(kings, KINGS_BOOK, DICE, _DICE, "--shows 7 --plays 9")
_add_shared_verbs(queens, QUEENS_BOOK, CARDS, _CARDS, "--shows Jk:7 --plays K")
_RACE = "Give each player's chance to be first to this score."
_SO_FAR = "The scores so far, clockwise from the Monarch."
_HOLDING = "How many cards the Contender holds (default: as many as you, or 7)."


@kings.verb("kings-ascent odds 2,7,11", name="odds")
def kings_odds(
    bet: Priced,
    house: KingsRules,
    clock: Timed,
    hand: OwnHand = None,
    shows: Annotated[Piece | None, _pick(DICE, MONARCH)] = None,
    contender: Annotated[Hand | None, _hand(DICE, CONTENDER)] = None,
    race: Annotated[int | None, option("--race POINTS", _RACE, read_target)] = None,
    scores: Annotated[Sequence[int] | None, option("--scores N,N", _SO_FAR, read_scores)] = None,
) -> Answer:
    """Say what to show and call, what to play against a shown die, or who is likely to win."""
    order = house.variant
    if race is None and scores is not None:
        raise usage("--scores needs --race, the score to reach.")
    if race is not None and bet:
        raise usage("A call is priced for one challenge, so it takes no --race.")
    if hand or shows is not None or contender is not None:
        if race is not None:
            raise usage("A race is priced before the roll, so it takes no dice.")
        hands = rules.by_role(read_hand(DICE, *hand) if hand else None, contender)
        advice = chances.advise(DICE, hands, shows, Deck(), order, clock)
        return report.odds_answer(DICE, advice, bet)
    if race is None:
        chance = chances.before_rolling(order)
        return with_call(report.unrolled(chance), bet, chance)
    so_far = (0, 0) if scores is None else scores
    return report.raced(race_of_dice(so_far, race, order, clock))


@kings.verb(f"kings-ascent solve {_DICE}", name="solve")
def kings_solve(
    house: KingsRules,
    clock: Timed,
    monarch: Annotated[Hand, _hand(DICE, MONARCH)],
    contender: Annotated[Hand, _hand(DICE, CONTENDER)],
    lead: Lead = None,
) -> Answer:
    """Find best play in one challenge, with both hands face up."""
    solution = solver.solve_hands(DICE, (monarch, contender), Deck(), lead, house.variant, clock)
    return report.solved(DICE, solution)


@queens.verb("queens-ascent odds A,7,K --holding 3 --seen 4,4,Q", name="odds")
def queens_odds(
    deck: Annotated[Deck, Supplied(_deck)],
    bet: Priced,
    house: QueensRules,
    clock: Timed,
    hand: OwnHand = None,
    shows: Annotated[Piece | None, _pick(CARDS, MONARCH)] = None,
    contender: Annotated[Hand | None, _hand(CARDS, CONTENDER)] = None,
    holding: Annotated[int | None, number("--holding", 0, 54, _HOLDING)] = None,
    lead: Lead = None,
) -> Answer:
    """Say what to show and call, or what to play against a shown card."""
    hands = rules.by_role(read_hand(CARDS, *hand) if hand else None, contender)
    deck = deck._replace(holding=holding)
    advice = chances.advise(CARDS, hands, shows, deck, house.variant, clock)
    if hands:
        from .player.moves import Rival, Seat  # this brings in numpy

        whole_game = chances.WholeGame({})
        if MONARCH in hands:
            rival = Rival(lead or 0, advice.holding)
            whole_game = Seat(hands[MONARCH], deck.seen, deck.jokers, [rival]).as_monarch(shows)
        if shows and contender:
            rival = Rival(-(lead or 0), len(hands.get(MONARCH, contender)))
            picks = Seat(contender, [*deck.seen, shows], deck.jokers, [rival]).plays(shows)
            whole_game = replace(whole_game, picks=picks)
        advice = advice._replace(whole_game=whole_game)
    elif lead is not None:
        raise usage("--scores is for the whole game, which needs a hand.")
    return report.odds_answer(CARDS, advice, bet)


@queens.verb(f"queens-ascent solve {_CARDS} --scores 4,4", name="solve")
def queens_solve(
    deck: Annotated[Deck, Supplied(_deck)],
    house: QueensRules,
    clock: Timed,
    monarch: Annotated[Hand, _hand(CARDS, MONARCH)],
    contender: Annotated[Hand, _hand(CARDS, CONTENDER)],
    lead: Lead = None,
) -> Answer:
    """Find best play with both hands face up: for the most points, or with --scores to win."""
    solution = solver.solve_hands(CARDS, (monarch, contender), deck, lead, house.variant, clock)
    return report.solved(CARDS, solution)
