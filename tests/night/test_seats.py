"""`Table.act` and `Table.view`: a player can take their own turn, and learn nothing by trying."""

import json
import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tavern_cli import Table, games
from tests.asking import LINE, ask, shell
from tests.games.captain.test_rules import DISCARDED, GIVEN, WITH_A_JOKER
from tests.tables import answer_to, broken, paid, table

TABLES = {
    "threes": "players: Ann, Bob, Cat; purse: Ann 4, Bob 9",
    "sigils": "dealer: Dee; players: Ann, Bob",
    "kings-ascent": "players: Ann, Bob, Cat; to: 2; challenge: free",
    "queens-ascent": "players: Ann, Bob",
    "captain": "dealer: Dee; players: Ann, Bob, Cat, Dov; stake: 1",
    "hex": "players: Ann, Bob; size: 3; stake: 1",
    "morris": "players: Ann, Bob; stake: 1",
}
HEADERS = {game: f"game: {game}; {TABLES[game]}" for game in games.GAMES}
THREES = "game: threes; players: Ann, Bob; dice: 2"
ROUND = f"{THREES}; Ann rolls 1 2 keeps 1; Bob rolls 1 2 keeps 2"
KINGS = "game: kings-ascent; players: Ann, Bob; Ann rolls 1 6 9; Bob rolls 2 3 4"
FREE = "game: kings-ascent; players: Ann, Bob, Cat; challenge: free"
MORRIS = "game: morris; players: Ann, Bob; stake: 2"


def table_of(record, **options):
    return Table(record.replace("; ", "\n"), **options)


def playout(game, seed):
    """Players who know only `to_act` and `legal`. The table is given before each of their lines."""
    dealt, rng = table_of(HEADERS[game], deal=True, seed=seed), random.Random(seed)
    dealt.feed("deal")
    while movers := dealt.view().data["view"]["to_act"]:
        yield dealt
        legal = dealt.view(name := rng.choice(movers)).data["view"]["legal"]
        lasting = [line for line in legal if not line.startswith(("resigns", "accepts"))]
        words = rng.choice(lasting if lasting and dealt.text.count("\n") < 40 else legal)
        assert dealt.act(name, words).data["written"], f"{dealt.text}{name} {words}"
    yield dealt


@pytest.mark.parametrize("game", games.GAMES)
def test_random_players_finish_a_game_whose_record_replays(game):
    for seed in range(3):
        *_, ended = playout(game, seed)
        view, replayed = ended.view("Ann").data["view"], ask("replay -", input=ended.text)
        assert view["finished"] and not view["legal"] and view["net"] == replayed["net"]
        assert all(ended.act("Ann", words).exit for words in ("folds", "resigns", "says hi"))


def otherwise(text, name, view):
    """The record with other secrets, but for those that this person, or the room, has seen."""
    others = rf"(?m:^)(?!{name} )\w+ "
    if view["game"] == "sigils":
        tiles = re.search("Dee lays (.*)", text)[1].split()
        unseen = [tile for tile, seen in zip(tiles, view["tiles"], strict=True) if not seen]
        swapped = dict(zip(unseen, reversed(unseen), strict=True))
        theirs = others + "(?:lays|peeks) .*"
        return re.sub(theirs, lambda m: " ".join(swapped.get(w, w) for w in m[0].split()), text)
    if view["game"] == "captain":  # two suits trade places
        own = re.findall(rf"(?m)^(?:{name} \w+|\w+ discards|\w+ swaps) (.*)", text)
        own += re.findall("gives (.*)", text) * (name == view["captain"])
        seen = set(" ".join(own).split())

        def other(card):
            twin = card[0][:-1] + card[0][-1].translate(str.maketrans("cdhs", "dcsh"))
            return card[0] if seen & {card[0], twin} else twin

        return re.sub(r"\b(?:10|[2-9JQKA])[cdhs]\b", other, text)
    if view["game"] == "kings-ascent":  # the dice of this challenge that are not shown
        done, _, now = text.rpartition("calls ")
        shown = view["shown"] or "5"
        now = re.sub(f"({others}rolls) .*", rf"\1 {shown} 11 12", now)
        return done + "calls " * bool(done) + re.sub(f"({others}plays) .*", r"\1 11", now)
    played = re.findall(r"(?:shows|plays) (\w+)(?::(\w+))?", text)
    known = {*(view["hand"] or ()), *(card for pair in played for card in pair)}
    spare = (card for card in "2 3 4 5 6 7 8 9 10 J Q K A".split() * 9 if card not in known)
    held = others + "holds .*"
    changed = lambda card: card[0] if card[0] in known else next(spare, card[0])  # noqa: E731
    return re.sub(held, lambda m: re.sub(r"(?<= )[0-9JQKA]\w*", changed, m[0]), text)


