from hypothesis import given
from hypothesis import strategies as st

from tavern_cli.core.money.pots import Stake, divide
from tests.tables import paid, table

TABLES = st.lists(
    st.tuples(st.integers(0, 12), st.none() | st.integers(0, 3)), min_size=1, max_size=7
).filter(lambda seats: any(rank is not None for _, rank in seats))


def coin_by_coin(stakes):
    """Put each layer of coins into the pot of those who paid that far, then split the pots."""
    payouts, pots = dict.fromkeys((s.name for s in stakes), 0), {}
    eligible = tuple(s for s in stakes if s.rank is not None)
    for layer in range(1, max(s.paid for s in stakes) + 1):
        payers = [s for s in stakes if s.paid >= layer]
        eligible = tuple(s for s in payers if s.rank is not None) or eligible
        if len(payers) == 1:
            payouts[payers[0].name] += 1
        else:
            pots[eligible] = pots.get(eligible, 0) + len(payers)
    for eligible, coins in pots.items():
        winners = [s.name for s in eligible if s.rank == min(e.rank for e in eligible)]
        for coin in range(coins):
            payouts[winners[coin % len(winners)]] += 1
    return payouts


@given(TABLES)
def test_side_pots_agree_with_counting_coin_by_coin(seats):
    stakes = [Stake(f"P{i}", *seat) for i, seat in enumerate(seats)]
    assert divide(stakes).payouts == coin_by_coin(stakes)


@given(TABLES, st.integers(0, 9), st.booleans())
def test_no_coin_is_made_or_lost(seats, dead, carry):
    stakes = [Stake(f"P{i}", *seat) for i, seat in enumerate(seats)]
    division = divide(stakes, dead_coins=dead, carry_odd=carry)
    assert sum(division.payouts.values()) + division.carry == dead + sum(s.paid for s in stakes)
    assert carry or division.carry == 0


@table("""
    pot settle Ann=9:4 Bob=3:2 Cat=1:fold
        Ann 6, Bob 7, Cat 0
    pot settle Ann=9:4 Bob=3:2 Cat=1:fold --highest
        Ann 13, Bob 0, Cat 0
    pot settle Ann=2:1 Bob=5:FOLD Cat=4:2 Dov=4:2.0
        Ann 8, Bob 1, Cat 3, Dov 3
    pot settle Ann=0:1 Bob=0:1
        Ann 0, Bob 0
    pot split 17 Ann Bob Cat
        Ann 6, Bob 6, Cat 5
    pot square Ann=+7 Bob=−4, Cat=-3
        Ann +7, Bob -4, Cat -3
""")
def test_who_is_paid(question, answer):
    assert paid(question) == answer


def test_a_pot_that_holds_nothing_is_listed_only_if_it_is_the_only_one():
    assert [pot.coins for pot in divide([Stake("A", 0, 1), Stake("B", 0, 2)]).pots] == [0]
    stakes = [Stake("A", 0, 1), Stake("B", 2, 2), Stake("C", 2, 2)]
    assert [(pot.coins, pot.eligible) for pot in divide(stakes).pots] == [(4, ("B", "C"))]
