"""Random legal games, written down: `replay` agrees with `settle`, and finds a spoiled line."""

import random
from collections import Counter

import pytest

from tavern_cli.games.sigils.rules import TILES
from tests.asking import LINE, ask, disputes, refusal

NAMES = ["Ann", "Old Tom", "Zoë", "Ann Marie", "Дов"]
DECK = [rank + suit for rank in "A23456789TJQK" for suit in "cdhs"] + ["Jk", "Jk"]


def replay(lines, exit=0, options=""):
    return ask(f"replay - {options}", exit, input="\n".join(lines))


def headers(game, players, *more):
    return [f"game: {game}", f"players: {', '.join(players)}", *more]


def sigils(chance):
    players = NAMES[: chance.randint(2, 4)]
    dealer = chance.choice([LINE, " ".join(chance.sample(TILES, 9))])
    lines, held, paid = [*headers("sigils", players, "dealer: Dee"), f"Dee lays {dealer}"], {}, []
    for turn in range(last := chance.randint(1, 9)):
        name = players[turn % len(players)]
        held.pop(name, None)
        place = chance.choice([p for p in range(1, 10) if p not in held.values()])
        lines.append(f"{name} {chance.choice(['reveals', 'peeks'])} {place}")
        if "peeks" in lines[-1]:
            held[name] = place
            paid.append(name)
    paid.append(players[last % len(players)])
    spoiled = len(lines), f"{players[(last + 1) % len(players)]} ends", "turn"
    laid = {name: chance.choice([dealer, " ".join(chance.sample(TILES, 9))]) for name in players}
    lines += [f"{paid[-1]} ends", *(f"{name} lays {line}" for name, line in laid.items())]
    seats = [f"{name}={line}" for name, line in laid.items()]
    settled = ask(["sigils", "settle", *seats, "--dealer", dealer, "--paid", ",".join(paid)])
    settled["payouts"]["Dee"] = settled["payouts"].pop("dealer")
    return lines, {key: settled[key] for key in ("pot", "winners", "payouts")}, spoiled


def threes(chance):
    players = NAMES[: chance.randint(2, 5)]
    lines, kept, paid = headers("threes", players), dict.fromkeys(players, ""), Counter(players)
    still_in, all_in = list(players), set()
    while len(still_in) > 1 and (rollers := [n for n in still_in if len(kept[n]) < 5]):
        for name in chance.sample(rollers, len(rollers)):
            roll = "".join(chance.choices("123456", k=5 - len(kept[name])))
            kept[name] += roll[0] * roll.count(roll[0])
            spoiled = len(lines), f"{name} rolls {roll}1 keeps 1", "dice-count"
            lines.append(f"{name} rolls {roll} keeps {roll[0]}")
        bet = chance.randint(1, 4)
        for i, name in enumerate([n for n in still_in if n not in all_in]):
            verb = chance.choice(["calls", "calls", "folds", "all-in 1"]) if i else f"bets {bet}"
            lines.append(f"{name} {verb}")
            paid[name] += {"folds": 0, "all-in 1": 1}.get(verb, bet)
            all_in |= {name} if verb == "all-in 1" else set()
            still_in = [n for n in still_in if n != name or verb != "folds"]
    seats = [f"{name}={kept[name] if name in still_in else 'fold'}" for name in players]
    stakes = ",".join(f"{name}={coins}" for name, coins in paid.items())
    settled = ask(["threes", "settle", *seats, "--paid", stakes])
    assert sum(settled["payouts"].values()) == paid.total()
    return lines, {key: settled[key] for key in ("pot", "winners", "payouts")}, spoiled


def ascent(game, chance):
    players, cards = NAMES[: chance.randint(2, 4)], chance.sample(DECK[:52], 28)
    lines, scores = headers(game, players, "stake: 2"), dict.fromkeys(players, 0)
    hands = {name: cards[i * 7 : i * 7 + 7] for i, name in enumerate(players)}
    if game == "kings-ascent":
        hands = {name: chance.choices(range(1, 13), k=7) for name in players}
    else:
        lines += [f"{name} holds {' '.join(hands[name])}" for name in players[1:]]
    seat, net = 0, dict.fromkeys(players, 0)
    while len(holding := [n for n in players[seat:] + players[:seat] if hands[n]]) > 1:
        monarch, contender = holding[:2]
        shown, played, call = (
            hands[monarch].pop(),
            hands[contender].pop(),
            chance.choice(["higher", "lower"]),
        )
        spoiled = len(lines), f"{contender} shows {shown}", "turn"
        lines.append(f"{monarch} shows {shown}")
        lines += chance.sample([f"{contender} plays {played}", f"{monarch} calls {call}"], 2)
        won = ask(f"{game} settle --shows {shown} --plays {played} --calls {call}")["winner"]
        winner, loser = (monarch, contender) if won == "monarch" else (contender, monarch)
        scores[winner], net[winner], net[loser] = (
            scores[winner] + 1,
            net[winner] + 2,
            net[loser] - 2,
        )
        seat = players.index(contender)
        if game == "kings-ascent" and not all(hands.values()):
            break
    winners = [name for name in players if scores[name] == max(scores.values())]
    return lines, {"scores": scores, "winners": winners, "net": net}, spoiled


