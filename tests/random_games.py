"""Random legal games, written down, each with its settlement and a line to spoil it."""

from collections import Counter

from tavern_cli import games
from tavern_cli.games.sigils.rules import TILES
from tests.asking import LINE, ask

NAMES = ["Ann", "Old Tom", "Zoë", "Ann Marie", "Дов"]
DECK = [rank + suit for rank in "A23456789TJQK" for suit in "cdhs"] + ["Jk", "Jk"]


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
    setup, sides = {"hex": ("--size 4", "black white"), "morris": ("", "white black")}[game]
    moves = []

    def asked(verb):
        return ask(f"{game} {verb} {setup} {' '.join(moves)} --brief")

    while len(moves) < 60 and not asked("validate")["winner"]:
        empty = [c + r for c in "abcd" for r in "1234" if c + r not in moves]
        moves.append(chance.choice(empty if game == "hex" else asked("moves")["moves"]))
    lines = headers(game, NAMES[:2], "pot: 7", *["size: 4"] * (game == "hex"))
    spoiled = len(lines) + 1, f"{NAMES[1]} plays {moves[0]}", "occupied"
    lines += [f"{NAMES[i % 2]} plays {move}" for i, move in enumerate(moves)]
    if not asked("validate")["winner"]:
        lines.append("Ann accepts draw")
        moves.append("draw")
    payouts = map(asked("settle --pot 7")["payouts"].get, sides.split())
    return lines, {"payouts": dict(zip(NAMES, payouts, strict=False))}, spoiled


_WRITERS = {
    "sigils": sigils,
    "threes": threes,
    "kings-ascent": lambda chance: ascent("kings-ascent", chance),
    "queens-ascent": lambda chance: ascent("queens-ascent", chance),
    "captain": captain,
    "hex": lambda chance: board_game("hex", chance),
    "morris": lambda chance: board_game("morris", chance),
}
GAMES = {name: _WRITERS[name] for name in games.GAMES}
"""A game that is registered without a writer stops every test that covers all games."""
