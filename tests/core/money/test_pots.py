from hypothesis import given
from hypothesis import strategies as st

from tavern_cli.core.money.pots import Stake, divide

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