def captain(chance):
    players, deck = NAMES[: chance.randint(4, 5)], chance.sample(DECK, 54)
    hands = {name: [deck.pop() for _ in range(3)] for name in players}
    hands["Dee"] = [deck.pop() for _ in range(len(players) + 1)]
    lines = headers("captain", players, "dealer: Dee")
    lines += [f"{name} holds {' '.join(hand)}" for name, hand in hands.items()]
    discards = []
    for name in players:
        thrown = [hands[name].pop() for _ in range(chance.randint(name == "Ann", 2))]
        lines.append(f"{name} discards {' '.join(thrown) or 'nothing'}")
        discards += thrown
    leader = chance.choice(players)
    lines += [f"{leader} says I'd love to", f"{leader} leads"]
    for name in (name for name in players if name != leader):
        hands[leader].append(hands[name].pop())
        spoiled = len(lines), f"{leader} gives {hands[leader][0]}", "gift"
        lines.append(f"{name} gives {hands[leader][-1]}")
    lines.append(f"Dee swaps {hands['Dee'].pop()} for {discards[0]}")
    cards = [
        "--captain",
        " ".join(hands[leader]),
        "--dealer",
        " ".join([*hands["Dee"], discards[0]]),
    ]
    settled = ask(["captain", "settle", *cards])
    return lines, {key: settled[key] for key in ("winner", "captain", "dealer")}, spoiled


def board_game(game, chance):
    moves, (setup, sides) = (
        [],
        {"hex": ("--size 4", "black white"), "morris": ("", "white black")}[game],
    )
    while len(moves) < 60 and not ask(f"{game} validate {setup} {' '.join(moves)}")["winner"]:
        if game == "hex":
            moves.append(
                chance.choice([c + r for c in "abcd" for r in "1234" if c + r not in moves])
            )
        else:
            moves.append(chance.choice(ask(["morris", "moves", *moves])["moves"]))
    lines = headers(game, NAMES[:2], "pot: 7", *["size: 4"] * (game == "hex"))
    spoiled = len(lines) + 1, f"{NAMES[1]} plays {moves[0]}", "occupied"
    lines += [f"{NAMES[i % 2]} plays {move}" for i, move in enumerate(moves)]
    if not ask(f"{game} validate {setup} {' '.join(moves)}")["winner"]:
        lines.append("Ann accepts draw")
        moves.append("draw")
    payouts = ask(f"{game} settle {setup} {' '.join(moves)} --pot 7")["payouts"]
    return (
        lines,
        {"payouts": dict(zip(NAMES, map(payouts.get, sides.split()), strict=False))},
        spoiled,
    )


GAMES = {
    "sigils": sigils,
    "threes": threes,
    "kings-ascent": lambda chance: ascent("kings-ascent", chance),
    "queens-ascent": lambda chance: ascent("queens-ascent", chance),
    "captain": captain,
    "hex": lambda chance: board_game("hex", chance),
    "morris": lambda chance: board_game("morris", chance),
}


@pytest.mark.parametrize("game", GAMES)
def test_replay_agrees_with_settle_and_finds_a_spoiled_line(game):
    for seed in range(12):
        lines, settled, (place, spoiled, code) = GAMES[game](random.Random(seed))
        answer = replay(lines)
        assert answer["finished"] and {key: answer[key] for key in settled} == settled
        answer = replay([*lines[:place], spoiled, *lines[place + 1 :]], 1)
        assert [(v["code"], v["line"]) for v in answer["violations"]] == [(code, place + 1)]
        assert answer["text"] == spoiled and answer["next"]


@pytest.mark.parametrize("game", GAMES)
def test_every_start_of_a_legal_record_is_legal_and_says_what_comes_next(game):
    lines = GAMES[game](random.Random(1))[0]
    for end in range(sum(":" in line for line in lines), min(len(lines), 30)):
        answer = replay(lines[:end])
        name_and_verb = [
            f"{turn['name']} {verb}" for turn in answer["next"] for verb in turn["verbs"]
        ]
        optional = "holds" in lines[end] and game == "queens-ascent"
        assert answer["finished"] or optional or lines[end].startswith(tuple(name_and_verb))


