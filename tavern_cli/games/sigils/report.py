"""Sigils answers, for scripts and for people."""

from collections.abc import Callable, Collection
from dataclasses import replace

from tavern_cli.cli.output.accounts import money_columns
from tavern_cli.cli.output.answers import LEGAL, Answer, against_the_rules, no_more
from tavern_cli.cli.output.page import Column, Page, Span, Worth
from tavern_cli.core.money.ledger import Accounts
from tavern_cli.core.money.ratios import amount
from tavern_cli.core.prose import agreeing, coins, count, listed, spaced
from tavern_cli.core.refusals import Illegal
from tavern_cli.core.rules.rulebook import by
from .notation import GLYPHS
from .rules import Line, LineCheck, Tile
from .seal import Sealing
from .settle import ANTE, Settlement, Showdown
from .solver import Looks

_CELL = 7
_RULES = {"primes": "first", "air-earth": "second", "fire-water": "third", "sun-moon": "fourth"}
_IN_SECRET = {c: f"The line breaks the {n} rule of a dealer's line." for c, n in _RULES.items()}
_IN_SECRET["tiles"] = "The line does not use each tile once."


def validated(verdict: LineCheck) -> Answer:
    def explain(page: Page) -> None:
        _draw_line(page, verdict.line, verdict.offenders)
        _say_how_to_mend(page, verdict)

    fields = {"tiles": verdict.line, **_seal_fields(verdict)}
    if verdict.violations:
        answer = against_the_rules(Illegal(*verdict.violations), explain, "Foul")
        if verdict.sealed is False and len(verdict.violations) > 1:
            answer = answer._replace(summary=f"{answer.summary} The seal is broken too.")
        return answer.adding(**fields, fixes=verdict.fixes)
    sealed = ", and it is the line that was sealed" if verdict.sealed else ""
    return Answer(f"Legal, {by(verdict.grounds)}{sealed}.", fields, explain)


def _seal_fields(verdict: LineCheck) -> dict[str, object]:
    return {} if verdict.sealed is None else {"sealed": verdict.sealed}


def sealed(sealing: Sealing) -> Answer:
    """Nothing here names a tile, for the others may be looking."""
    if sealing.seal is None:
        broken = (replace(v, message=_IN_SECRET[v.code]) for v in sealing.verdict.violations)
        answer = against_the_rules(Illegal(*broken))
        return answer._replace(summary="Foul.", explain=no_more)

    def explain(page: Page) -> None:
        page.say(key)
        page.say("Copy it, dashes too, and keep it from the others until play has ended.")
        page.say("Give the table the seal now. At the end, the line and the key must fit it.")

    key, fields = f"Key: {sealing.key}", {**LEGAL, "seal": sealing.seal, "key": sealing.key}
    return Answer(f"Legal, and sealed as {sealing.seal}.", fields, explain, must_be_seen=key)


def why_foul(sealing: Sealing) -> Answer:
    """The reason, once the dealer has asked for it."""

    def explain(page: Page) -> None:
        for violation in sealing.verdict.violations:
            page.say(violation.message)
        _say_how_to_mend(page, sealing.verdict)

    return sealed(sealing)._replace(explain=explain)


def dealt(line: Line) -> Answer:
    return Answer(f"Lay {spaced(line)}.", {"line": line}, lambda page: _draw_line(page, line))


def _draw_line(page: Page, line: Line, marked: Collection[int] = ()) -> None:
    per_row = page.width // _CELL
    names: list[Callable[[Tile], str]] = [*[GLYPHS.__getitem__] * page.unicode, str.title]
    for first in range(0, len(line), per_row):
        tiles = list(enumerate(line[first : first + per_row], first + 1))
        rows: list[list[Span]] = [[(str(place).center(_CELL), "dim") for place, _ in tiles]]
        for name in names:
            rows.append([(name(t).center(_CELL), "bold red" * (p in marked)) for p, t in tiles])
        if marked:
            rows.append([(("^^^" if p in marked else "").center(_CELL), "red") for p, _ in tiles])
        page.draw(rows)


