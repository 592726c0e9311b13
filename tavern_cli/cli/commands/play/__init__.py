"""`tavern play`: one game against bots, with no set-up."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Annotated, Any, cast

from tavern_cli.cli.commands.games import AnyRule, load_game, whole_game_name
from tavern_cli.cli.commands.nights import Seed, settings_for
from tavern_cli.cli.commands.table.referee import Referee
from tavern_cli.cli.input.options import HouseFile, argument, number, option, seconds
from tavern_cli.cli.input.request import Request
from tavern_cli.cli.input.session import Session
from tavern_cli.cli.input.verbs import App
from tavern_cli.cli.output.answers import Answer, Stream
from tavern_cli.cli.output.page import Page
from tavern_cli.cli.reports.supplied import AnyReport
from tavern_cli.core import limits
from tavern_cli.core.prose import YOU, coins, plain_verb
from tavern_cli.core.reading.files import read_lines
from tavern_cli.core.reading.words import normalise
from tavern_cli.core.refusals import Unreadable, usage
from tavern_cli.core.rules.house import read_rules
from tavern_cli.games import GAMES
from tavern_cli.night.file import open_record
from tavern_cli.night.lines import read_game_name
from tavern_cli.night.table import Dealing

app = App()
_BOTS, _DEALER = "Mira Bram Orla Tove Finn Sana Wren".split(), "Dee"
_GAMES = "threes, sigils, hex, morris, kings-ascent, queens-ascent or captain."
_RIVALS = "How many play besides you and any dealer (default: the fewest)."
_SAVE = "Keep the game's record in this new file."


@app.verb("play threes")
def play(
    request: Request,
    game: Annotated[str, argument("GAME", _GAMES, tab=lambda: [*GAMES])],
    bots: Annotated[int | None, number("--bots", 1, limits.PLAYERS - 1, _RIVALS)] = None,
    save: Annotated[str | None, option("--save FILE", _SAVE)] = None,
    seed: Seed = None,
    rule: AnyRule = None,
    house_file: HouseFile = None,
    time_limit: Annotated[float, seconds()] = 1.0,
) -> Stream:
    """Learn a game by playing it against bots."""
    session, name = request.session, read_game_name(GAMES, whole_game_name(game, GAMES))
    settings, report = settings_for(session, (), house_file, time_limit), load_game(name)
    rules = read_rules(report.kind.book, rule or ())
    rivals = [*_BOTS, *(f"Bot {n}" for n in range(len(_BOTS) + 1, limits.PLAYERS))]
    rivals, dealers = rivals[: bots or report.usual_players - 1], [_DEALER] * report.kind.has_dealer
    headers = [
        f"game: {name}",
        f"players: {', '.join([YOU, *rivals])}",
        *(f"dealer: {dealer}" for dealer in dealers),
        *report.usual_headers,
    ]
    if needs := Referee(settings, session, [("", "\n".join(headers))]).record.needs:
        raise usage(f"--bots does not suit {report.kind.book.title}. {needs.reason}")
    with ExitStack() as stack:
        file = stack.enter_context(open_record(save)) if save else None
        if file and file.text:
            raise Unreadable("--save needs a new file, and that one holds something.", "file")
        dealing = Dealing([*rivals, *dealers], seed, YOU)
        referee = Referee(settings, session, [("", "")], YOU, dealing, file)
        referee.table.agree_on(rules, dealing.bots)
        for line in headers:
            referee.table.write(line)
        return Stream(_game(referee, report, session, stack.pop_all()), conversation=True)


def _game(
    referee: Referee, report: AnyReport, session: Session, held: ExitStack
) -> Iterator[Answer]:
    """What you type reaches the game only as an action of your seat."""
    with held, session.open("-") as stream:
        if session.can_ask:
            from tavern_cli.cli.commands.table.prompt import typed_lines

            lines: Iterator[str | Unreadable] = typed_lines(
                referee.record,
                lambda: {
                    "": [*map(plain_verb, _seen(referee)["legal"]), "hint", "undo", "help", "quit"]
                },
            )
        else:
            lines = (line for _, line in read_lines(stream))
        yield _how_to_play(report)
        yield _with_your_view(referee, referee.answer("deal"))
        referee.table.keep_all()
        while (
            not (referee.has_quit or _seen(referee)["finished"])
            and (line := next(lines, None)) is not None
        ):
            match normalise(line).split() if isinstance(line, str) else None:
                case None | ["quit" | "exit"]:
                    yield _for_you(referee.answer(line))
                case []:
                    continue
                case ["help" | "?", *_]:
                    yield _how_to_play(report)
                case ["hint", *_]:
                    yield referee.hint(YOU)
                case ["hand" | "board" | "status", *_]:
                    yield referee.view(YOU)
                case ["undo", *more] if all(map(str.isdecimal, more)):
                    yield _with_your_view(referee, referee.answer(line))
                case _:
                    words = _with_its_verb(str(line), referee, report)
                    yield _with_your_view(referee, referee.act(YOU, words))


def _seen(referee: Referee) -> dict[str, Any]:
    return cast(dict[str, Any], referee.view(YOU).fields["view"])


def _with_its_verb(line: str, referee: Referee, report: AnyReport) -> str:
    """A value alone is for the one verb that is due. Your own name adds nothing."""
    words = line.split(maxsplit=1)
    line = words[-1] if normalise(words[0]) == normalise(YOU) else line
    notation = report.kind.notation
    verbs = {notation.verbs[legal.split()[0]] for legal in _seen(referee)["legal"]}
    fitting = [verb for verb in verbs if not verb.takes_coins and verb.form not in ("", "TEXT")]
    is_bare = not notation.split(line) and "" not in notation.phrases
    return f"{fitting[0].word} {line}" if is_bare and len(fitting) == 1 else line


def _how_to_play(report: AnyReport) -> Answer:
    book = report.kind.book

    def explain(page: Page) -> None:
        page.say(book.how_to_play)
        page.say(f"{report.how_to_type} At any time: hint, undo, help or quit.")
        page.say("")

    return Answer(book.title, {"how_to_play": book.how_to_play}, explain, short=True)


def _for_you(answer: Answer) -> Answer:
    """Without the fields that are for whoever keeps a record."""
    own = ("error", "valid", "violations", "exit", "written")
    kept = {key: answer.fields[key] for key in own if key in answer.fields}
    return replace(answer, fields=kept, disputed=None)


def _with_your_view(referee: Referee, answer: Answer) -> Answer:
    """What has just been done, and then what you can see and may do, or who won and why."""
    if answer.exit:
        return _for_you(answer)
    first, *others = referee.told or ["You are first."]
    seen = referee.view(YOU)
    view = cast(dict[str, Any], seen.fields["view"])

    def explain(page: Page) -> None:
        for sentence in others:
            page.say(sentence)
        page.gap()
        if seen.explain:
            seen.explain(page)
        if view["finished"]:
            page.say(seen.summary)
            page.say(_won_or_lost(view["winners"], view["net"][YOU]), "bold")

    ending = {key: view[key] for key in ("finished", "winners", "net") if key in view}
    answer = _for_you(answer).adding(view=view, **ending)
    return replace(answer, headline=first, explain=explain, short=True)


def _won_or_lost(winners: Sequence[str], net: int) -> str:
    if net:
        return f"You {'win' if net > 0 else 'lose'} {coins(abs(net))}."
    if YOU in winners:
        return "You win." if len(winners) == 1 else "You share the win."
    return "You lose." if winners else "Nobody wins."