@pytest.mark.parametrize("game", GAMES)
def test_notes_from_a_phone_or_notepad_give_the_same_verdict(game, tmp_path):
    lines = GAMES[game](random.Random(2))[0]
    typed = [
        line.upper().replace(" ", "\u00a0 ").replace("'", "’").replace("-", "–")
        for line in lines[2:]
    ]
    text = "\r\n".join([lines[0].upper(), "", lines[1] + "  # who", "format: 1", *typed])
    (tmp_path / "notes").write_text(text.replace("DEE", "Dee"), encoding="utf-16")
    assert ask(["replay", str(tmp_path / "notes")]) == replay(lines)


THREES = [*headers("threes", NAMES[:2]), "Ann rolls 12456 keeps 1", "Old Tom rolls 12456 keeps 1"]
KINGS = [*headers("kings-ascent", NAMES[:3], "to: 1"), "Ann shows 1"]
CREW = [
    *headers("captain", "ABCD", "dealer: E"),
    *(f"{name} holds 2{suit} 3{suit} 4{suit}" for name, suit in zip("ABCD", "cdhs", strict=True)),
    "E holds Jk 9c 9d 9h 9s",
]
GIVEN = [*CREW, "A discards 2c 3c", *(f"{n} discards nothing" for n in "BCD"), "A leads"]
GIVEN += ["B gives 4d", "C gives 4h", "D gives 2s"]


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ([*THREES[:3], "Ann bets 1"], "phase"),
        ([*THREES, "Ann bets 2", "Old Tom checks"], "bet"),
        ([*THREES, "Ann bets 2", "Old Tom raises to 2"], "bet"),
        ([*THREES, "Ann bets 2", "Ann rolls 1111"], "unmatched-bet"),
        ([*THREES, "Ann all in 2", "Ann checks"], "turn"),
        ([*THREES, "Ann folds", "Old Tom checks"], "after-end"),
        (headers("threes", NAMES[:1]), "players"),
        ([*headers("sigils", "AB", "dealer: D"), "A peeks 1", "B reveals 1"], "tile-held"),
        ([*headers("sigils", "AB", "dealer: D"), f"D lays {LINE}", f"D lays {LINE}"], "phase"),
        ([*KINGS, "Zoë plays 2"], "challenge"),
        ([*KINGS, "Old Tom plays 2", "Ann calls higher", "Old Tom shows 1"], "after-end"),
        ([*headers("queens-ascent", "AB"), "A shows 7h", "B plays 7h"], "deck"),
        ([*CREW, "E says hello", "A says hello"], "silence"),
        ([*GIVEN[:-4], "A says three of a kind"], "table-talk"),
        ([*GIVEN, "E swaps 9c for 2c", "A swaps 2s for 3c"], "swap"),
        ([*GIVEN, "E swaps Jk for 2c", "A swaps 2s for 3c", "A swaps 3c for Jk"], "swap"),
        ([*headers("hex", "AB"), "A plays a1", "B swaps"], "swap"),
    ],
)
def test_rules_of_order_are_enforced_at_their_line(lines, code):
    assert [(v["code"], v["line"]) for v in replay(lines, 1)["violations"]] == [(code, len(lines))]


def test_rules_come_from_the_flag_then_the_record_then_the_house_file(tmp_path):
    (house := tmp_path / "house.toml").write_text("[kings-ascent]\nwrap = 'off'")
    lines = [*KINGS, "Old Tom plays 12", "Ann calls lower"]
    assert disputes(replay(lines)) == ["wrap=on"]
    assert replay(["rule: wrap=on", *lines], options=f"--house {house}")["winners"] == ["Ann"]
    assert replay(["rule: wrap=on", *lines], options="--rule wrap=off")["winners"] == ["Old Tom"]


def test_an_unfinished_record_gives_the_odds_from_there():
    assert replay(THREES)["odds"]["players"][0]["share"]["exact"] == "1/2"
    assert set(replay(KINGS[:-1])["odds"]["race"]) == set(NAMES[:3])
    peeked = [*headers("sigils", "AB", "dealer: D"), f"D lays {LINE}", "A peeks 1", "B reveals 2"]
    assert replay(peeked)["odds"]["lines"] == ask("sigils odds 2=body")["lines"]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("Old Tim calls", "did you mean 'Old Tom'"),
        ("Old Tom cals", "did you mean 'calls'"),
        ("anti: 2", "did you mean 'ante'"),
        ("format: 2", "format 1"),
        ("Ann bets lots", "'lots'"),
    ],
)
def test_a_misspelt_line_is_refused_with_its_number(line, named):
    message = refusal("replay -", input="\n".join([*THREES, line]))
    assert message.startswith("Line 5:") and named in message
