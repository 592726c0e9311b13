"""Money by person, and the fewest payments that leave everyone square."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from tavern_cli.core.prose import coins
from tavern_cli.core.refusals import Source, illegal

FEWEST_UP_TO = 16  # people; the search doubles with each one more
Coins = Mapping[str, int]
"""So many for each person."""


class Accounts(NamedTuple):
    """What each person put into one game, and took out of it."""

    paid: Coins
    gets: Coins

    @property
    def net(self) -> dict[str, int]:
        return {name: self.gets[name] - coins for name, coins in self.paid.items()}


class Transfer(NamedTuple):
    """One payment between two people."""

    payer: str
    payee: str
    coins: int


def added(net: Coins, more: Coins) -> dict[str, int]:
    return {**net, **{name: net.get(name, 0) + coins for name, coins in more.items()}}


def square(net: Coins) -> list[Transfer]:
    """Payments after which nobody owes or is owed, and in which nobody both pays and is paid.

    A group of n whose figures come to 0 is squared in n - 1 payments, so the fewest payments come
    from the most such groups.
    """
    if excess := sum(net.values()):
        side = "won than lost" if excess > 0 else "lost than won"
        why = f"The figures come to {excess:+,}, not 0: {coins(abs(excess))} more {side}."
        raise illegal("balance", why, Source.RULING)
    pairs, names = _opposite_pairs(net)
    groups = [names]
    if len(names) <= FEWEST_UP_TO:
        places = _most_groups(tuple(net[name] for name in names))
        groups = [[names[place] for place in group] for group in places]
    transfers = [each for group in (*pairs, *groups) for each in _square_group(group, net)]
    seat = {name: place for place, name in enumerate(net)}
    return sorted(transfers, key=lambda each: (seat[each.payer], seat[each.payee]))


def _opposite_pairs(net: Coins) -> tuple[list[list[str]], list[str]]:
    """Two whose figures cancel are a group in some best answer. The rest are returned too."""
    pairs = []
    waiting: dict[int, list[str]] = defaultdict(list)
    for name, figure in net.items():
        if waiting[-figure]:
            pairs.append([waiting[-figure].pop(0), name])
        elif figure:
            waiting[figure].append(name)
    paired = {name for pair in pairs for name in pair}
    return pairs, [name for name, figure in net.items() if figure and name not in paired]


@lru_cache(16)  # a live table asks again with every line
def _most_groups(figures: tuple[int, ...]) -> list[list[int]]:
    """Add people one by one, in the order that brings the running sum to 0 most often."""
    sums, bits = [0], [1 << place for place in range(len(figures))]
    for figure in figures:
        sums += [total + figure for total in sums]
    most = [0] * len(sums)  # for each set of people, a bit for each
    for people in range(1, len(sums)):
        without_one = max([most[people ^ bit] for bit in bits if people & bit])
        most[people] = without_one + (not sums[people])

    groups: list[list[int]] = []
    people = len(sums) - 1
    while people:
        if not sums[people]:
            groups.append([])
        last = max((bit for bit in bits if people & bit), key=lambda bit: most[people ^ bit])
        groups[-1].append(bits.index(last))
        people ^= last
    return groups


def _square_group(names: Sequence[str], net: Coins) -> Iterator[Transfer]:
    """Each payment squares at least one of its two people, and the last squares both."""
    left = {name: abs(net[name]) for name in names}
    payers = deque(name for name in names if net[name] < 0)
    payees = deque(name for name in names if net[name] > 0)
    while payers:
        paid = min(left[payers[0]], left[payees[0]])
        yield Transfer(payers[0], payees[0], paid)
        for queue in (payers, payees):
            left[queue[0]] -= paid
            if not left[queue[0]]:
                queue.popleft()
