"""Counts the move sequences of one length, the usual check on a move generator."""

from functools import lru_cache

from tavern_cli.core.clock import Clock
from tavern_cli.core.rules.sides import Colour, opponent
from tavern_cli.games.morris.play import REPETITIONS, Game
from tavern_cli.games.morris.rules import Position, legal_moves

DEEPEST = 100


def count_sequences(game: Game, depth: int, clock: Clock) -> int:
    variant, seen = game.variant, game.seen.copy()

    def sequences(position: Position, turn: Colour, depth: int) -> int:
        moves = legal_moves(position, variant)
        if depth == 1:
            return len(moves)
        clock.check()
        return sum(onward(position.after(move), opponent(turn), depth - 1) for move in moves)

    def unless_drawn(position: Position, turn: Colour, depth: int) -> int:
        if position.mover_hand:  # nothing repeats while stones are being placed
            return sequences(position, turn, depth)
        seen[position, turn] += 1
        found = 0 if seen[position, turn] == REPETITIONS else sequences(position, turn, depth)
        seen[position, turn] -= 1
        if not seen[position, turn]:
            del seen[position, turn]
        return found

    # Without the repetition rule the past does not matter, so transpositions are counted once.
    onward = unless_drawn if variant.repetition_draws else lru_cache(1 << 20)(sequences)
    if depth == 0 or game.winner:
        return int(depth == 0)
    return sequences(game.position, game.turn, depth)
