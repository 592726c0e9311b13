import random

from hypothesis import given
from hypothesis import strategies as st

from tavern_cli.core.money.ledger import square
from tests.tables import broken, table


def balanced(figures):
    return {f"P{i}": figure for i, figure in enumerate([*figures, -sum(figures)])}


def fewest(figures):
    """Try every way for the first who is not square to hand their figure to another."""
    first, *rest = [*filter(None, figures)] or [0]
    tries = ([*rest[:i], other + first, *rest[i + 1 :]] for i, other in enumerate(rest))
    return min((1 + fewest(after) for after in tries), default=0)


def assert_squares(net, transfers):
    left = dict(net)
    for payer, payee, coins in transfers:
        assert coins > 0 and net[payer] < 0 < net[payee]
        left[payer], left[payee] = left[payer] + coins, left[payee] - coins
    assert not any(left.values())


@given(st.lists(st.integers(-6, 6), max_size=6))
def test_the_payments_are_the_fewest(figures):
    net = balanced(figures)
    assert_squares(net, square(net))
    assert len(square(net)) == fewest(net.values())


def test_hidden_groups_are_found_among_sixteen():
    groups = [(1, 2, 4, -7), (10, 20, 40, -70), (100, 200, -600, 300), (-1000, -2000, 7000, -4000)]
    figures = random.Random(1).sample([figure for group in groups for figure in group], 16)
    assert len(square(balanced(figures))) == 12


@given(st.lists(st.integers(1, 10**6), min_size=17, max_size=99))
def test_a_crowd_needs_fewer_payments_than_people(figures):
    net = balanced([figure if i % 2 else -figure - 10**6 for i, figure in enumerate(figures)])
    assert_squares(net, square(net))
    assert len(square(net)) < len(net)


@table("""
    pot square Ann=7 Bob=-4
        balance, ruling: The figures come to +3, not 0: 3 coins more won than lost.
    pot square Ann=1 Bob=-2
        balance, ruling: The figures come to -1, not 0: 1 coin more lost than won.
""")
def test_figures_that_do_not_balance(question, answer):
    assert broken(question) == answer