def _say_how_to_mend(page: Page, verdict: LineCheck) -> None:
    if verdict.fixes:
        (i, j), *others = verdict.fixes
        pairs = listed((f"{a} with {b}" for a, b in others), "or")
        also = f" So would exchanging {pairs}." if others else ""
        page.say(f"Exchange places {i} and {j} to mend it.{also}")
    elif verdict.violations and verdict.has_all_tiles and verdict.sealed is not False:
        page.say("No single exchange mends it.")


def solved(looks: Looks) -> Answer:
    fields = {"looks": looks.fewest, "best_looks": looks.best, "lines": looks.lines}
    if not looks.best:
        return Answer("Only one legal line fits, so there is no need to look.", fields)
    rows = [(str(p), amount(n), "best" * (p in looks.best)) for p, n in looks.by_place.items()]
    return Answer(
        f"Look at place {listed(looks.best, 'or')}: on average it takes {amount(looks.fewest)} "
        f"looks to get from {looks.lines:,} lines to one.",
        fields,
        lambda page: page.table(("First look", "Looks in all", ""), rows, ">><"),
    )


def verdict_on(result: Settlement) -> str:
    winners = listed(result.winners)
    verdict = f"{winners} {'are' if result.winners[1:] else agreeing(winners, 'is')} closest"
    verdict = f"{winners} matched the dealer's line" if result.exact_match else verdict
    what = "seal is broken, which" if result.verdict.sealed is False else "dealer's line"
    return f"The {what} is a foul, and {verdict}" if result.dealer_foul else verdict


def settled(result: Settlement, accounts: Accounts | None = None) -> Answer:
    fields = {
        "pot": result.showdown.pot,
        "winners": result.winners,
        "payouts": result.payouts,
        "exact_match": result.exact_match,
        "dealer_foul": result.dealer_foul,
        "dealer_next_ante": result.dealer_next_ante,
        **_seal_fields(result.verdict),
    }
    summary = f"{verdict_on(result)}, so {by(result.grounds)}, {result.payouts_in_words}."
    return Answer(summary, fields, lambda page: _explain_settlement(page, result, accounts))


def _explain_settlement(page: Page, result: Settlement, accounts: Accounts | None) -> None:
    table, payouts = result.showdown, result.payouts
    if page.has_room_for("the dealer's line"):
        _draw_line(page, table.dealer_line, result.verdict.offenders)
    remarks = [violation.message for violation in result.verdict.violations]
    if result.verdict.sealed:
        remarks.append("It is the line that was sealed.")
    if result.dealer_foul:
        remarks.append("The dealer gets nothing, and antes two coins next time.")
    if remarks:
        page.say(" ".join(remarks))
    measure = "Distance" if result.variant.closest_by_distance else "Misplaced"
    misses = Column(measure, {name: str(miss) for name, miss in result.misses.items()})
    columns = [misses, *money_columns(accounts or payouts)]
    page.by_name(table.antes, columns, "Player")
    if page.has_room_for("how the pot is shared", Worth.MINOR):
        page.say(f"{_what_is_in_the_pot(table)} {_how_it_is_shared(result)}")


def _what_is_in_the_pot(table: Showdown) -> str:
    more = [f"{ante:,} from {name}" for name, ante in table.antes.items() if ante != ANTE]
    antes = f"{sum(table.antes.values()):,} in antes{f' ({listed(more)})' if more else ''}"
    if (in_play := len(table.paid) + table.unnamed) < 0:
        return f"The pot holds {coins(table.pot)}."
    return f"The pot of {coins(table.pot)} has {antes} and {in_play:,} paid in play."


def _how_it_is_shared(result: Settlement) -> str:
    pot, winners = result.showdown.pot, listed(result.winners)
    each = f"{result.share:,}{' each' if len(result.winners) > 1 else ''} for {winners}"
    rest = f"the dealer takes the other {result.payouts[result.showdown.dealer]:,}"
    if not (result.exact_match or result.dealer_foul):
        if result.variant.closest_share_half:
            return f"Half of it makes {each}, and {rest}."
        return f"With the dealer as one more sharer, that makes {each}, and {rest}."
    if result.share == pot:
        return f"It goes to {winners}."
    among = "" if result.variant.odd_coins_to_anyone else "of the winners "
    odd = f", with {count(len(result.odd), 'odd coin')} to {listed(result.odd)}"
    return f"That makes {each}{f'{odd}, the last {among}to pay' if result.odd else ''}."
