"""Simple players. Each is given its view, its name and the rng, and returns what it does."""

from math import inf

import numpy as np
from numba import njit

from tavern_cli.core.reading.cards import JOKER, read_card
from tavern_cli.games.captain.poker import height
from tavern_cli.games.hex.board import COLOURS, Board
from tavern_cli.games.hex.notation import read_cell
from tavern_cli.games.morris.board import NEIGHBOURS, as_set, points_of
from tavern_cli.games.morris.notation import read_point
from tavern_cli.games.morris.rules import Position, Variant, legal_moves
from tavern_cli.games.sigils.lines import fitting_lines
from tavern_cli.games.sigils.rules import Variant as SigilsVariant


def keeps_the_ends(view, name, rng):
    """Spends its middling values first, on either side of the one shown, and guesses by it."""
    verb, middle = view["legal"][-1].split()[0], 7 if "left" in view else 6.5
    shown = view["shown"] and value_of(view["shown"])
    if verb == "calls":
        is_higher = shown < middle if abs(shown - middle) > 3 else rng.random() < 0.5
        return "calls higher" if is_higher else "calls lower"
    if not (hand := view["hand"]):
        return None
    if verb == "plays":
        wanted = rng.choice([-1, 1]) if 4 <= shown <= 10 else middle - shown
        hand = [card for card in hand if (shown - value_of(card)) * wanted > 0] or hand
    spends = min if verb == "plays" or len(hand) > 3 else max
    return f"{verb} {spends(hand, key=lambda card: abs(value_of(card) - middle))}"


def value_of(piece):
    last = piece.split(":")[-1]
    return int(last) if last.isdecimal() else read_card(last, needs_suit=False).rank


def always_calls(view, name, rng):
    if name in view["rolled"]:
        return f"keeps {min(view['rolled'][name], key=lambda face: face * (face != 3))}"
    return view["legal"][0]


def bets_when_ahead(view, name, rng):
    """Bets or raises the pot when it leads by its total, with 1¼ for each die to come."""
    means = {
        n: view["totals"][n] + 1.25 * (view["dice"] - len(view["kept"][n])) for n in view["owed"]
    }
    lead, verb = min(means[n] for n in means if n != name) - means[name], view["legal"][1:2]
    spare = view["purses"][name] - view["owed"][name]
    if lead > 0 and "".join(verb).startswith(("bets", "raises")):
        return f"{'bets' if 'checks' in view['legal'] else 'raises by'} {min(spare, view['pot'])}"
    return "folds" if view["owed"][name] and lead < -1 else always_calls(view, name, rng)


def looks_until(lines, verb):
    """In Sigils, at the place that leaves fewest lines at worst. It then ends play."""

    def look(view, name, rng):
        if "ends" not in view["legal"]:
            return None
        fitting = fitting_lines(tuple(view["tiles"]), SigilsVariant().moon)
        free = [p for p in range(9) if not view["tiles"][p] and f"{verb} {p + 1}" in view["legal"]]
        if len(fitting) <= lines or not free:
            return "ends"
        tiles = np.array(fitting)
        worst = {p: np.unique(tiles[:, p], return_counts=True)[1].max() for p in free}
        return f"{verb} {min(free, key=worst.get) + 1}"

    return look


def throws_lowest(view, name, rng):
    if view["stage"] == "discards":
        cards = map(read_card, view["hand"])
        return f"discards {min(cards, key=lambda card: 0 if card == JOKER else height(card))}"
    return None