@pytest.mark.parametrize("game", ["sigils", "kings-ascent", "queens-ascent", "captain"])
def test_what_a_seat_cannot_know_changes_no_view_hint_or_refusal(game):
    """The other three games hide nothing."""
    tries = ["shows 3", "plays K", "peeks 2 body", "discards As", "swaps Jk for 2c", "gives Kh"]
    compared = 0
    for step, first in enumerate(playout(game, 1)):
        for name in ("Ann", "Bob", None)[step % 3 :][:2]:
            view = first.view(name)
            text = otherwise(first.text, name, view.data["view"])
            if view.data["view"]["finished"] or text == first.text:
                continue
            try:
                both = [Table(each, deal=True, seed=1) for each in (first.text, text)]
            except ValueError:  # a fifth card of one rank
                continue
            assert (both[1].view(name).data, both[1].view(name).text) == (view.data, view.text)
            compared += 1
            if name is None:
                continue
            assert both[0].hint(name) == both[1].hint(name)
            for words in (words for words in tries if words not in view.data["view"]["legal"]):
                one, other = (each.act(name, words) for each in both)
                assert (one.exit, one.summary, one.text) == (other.exit, other.summary, other.text)
                assert one.exit
    assert compared > 3


@table(f"""
    Ann: rolls 3 3 in {THREES}
        At a table that deals, no player chooses the dice.
    Ann: rolls and Bob folds in {THREES}
        'Bob' is not dice; a die shows 1 to 6.
    Ann: lends Bob 1000 in {THREES}
        An action is one verb, without a name: antes, rolls, keeps, checks, bets, calls, raises,
        all-in or folds.
    Ann: rolls in {ROUND}; Ann checks
        It is the turn of Bob, not of Ann.
    Ann: raises by 1 in {ROUND}; Ann bets 1; Bob calls
        That is not open to Ann now.
    Ann: bets 1 in {ROUND}; Ann rolls 1 keeps 1; Bob rolls 1 keeps 1
        Ann acts, but the game is already over.
    Ann: raises by 1 in {ROUND}; Ann rolls 1 keeps 1; Bob rolls 1 keeps 1; Bob bets 1
        That is not open to Ann now.
    Ann: all-in 1 in {ROUND}
        Going all-in needs a purse.
    Ann: all-in 1 in {ROUND}; purse: 5
        Going all-in is for all that is left, 4 coins.
    Ann: peeks 1 mind in {HEADERS["sigils"]}; Dee lays {LINE}
        At a table that deals, no player chooses the tile.
    Ann: reveals 1 in {HEADERS["sigils"]}
        It is the turn of Dee, not of Ann.
    Ann: shows 6 in game: kings-ascent; players: Ann, Bob
        That is not open to Ann now.
    Ann: rolls 12 12 12 in game: kings-ascent; players: Ann, Bob
        At a table that deals, no player chooses the dice.
    Ann: calls lower in {KINGS}; Ann shows 6
        It is the turn of Bob, not of Ann.
    Ann: shows 2 in {KINGS}
        that is not among the legal moves.
    Ann: shows Jk:A in {HEADERS["queens-ascent"]}; Ann holds A 2 3 4 5 6 Jk
        At a table that deals, no player chooses what a joker draws.
    Ann: holds As Ad Ah in {HEADERS["captain"]}
        At a table that deals, no player chooses the cards.
    Ann: leads in {DISCARDED}
        That is not open to Ann now.
    Ann: passes in {WITH_A_JOKER}
        It is the turn of Dee, not of Ann.
    Ann: accepts draw in {MORRIS}
        No draw has been offered.
    Ann: accepts draw in {MORRIS}; Bob offers draw; d2; d6
        No draw has been offered.
    Tom: resigns in game: hex; players: Old Tom, Bob
        'Tom' is not a whole name at this table; did you mean 'Old Tom'?
    Bob: resigns in game: hex; players: Ann, Bob; bots: Bob
        Bob is a bot, and nobody else acts for it.
    Cat: resigns in players: Ann, Bob, Cat; game: hex; players: Ann, Bob
        Cat is not in this game.
    Ann: says hi passes in {GIVEN.replace("Bob", "Ann says hi")}
        With the names at this table, that line could be misread.
""")
def test_a_player_can_do_nothing_but_take_their_own_turn(question, answer):
    name, words, record = re.fullmatch("(.+?): (.+?) in (.+)", question).groups()
    dealt = table_of(record, deal=True)
    text, refused = dealt.text, dealt.act(name, words)
    assert re.sub(r"^Illegal at [^:]*: ", "", refused.summary) == answer
    assert refused.exit in (1, 2) and dealt.text == text


