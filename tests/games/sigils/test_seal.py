import hashlib
import re
import time

import pytest

import tavern_cli
from tavern_cli.cli.output.stderr import PATIENCE
from tavern_cli.games.sigils.rules import TILES
from tests.asking import LINE, ask, codes, refusal
from tests.terminals import finish, on_screen, on_terminal

FOUL = "mind body soul air earth fire water sun moon"
OTHER = "soul body mind air fire earth water sun moon"
ANY_TILE = re.compile(rf"\b({'|'.join(TILES)})\b|[☿🜔🜍🜁🜃🜂🜄☉☽]", re.IGNORECASE)


def by_the_manual(line, key):
    password = f"{line}\n{key}".encode()
    digest = hashlib.scrypt(password, salt=b"tavern seal 1", n=16384, r=8, p=1, dklen=10)
    return digest.hex("-", 2)


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("  Oak   47 ", "oak 47"),
        ("STRAẞE–e\u0301", "strasse-é"),
        ("७ ७ ９", "७ ७ ９"),
        ("चाबी", "चाबी"),
    ],
)
def test_a_seal_opens_with_a_key_that_its_dealer_chose(typed, key):
    opening = ["--seal", by_the_manual(LINE, key), "--key", typed]
    assert ask(["sigils", "validate", "☿🜔🜍🜁🜂🜃🜄☉☽", *opening])["sealed"]


def test_a_seal_is_made_as_the_manual_says_and_never_with_a_chosen_key():
    answer = ask(f"sigils seal {LINE}")
    assert answer["seal"] == by_the_manual(LINE, answer["key"])
    assert "--key" in refusal(f"sigils seal {LINE} --key oak")


def test_a_drawn_key_is_new_each_time_and_opens_its_seal():
    first, second = ask(f"sigils seal {LINE}"), ask("sigils seal -", input=LINE)
    assert first["key"] != second["key"] and first["key"] not in first["summary"]
    seal = first["seal"].replace("-", "").upper()
    assert ask(f"sigils validate {LINE} --seal {seal} --key {first['key'].upper()}")["sealed"]


def test_another_line_or_key_breaks_the_seal():
    seal = f"--seal {by_the_manual(LINE, 'oak')}"
    assert codes(f"sigils validate {OTHER} {seal} --key oak") == ["seal"]
    assert codes(f"sigils validate {FOUL} {seal} --key oak") == ["air-earth", "fire-water", "seal"]
    answer = ask(f"sigils settle --dealer '{LINE}' 'Ann={OTHER}' {seal} --key ash")
    assert (answer["sealed"], answer["dealer_foul"], answer["dealer_next_ante"]) == (False, True, 2)
    assert answer["payouts"] == {"Ann": 3, "dealer": 0} and "seal is broken" in answer["summary"]


@pytest.mark.parametrize("options", ["--key oak", f"--seal {'0' * 20}", "--seal 12 --key oak"])
def test_half_a_seal_is_refused(options):
    assert "seal" in refusal(f"sigils validate {LINE} {options}")


@pytest.mark.parametrize("key", ["", "  ", "oak!", "oak#1"])
def test_a_bad_key_is_refused_without_being_quoted(key):
    message = refusal(["sigils", "validate", LINE, "--seal", "0" * 20, "--key", key])
    assert "A key is" in message and "oak" not in message


@pytest.mark.parametrize(("line", "code"), [(LINE, 0), (FOUL, 1), ("sun sun", 1), ("sun mooon", 2)])
def test_sealing_names_no_tile(line, code):
    result = tavern_cli.run(f"sigils seal {line}")
    messages = [violation["message"] for violation in result.data.get("violations", [])]
    assert (result.exit, "seal" in result.data) == (code, code == 0)
    assert not ANY_TILE.search(" ".join([result.text, *messages]))


def test_without_a_terminal_the_line_must_be_given():
    assert "terminal" in refusal("sigils seal")


def test_on_a_terminal_the_line_does_not_show_and_the_key_is_drawn():
    with on_terminal("sigils seal") as screen:
        for prompt, typed in (
            ("Your line", "mind bdoy"),
            ("(?s)Try again.*show", LINE),
        ):
            screen.expect(prompt)
            screen.sendline(typed)
        code, shown = finish(screen)
    key = re.search("Key: ([-a-z0-9]+)", shown)[1]
    assert code == 0 and by_the_manual(LINE, key) in shown and not ANY_TILE.search(shown)


@pytest.mark.parametrize("reply", ["", "y"])
def test_on_a_terminal_the_reason_for_a_foul_comes_on_request(reply):
    with on_terminal("sigils seal") as screen:
        for prompt, typed in (("Your line", FOUL), ("Foul", reply)):
            screen.expect(prompt)
            screen.sendline(typed)
        code, shown = finish(screen)
    assert (code, bool(ANY_TILE.search(shown))) == (1, reply == "y")


def test_a_double_ante_is_owed_once_and_moves_nobody_among_the_payers():
    settle = f"sigils settle --dealer '{LINE}' Ann=dealer Bob=dealer --paid Bob"
    assert ask(f"{settle} --double-ante ann")["payouts"] == {"Ann": 2, "Bob": 3, "dealer": 0}
    assert ask(f"{settle} --double-ante dealer")["pot"] == 5
    assert ask(f"{settle} --double-ante Ann,Bob --double-ante Ann")["pot"] == 6
    assert "'Cat'" in refusal(f"{settle} --double-ante Cat")


def test_a_dealer_who_takes_their_time_sees_the_prompts_and_no_progress():
    with on_terminal("sigils seal --time-limit 0.1") as screen:
        screen.expect("Your line")
        time.sleep(2 * PATIENCE)
        assert on_screen(screen) == ["Your line (it will not show):"]
        screen.sendline(LINE)
        code, shown = finish(screen)
    assert (code, "Working" in shown) == (0, False)


def test_a_line_typed_slowly_as_input_draws_no_progress():
    with on_terminal("sigils odds - --brief --time-limit 0.5") as screen:
        screen.sendline("1=sun 2=moon")
        time.sleep(4 * PATIENCE)
        screen.sendeof()
        code, shown = finish(screen)
    assert (code, "Working" in shown) == (0, False)