def tree_search(view, name, rng):
    """Monte Carlo tree search for Hex, with all-moves-as-first, and playouts that save bridges."""
    board, mover = Board(view["board"]["columns"], view["board"]["rows"]), view["to_move"]
    cells, other = board.cells(), next(side for side in COLOURS if side != view["to_move"])
    number = {cell: n for n, cell in enumerate(cells)}

    def place(cell):
        """Past the cells come the mover's two sides, and then the other's."""
        beyond = (0 if cell.row < 0 else 1) + 2 * (board.joins_rows != mover)
        if 0 <= cell.row < board.rows:
            beyond = (0 if cell.column < 0 else 1) + 2 * (board.joins_rows == mover)
        return number.get(cell, len(cells) + beyond)

    rings = np.array([[place(cell.around()[i]) for i in (0, 1, 3, 5, 4, 2)] for cell in cells])
    owners = np.array([0] * len(cells) + [1, 1, -1, -1])
    for side, owner in (mover, 1), (other, -1):
        owners[[number[read_cell(stone)] for stone in view["stones"][side]]] = owner
    return f"plays {cells[_most_visited(owners, rings, 20_000, rng.randrange(2**31))]}"


@njit
def _most_visited(start, rings, playouts, seed):
    np.random.seed(seed)
    cells, nodes = len(rings), 1
    below = np.zeros((playouts // 8 + 2, cells), np.int64)
    tries, wins, seen = np.zeros(below.shape), np.zeros(below.shape), np.full(below.shape, 8.0)
    seen_wins = seen / 2
    for _ in range(playouts):
        owners, node, path = start.copy(), 0, [(0, 0)] * 0
        while (node or not path) and (owners == 0).any():
            trust = tries[node] / (tries[node] + 500)
            worth = (
                trust * wins[node] / (tries[node] + 1e-9)
                + (1 - trust) * seen_wins[node] / seen[node]
            )
            cell = np.argmax(worth - 9 * (owners[:cells] != 0))
            owners[cell] = -1 if len(path) % 2 else 1
            path.append((node, cell))
            if tries[node, cell] == 8:
                below[node, cell], nodes = nodes, nodes + 1
            node = below[node, cell]
        winner = _play_out(owners, rings, -1 if len(path) % 2 else 1, path[-1][1])
        fresh = start[:cells] == 0
        for ply, (node, cell) in enumerate(path):
            side = -1 if ply % 2 else 1
            tries[node, cell] += 1
            wins[node, cell] += winner == side
            taken = fresh & (owners[:cells] == side)
            seen[node] += taken
            seen_wins[node] += taken * (winner == side)
            fresh[cell] = False
    return np.argmax(tries[0])


@njit
def _play_out(owners, rings, side, last):
    order, used = np.random.permutation(np.flatnonzero(owners == 0)), 0
    for _ in range(len(order)):
        while owners[order[used]]:
            used += 1
        ring, last = rings[last], order[used]
        for i in range(6):
            if not owners[ring[i - 1]] and owners[ring[i - 2]] == owners[ring[i]] == side:
                last = ring[i - 1]
        owners[last], side = side, -side
    cells = len(rings)
    reached = [cell for cell in range(cells) if owners[cell] == 1 and cells in rings[cell]]
    is_new = owners == 1
    while reached:
        for near in rings[reached.pop()]:
            if near == cells + 1:
                return 1
            if near < cells and is_new[near]:
                is_new[near] = False
                reached.append(near)
    return -1


def alpha_beta(view, name, rng):
    """Four plies of Morris, by stones and room to move."""
    sides = sorted(view["stones"], key=lambda side: side != view["to_move"])
    stones = (as_set(map(read_point, view["stones"][side])) for side in sides)

    def room(stones, empty):
        return sum((NEIGHBOURS[point] & empty).bit_count() for point in points_of(stones))

    def best(position, depth, least, most):
        own, theirs = position.stones_left
        if not depth and own > 2:
            freer = room(position.mover, position.empty) - room(position.waiting, position.empty)
            return 10 * (own - theirs) + freer, None
        moves, found = legal_moves(position, Variant()), (-999 - depth, None)
        for move in sorted(moves, key=lambda move: rng.random() - len(move.takes)):
            score = -best(position.after(move), depth - 1, -most, -max(least, found[0]))[0]
            found = (score, move) if score > found[0] or not found[1] else found
            if score >= most:
                break
        return found

    position = Position(*stones, *(view["in_hand"][side] for side in sides))
    return f"plays {best(position, 4, -inf, inf)[1]}"