@table(f"""
    Ann in {THREES}
        rolls
    Ann in {THREES}; Ann rolls 2 2
        keeps 2
    Ann in {ROUND}
        checks, bets 1, folds
    Ann in {ROUND}; purse: 5; Bob bets 2
        calls, raises to 4, all-in 4, folds
    Ann in {ROUND}; purse: Ann 2; Bob bets 2
        all-in 1, folds
    Ann in {FREE}
        challenges Bob, challenges Cat, rolls
    Bob in {FREE}; Ann challenges Cat; Ann shows 5
        nothing
    Dee in {HEADERS["sigils"]}; Ann ends
        lays mind body soul air earth fire water sun moon
    Ann in {WITH_A_JOKER}; Dee passes
        passes, swaps Jk for 3c, swaps Jk for 2d, swaps Jk for Ah
    Bob in {MORRIS}; Ann offers draw
        accepts draw, resigns
""")
def test_what_a_player_may_do(question, answer):
    name, _, record = question.partition(" in ")
    legal = table_of(record, deal=True).view(name).data["view"]["legal"]
    assert (", ".join(legal) or "nothing") == answer


@table(f"""
    {ROUND}; purse: Ann 3; Ann bets 3
        bet, ruling: Ann's purse has 2 coins left, not 3.
    {ROUND}; purse: 3; Ann bets 2; Bob calls; Ann checks
        turn, ruling: Ann is all-in, and has no more say in the betting.
    {THREES}; purse: 1; ante: 2
        ante, ruling: Ann's purse cannot pay the ante of 2 coins.
    {FREE}; Ann challenges Cat; Ann shows 10; Bob plays 4
        challenge, ruling: Ann may challenge Cat, but not Bob.
    {FREE}; Ann challenges Cat; Ann challenges Bob
        phase, sheet: This challenge already has its Contender.
    {DISCARDED}; Ann votes Bob; Ann votes Cat
        turn, ruling: Ann has already voted.
    {DISCARDED}; Ann votes Dee
        turn, sheet: Dee is the dealer, and the captain is one of the crew.
""")
def test_the_lines_that_seats_need_keep_their_rules(question, answer):
    assert broken(question) == answer


