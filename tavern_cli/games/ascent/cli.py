"""`tavern kings-ascent` and `tavern queens-ascent`. The verbs that they share are written once."""

from collections.abc import Sequence
from typing import Annotated

from tavern_cli.core.reading.cards import JOKER_RANK, JOKERS
from tavern_cli.core.reading.numbers import read_coins, whole_number
from tavern_cli.core.reading.seats import Names, name_the_rest, read_seats
from tavern_cli.core.referee.disputes import Outcome
from tavern_cli.core.referee.refusals import OutOfReach, Unreadable, forbid
from tavern_cli.core.referee.rulebook import Rules
from tavern_cli.games import GAMES
from tavern_cli.games.ascent import notation, report, rules, solver
from tavern_cli.games.ascent import odds as chances
from tavern_cli.games.ascent import race as racing
from tavern_cli.games.ascent.replay import KingsReplay, QueensReplay
from tavern_cli.games.ascent.rulebook import KINGS_BOOK, QUEENS_BOOK
from tavern_cli.games.ascent.rules import CARDS, CONTENDER, DICE, MONARCH, Hand, Kind, Piece
from tavern_cli.terminal.answers import Answer
from tavern_cli.terminal.game import GameCommands, PotOption
from tavern_cli.terminal.request import Request
from tavern_cli.terminal.verbs import DEFAULT_SECONDS, argument, flag, option

kings = GameCommands(KINGS_BOOK, GAMES, KingsReplay, report.replayed)
queens = GameCommands(QUEENS_BOOK, GAMES, QueensReplay, report.replayed)

_MONARCH = option("--monarch", "HAND", "The Monarch's hand.")
_CONTENDER = option("--contender", "HAND", "The Contender's hand.")
_SHOWS = option("--shows", "VALUE", "What the Monarch shows.")
_PLAYS = option("--plays", "VALUE", "What the Contender plays.")
OwnHand = Annotated[list[str] | None, argument("[HAND]...", "The Monarch's hand.")]
Scores = Annotated[str | None, option("--scores", "N,N", "Clockwise, the Monarch's first.")]
Jokers = Annotated[bool | None, flag("--jokers/--no-jokers", "Whether the deck has two jokers.")]


def _kind(request: Request) -> Kind:
    return DICE if request.house.book is KINGS_BOOK else CARDS


def _jokers(request: Request, given: bool | None) -> int:
    return JOKERS * request.house.switch("jokers", given, True)


def _hands(kind: Kind, monarch: str | None, contender: str | None) -> dict[str, Hand]:
    given = {MONARCH: monarch, CONTENDER: contender}
    return {r: notation.read_hand(kind, text) for r, text in given.items() if text is not None}


def _picks(kind: Kind, shows: str | None, plays: str | None) -> dict[str, Piece]:
    given = {MONARCH: shows, CONTENDER: plays}
    return {r: notation.read_pick(kind, text) for r, text in given.items() if text is not None}


@kings.verb("validate --monarch 2,7,11 --contender 1,5,9 --shows 7 --plays 9", omit="jokers")
@queens.verb("validate --monarch A,7,K --contender 3,9,Q --shows 7 --plays 9")
def validate(
    request: Request,
    monarch: Annotated[str | None, _MONARCH] = None,
    contender: Annotated[str | None, _CONTENDER] = None,
    shows: Annotated[str | None, _SHOWS] = None,
    plays: Annotated[str | None, _PLAYS] = None,
    jokers: Jokers = None,
) -> Answer:
    """Check the hands, and that what is shown and played comes from them."""
    kind = _kind(request)
    hands, picks = _hands(kind, monarch, contender), _picks(kind, shows, plays)
    if not hands:
        raise Unreadable("Give a hand to check, with --monarch or --contender.", "usage")
    return request.referee(
        lambda _: rules.check_table(kind, hands, picks, _jokers(request, jokers)),
        lambda _: report.validated(hands),
    )


@kings.verb("settle --shows 7 --plays 9 --calls higher", omit="jokers")
@queens.verb("settle --shows Jk:7 --plays K --calls higher")
def settle(
    request: Request,
    shows: Annotated[str, _SHOWS],
    plays: Annotated[str, _PLAYS],
    calls: Annotated[str, option("--calls", "higher|lower", "The Monarch's call.")],
    pot: PotOption = "0",
    jokers: Jokers = None,
) -> Answer:
    """Say who scores in one challenge."""
    kind, call, coins = _kind(request), notation.read_call(calls), read_coins(pot)
    picks = _picks(kind, shows, plays)
    shown, played = map(rules.require_draw, picks.values())

    def judge(house_rules: Rules) -> rules.Challenge:
        rules.check_table(kind, {}, picks, _jokers(request, jokers))
        return rules.judge(shown, played, call, kind.order(house_rules))

    return request.referee(
        judge,
        lambda challenge: report.settled(kind, challenge, coins),
        lambda challenge: Outcome(challenge.winner, f"the {challenge.winner.title()} scores"),
    )


@kings.verb("challenges Ann Ann=2 Bob=1 Cat=3 --free")
@queens.verb("challenges Ann Ann=2 Bob=1 Cat=3 --free")
def challenges(
    request: Request,
    monarch: Annotated[str, argument("MONARCH", "The Monarch's name.")],
    seats: Annotated[list[str], argument("NAME=SCORE...", "Everyone who can play, clockwise.")],
    free: Annotated[bool | None, flag("--free/--no-free", "Whether challenges are free.")] = None,
) -> Answer:
    """Say whom the Monarch may challenge."""
    scores = {name: notation.read_score(text) for name, text in read_seats(seats).items()}
    name = Names(list(scores)).find(monarch)
    forbid(rules.player_violations(_kind(request), len(scores)))
    by_default = notation.read_challenge(request.house.setting("challenge", None, "left"))
    is_free = request.house.switch("free", free, by_default)
    return report.challengeable(name, rules.may_challenge(name, scores, is_free), is_free)


