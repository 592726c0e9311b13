"""What a game's `cli` module hands to the rest of the program."""

from collections.abc import Callable, Collection
from typing import Annotated, Any

from tavern_cli.core.referee.replay import Replay
from tavern_cli.core.referee.rulebook import Rulebook
from tavern_cli.terminal.answers import Answer
from tavern_cli.terminal.verbs import Verbs, option

PotOption = Annotated[str, option("--pot", "COINS", "The coins at stake (default 0).")]


class GameCommands(Verbs):
    """A game's verbs, with its rulebook and its part in `replay`.

    `report_replay` answers for a legal record: with the settlement if the game is finished,
    and otherwise with where it stands. `words` are what a shell offers to complete.
    """

    book: Rulebook

    def __init__(
        self,
        book: Rulebook,
        games: Collection[str],
        replay: type[Replay[Any]],
        report_replay: Callable[[Any], Answer],
        words: Collection[str] = (),
    ) -> None:
        about = f"{book.title}. For its rules, run `tavern rules {book.name}`."
        super().__init__(book.name, about, book=book, games=games)
        self.replay = replay
        self.report_replay = report_replay
        self.words = words