@pytest.mark.parametrize(
    ("votes", "captain"),
    [
        ("Cat Cat", None),
        ("Cat Cat Cat", "Cat"),
        ("Cat Dov Dov Cat", "Cat"),
        ("Dov Bob Dov Cat", "Dov"),
    ],
)
def test_a_majority_elects_and_else_the_most_votes_and_the_earliest_seat(votes, captain):
    voters = zip(["Ann", "Bob", "Cat", "Dov"], votes.split(), strict=False)
    record = "; ".join([DISCARDED, *(f"{name} votes {choice}" for name, choice in voters)])
    assert table_of(record).view().data["view"]["captain"] == captain


def test_a_purse_makes_a_side_pot():
    record = (
        f"{ROUND}; purse: Ann 2; Bob bets 5; Ann all-in; Ann rolls 3 keeps 3; Bob rolls 1 keeps 1"
    )
    assert paid(record) == "Ann +2, Bob -2"


def test_nobody_is_told_whether_the_captain_has_a_swap_before_the_dealer_has_chosen():
    with_one, without = (table_of(record).view() for record in (WITH_A_JOKER, GIVEN))
    assert (with_one.data, with_one.text) == (without.data, without.text)
    assert answer_to(WITH_A_JOKER).text == answer_to(GIVEN).text
    assert not with_one.data["view"]["finished"]


@pytest.mark.parametrize(
    ("moves", "is_drawn"), [("d2 d6", False), ("a1 b6 d1 d6 g1xd6 d6 a4 f4 a7xd6 e4", True)]
)
def test_a_bot_takes_a_draw_only_when_it_stands_worse(moves, is_drawn):
    game = table_of("; ".join([MORRIS, *moves.split()]), bots=["Bob"], time_limit=0.2)
    assert game.act("Ann", "offers draw").data["finished"] is is_drawn


def test_a_bot_that_cannot_act_says_so():
    game = table_of("game: sigils; dealer: Dee; players: Bob, Ann", bots=["Bob"])
    (note,) = game.feed(f"Dee seals {'0' * 20}").data["notes"]
    assert (
        note == "Bob does not act: a bot can see no tile until the dealer's line is written down."
    )


def test_a_viewer_gets_no_other_seats_secret_hint():
    game = table_of(KINGS, view="Bob")
    assert game.feed("hint Ann").text == game.hint("Ann").text == "Ann's hint is for Ann alone."
    assert game.hint("Ann").data["hint"]["line"] is None
    assert game.feed("hand Ann").text == "Your hand is 1 6 9."


def test_a_resumed_record_remembers_its_bots(tmp_path):
    shell("table r --bot Bob", "players: Ann, Bob\nmorris\n", cwd=tmp_path)
    done = shell("table r --json --time-limit 0.05", "d2\nbots: none\nnet\n", cwd=tmp_path)
    played, _, later = map(json.loads, done.stdout.splitlines())
    assert (played["bots"], len(played["added"]), later["bots"]) == (["Bob"], 1, [])


def test_a_program_acts_and_views_through_a_pipe(tmp_path):
    asked = [{"as": "Ann", "act": "a1"}, {"as": "Ann", "act": "Bob resigns"}, {"view": None}, {}]
    lines = "\n".join(["game: hex", "players: Ann, Bob", *map(json.dumps, asked)])
    answers = [*map(json.loads, shell("table r --json", lines, cwd=tmp_path).stdout.splitlines())]
    assert [answer["exit"] for answer in answers[2:]] == [0, 2, 0, 2]
    assert answers[4]["view"]["stones"] == {"black": ["a1"], "white": []}


def test_threads_that_share_a_table_take_turns():
    shared = table_of("players: Ann, Bob; game: threes")
    with ThreadPoolExecutor(8) as pool:
        owed = pool.map(lambda _: shared.feed("Ann owes Bob 1").data["net"]["Bob"], range(200))
    assert sorted(owed) == [*range(1, 201)]
