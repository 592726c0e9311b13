"""`tavern play` in a terminal emulator, by what its screen shows."""

import re
import time
from contextlib import contextmanager

import pytest

from tavern_cli import Table, games
from tests.terminals import Player, finish, on_screen, on_terminal


@contextmanager
def playing(options):
    with on_terminal(f"play {options}") as terminal:
        yield Player(terminal)


def hinted(player):
    """What the screen advises, as it is typed."""
    player.types("hint")
    found = re.search(r"Hint: You (.*?)(?: \(an estimate\))?;", player.words)
    return found[1] if found else "pass"


@pytest.mark.parametrize("game", games.GAMES)
def test_each_game_is_played_to_its_end_on_one_screen(game):
    seconds = 0.05 if game in ("hex", "morris") else 30
    with playing(f"{game} --seed 3 --level easy --time-limit {seconds}") as player:
        assert "How to play" in player.screen
        for asking in "rules", "help":
            assert player.types(asking).startswith("Game 1")
        for _ in range(100):
            assert player.screen.startswith("Game 1") and player.screen.endswith("\n>")
            assert "Purses: You " in player.screen
            if "Another game?" in player.screen:
                break
            assert "You may type" in player.screen
            player.types(hinted(player))
        assert "Another game?" in player.screen and not player.scrolled_off
        assert "rule sheet" not in player.words or "But if your table" in player.words
        purse = re.search(r"Purses: You (\d+)", player.words)[1]
        assert player.types("").startswith("Game 2")
        assert f"After 1 game, you have {purse} coin" in player.types("quit")
        assert finish(player.terminal)[0] == 0


def test_the_largest_crew_fits_the_screen_while_it_talks():
    with playing("captain --bots 7 --seed 1") as player:
        player.types("pass")
        assert len(re.findall(r"(?m)^\w+ +'", player.types("say I would love it"))) == 8
        assert "names a card" in player.types("say I have an ace")
        assert "Your hand" in player.screen and not player.scrolled_off


@pytest.mark.parametrize("level", ["easy", "fair"])
def test_a_tile_is_hidden_again_at_enter_but_at_easy(level):
    def dealers_tiles():
        return re.findall(r"\w+|\?", re.search("Dee laid(.*)", player.screen)[1])

    with playing(f"sigils --seed 4 --level {level}") as player:
        assert "place 3: Moon" in player.types("reveal 3") and dealers_tiles()[2] == "Moon"
        player.types("")
        assert player.screen.count("Moon") == (3 if level == "easy" else 1)
        assert (dealers_tiles() == ["?"] * 9) == (level == "fair") and not player.scrolled_off


def test_a_line_is_arranged_by_exchanges_and_laid_by_one_word():
    with playing("sigils --seed 4") as player:
        for line in "swap 1 2", "end", "swap moon with 3":
            player.types(line)
        assert re.search("Your line . Body.. Mind.. Moon.* Soul.\n", player.screen)
        assert "Name two places" in player.types("swap 1")
        assert re.search("You +. Body.. mind.. Moon.* soul.\n", player.types("lay"))


def test_two_people_play_morris_and_a_mill_asks_which_stone_to_take():
    with playing("morris --bots 0") as player:
        for point in "d2 d6 f4 b4 f2 g4 b2".split():
            player.types(point)
        assert "Player 1 is to move. b2 closes a mill" in player.words
        assert "b4, d6, g4 or nothing?" in player.words
        assert "no enemy stone on a1" in player.types("a1")
        assert (
            "Player 1 plays b2xd6." in player.types("d6") and "Player 2 is to move" in player.screen
        )
        player.types("undo")
        player.types("b2")
        assert "Player 1 plays b2x-." in player.types("nothing")


def test_nothing_draws_over_the_prompt():
    with playing("queens-ascent --seed 7") as player:
        time.sleep(1)  # longer than a progress bar waits
        player.types("show 5")
        assert (
            on_screen(player.terminal)[-1] == ">"
            and "Working" not in player.terminal.logfile_read.getvalue()
        )


@pytest.mark.parametrize("command", ["play threes", "table night.txt"])
def test_a_dumb_terminal_gets_plain_lines(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with on_terminal(command, "dumb") as terminal:
        terminal.expect("> ")
        terminal.send("quit\r")
        code, shown = finish(terminal)
    assert code == 0 and "\x1b" not in shown


def test_the_tables_board_is_the_same_picture():
    with playing("threes --seed 4") as player:
        picture = re.search(r"(?s)\n +┌.*┘\n", player.types("keep 1"))[0]
    table = Table("game: threes\nplayers: You, Mira\npurse: 20\nYou rolls 21551 keeps 1\n")
    table.feed("Mira rolls 26145 keeps 1")
    assert picture.split("Mira")[0].split(",")[0] in table.feed("board").text


def test_your_move_is_shown_while_a_bot_thinks_and_a_declined_draw_is_told_once():
    with playing("morris --level hard --time-limit 0.05") as player:
        player.types("d2")
        assert "You play d2.\r\n\r\nMira is thinking." in player.terminal.logfile_read.getvalue()
        assert "You offer a draw." in player.types("offer draw") and "declined" in player.screen
        assert "declined" not in player.types(hinted(player))