@kings.verb("odds 2,7,11", name="odds", seconds=DEFAULT_SECONDS)
def dice_odds(
    request: Request,
    hand: OwnHand = None,
    shows: Annotated[str | None, _SHOWS] = None,
    contender: Annotated[str | None, _CONTENDER] = None,
    race: Annotated[str | None, option("--race", "POINTS", "Give the odds of a race.")] = None,
    scores: Scores = None,
) -> Answer:
    """Say what to show and call, or what to play against a shown die, or who wins a race."""
    unrolled = chances.before_rolling(DICE.order(request.rules))
    if race is None and scores is not None:
        raise Unreadable("--scores needs --race, the score to reach.", "usage")
    if hand or shows is not None or contender is not None:
        if race is not None:
            raise Unreadable("A race is priced before the roll, so it takes no dice.", "usage")
        return _advise(request, hand, shows, contender)
    if race is None:
        return report.unrolled(unrolled)
    target, standing = (
        notation.read_target(race),
        notation.read_scores("0,0" if scores is None else scores),
    )
    forbid(rules.player_violations(DICE, len(standing)))
    if sum(score >= target for score in standing) > 1:
        raise Unreadable(f"Play stops when one seat reaches {target}, so two cannot be there.")
    seats = dict(zip(name_the_rest([""] * len(standing)), standing, strict=True))
    return report.raced(
        seats, target, unrolled, racing.race(standing, target, unrolled, request.clock)
    )


@queens.verb("odds A,7,K --holding 3 --seen 4,4,Q", name="odds", seconds=DEFAULT_SECONDS)
def card_odds(
    request: Request,
    hand: OwnHand = None,
    shows: Annotated[str | None, _SHOWS] = None,
    contender: Annotated[str | None, _CONTENDER] = None,
    holding: Annotated[
        str | None, option("--holding", "N", "The Contender's cards (default: as many as yours).")
    ] = None,
    seen: Annotated[str, option("--seen", "CARDS", "Cards in neither hand nor the deck.")] = "",
    jokers: Jokers = None,
) -> Answer:
    """Say what to show and call, or what to play against a shown card."""
    size = None if holding is None else whole_number(holding, "--holding", 0, 54)
    gone = notation.read_hand(CARDS, seen)
    return _advise(request, hand, shows, contender, size, gone, _jokers(request, jokers))


def _advise(
    request: Request,
    hand: Sequence[str] | None,
    shows: str | None,
    contender: str | None,
    holding: int | None = None,
    seen: Hand = (),
    jokers: int = 0,
) -> Answer:
    kind = _kind(request)
    hands, picks = (
        _hands(kind, " ".join(hand) if hand else None, contender),
        _picks(kind, shows, None),
    )
    if not picks and list(hands) != [MONARCH]:
        raise Unreadable(
            "Give the Monarch's hand, or --shows with the --contender's hand.", "usage"
        )
    if any(piece.drawn for held in (*hands.values(), picks.values()) for piece in held):
        raise Unreadable("The odds are from before a joker draws; write it as Jk.")
    rules.check_table(kind, hands, picks, jokers, seen)
    own, theirs = hands.get(MONARCH, tuple(picks.values())), hands.get(CONTENDER, ())
    showable = sorted({piece.value for piece in picks.values() or own})

    unseen = None
    if kind is CARDS:
        if theirs and holding not in (None, len(theirs)):
            raise Unreadable(f"--holding says {holding}, but the Contender holds {len(theirs)}.")
        holding = len(theirs or own) if holding is None else holding
        forbid(rules.size_violations(kind, "The Contender", holding))
        unseen = chances.unseen_cards(
            rules.cards_of(own + seen), jokers, holding, JOKER_RANK in showable
        )
    order, values = kind.order(request.rules), [piece.value for piece in theirs]
    options = {v: chances.option(v, order, unseen, request.clock, values) for v in showable}
    if theirs:
        return report.for_contender(kind, showable[0], options[showable[0]])
    return report.for_monarch(kind, options)


@kings.verb("solve --monarch 2,7,11 --contender 1,5,9", seconds=DEFAULT_SECONDS, omit="jokers")
@queens.verb("solve --monarch A,7,K --contender 3,9,Q --scores 4,4", seconds=DEFAULT_SECONDS)
def solve(
    request: Request,
    monarch: Annotated[str, _MONARCH],
    contender: Annotated[str, _CONTENDER],
    scores: Scores = None,
    jokers: Jokers = None,
) -> Answer:
    """Find best play with both hands face up: for points, or with --scores for the game."""
    kind = _kind(request)
    hands = _hands(kind, monarch, contender)
    standing = None if scores is None else notation.read_scores(scores)
    if standing is not None and len(standing) != 2:
        raise Unreadable("--scores takes two scores, the Monarch's first, as in 4,4.", "usage")
    rules.check_table(kind, hands, {}, _jokers(request, jokers))
    mine, theirs = ([piece.value for piece in hand] for hand in hands.values())
    if len(mine) != len(theirs):
        raise Unreadable(f"The hands must be of one size, not {len(mine)} and {len(theirs)}.")
    if JOKER_RANK in mine + theirs:
        raise OutOfReach("A joker cannot be solved face up without its draw, as in Jk:7.", "size")
    lead = standing[0] - standing[1] if standing else None
    order = kind.order(request.rules)
    plans = solver.solve(mine, theirs, order, lead, request.clock, one_challenge=kind is DICE)
    return report.solved(kind, plans, for_the_game=lead is not None)
