"""The answer for the odds of Sigils."""

from fractions import Fraction

from tavern_cli.cli.output.answers import Answer
from tavern_cli.cli.output.page import Page, Span, Worth
from tavern_cli.core.money.ratios import amount, chance_in_full, percent
from tavern_cli.core.prose import count, spaced
from .game import End, Peek, Reveal
from .odds import Guess, Odds
from .rules import PLACES, TILES

_CELL = 7
_ENDING = (
    "Any legal line that fits is taken to be as likely, and the others to have seen the same tiles "
    "and to draw among the lines that are closest on average."
)
_FITTING = "All legal lines that fit are taken to be equally likely."


def odds_answer(result: Odds, in_coins: bool = False) -> Answer:
    fields: dict[str, object] = {
        "lines": result.lines,
        "places": result.places,
        "best_line": result.best.line,
        "expected_matches": result.best.expected_matches,
        "best_legal_line": result.best_legal.line,
        "legal_matches": result.best_legal.expected_matches,
        "model": (model := _ENDING if in_coins else _FITTING),
    }
    if result.mine:
        line, match, matches = result.mine
        fields["mine"] = {"line": line, "match": match, "expected_matches": matches}
    fit = f"{count(result.lines, 'legal line')} {'fits' if result.lines == 1 else 'fit'}"
    summary = f"{fit}; the best guess that can match is {spaced(result.best_legal.line)}."

    def explain(page: Page) -> None:
        if page.has_room_for("the grid"):
            _draw_grid(page, result)
        page.say(f"That guess {_prospects(result.best_legal)}.")
        best = result.best
        if best != result.best_legal and page.has_room_for("the closest line", Worth.MINOR):
            page.say(
                f"{spaced(best.line).capitalize()} has {amount(best.expected_matches)} right on "
                "average, but cannot be the dealer's line."
            )
        if result.mine:
            page.say(f"Your line {_prospects(result.mine)}.")
        page.say(model)

    return Answer(summary, fields, explain)


def with_turn(
    answer: Answer, turn: Peek | Reveal | End, ending: Fraction, waiting: Fraction
) -> Answer:
    """The odds, after what a hint would do, and the values of ending play now and of waiting."""
    verb = "peek at" if isinstance(turn, Peek) else "reveal"
    doing = "end play now" if isinstance(turn, End) else f"{verb} place {turn.place}"
    said = f"By an estimate, {doing}; {ending_and_waiting(ending, waiting)}. {answer.summary}"
    return answer._replace(summary=said).adding(end_value=ending, wait_value=waiting)


def ending_and_waiting(ending: Fraction, waiting: Fraction) -> str:
    """A clause."""
    once = f"ending once all know the line {_gain(waiting)}"
    return f"counting the coin, ending now {_gain(ending)}, and {once}"


def _gain(value: Fraction) -> str:
    return f"{'gains' if value > 0 else 'loses'} {amount(abs(value))}" if value else "breaks even"


def _prospects(guess: Guess) -> str:
    right = f"has {amount(guess.expected_matches)} tiles right on average"
    if not guess.match:
        return f"{right}, but cannot equal a legal dealer's line"
    return f"{right}; its chance to equal the dealer's is {chance_in_full(guess.match)}"


def _draw_grid(page: Page, result: Odds) -> None:
    shades = " ░▒▓█" if page.unicode else " .:*#"
    roomy = page.width >= 8 + _CELL * len(PLACES)
    width = _CELL if roomy else 3

    def cell(chance: Fraction) -> str:
        level = sum(chance > step for step in (0, Fraction(1, 8), Fraction(1, 4), Fraction(1, 2)))
        number = percent(chance, 0) if chance else "-"
        return f"{number:>5}{shades[level] * 2}" if roomy else f" {shades[level] * 2}"

    page.say("The chance of each tile in each place:")
    header: list[Span] = [" " * 6, *((f"{p}  "[:width].rjust(width), "dim") for p in PLACES)]
    rows = [[f"{tile.title():6}", *(cell(each[tile]) for each in result.places)] for tile in TILES]
    page.draw([header, *rows])
