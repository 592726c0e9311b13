"""Poker hands in words, and what decides between two of them."""

from tavern_cli.core.reading.cards import ACE, RANK_WORDS, plural
from tavern_cli.games.captain import poker


def _rank(height: int) -> int:
    return ACE if height == poker.HIGH_ACE else height


def describe(strength: int) -> str:
    heights = poker.deciders(strength)
    if not heights[0]:
        return "no playing cards"
    top, tops = RANK_WORDS[_rank(heights[0])], plural(_rank(heights[0]))
    seconds = plural(_rank(heights[3])) if heights[3] else ""
    a_top = f"{'an' if top[0] in 'ae' else 'a'} {top}"
    return (
        f"{top} high",
        f"a pair of {tops}",
        f"{tops} and {seconds}",
        f"three {tops}",
        f"a straight to the {top}",
        f"{a_top}-high flush",
        f"{tops} full of {seconds}",
        f"four {tops}",
        f"a straight flush to the {top}",
        f"five {tops}",
    )[poker.category(strength)]


def what_decides(captain: int, dealer: int) -> str:
    """A clause such as "kings and sevens each; the captain's ace beats the nine"."""
    side = "captain" if captain > dealer else "dealer"
    better, worse = max(captain, dealer), min(captain, dealer)
    if better == worse:
        return f"{describe(better)} each, and nothing between them"
    if describe(better) != describe(worse):
        return f"the {side} has {describe(better)} against {describe(worse)}"
    pairs = zip(poker.deciders(better), poker.deciders(worse), strict=True)
    high, low = next(pair for pair in pairs if pair[0] != pair[1])
    beaten = f"the {RANK_WORDS[_rank(low)]}" if low else "a missing card"
    return f"{describe(better)} each; the {side}'s {RANK_WORDS[_rank(high)]} beats {beaten}"
