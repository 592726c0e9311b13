"""How the bot of Captain talks, votes and gives."""

from tests.games.captain.test_rules import DEALT, DISCARDED, GAME
from tests.hinting import hinted
from tests.tables import table

KEPT = "; ".join(f"{name} passes" for name in ("Ann", "Bob", "Cat", "Dov"))
SPOKEN = f"{DEALT}; {KEPT}; Ann says anybody but me; Bob says leave it to me; Cat says fine"
HEARTS = (
    f"{GAME}; Ann holds Kh 9h 4h; Bob holds As 3h 2d; Cat holds 7c 5s 2c; Dov holds Jk 8d 6c; "
    f"Dee holds Qs Qd Jc 10c 9s; {KEPT}"
)


@table(f"""
    Ann in {HEARTS}
        says I am keen to lead, and I would love it (estimate, secret): leading would add about 8
        points of chance, with gifts of hearts
    Cat in {HEARTS}
        says anybody but me (estimate, secret): leading would lose about 12 points of chance
    Dov in {HEARTS}; rule: jokers=wild
        says I would rather not lead (estimate, secret): leading would lose about 1 point of chance
    Ann in {DISCARDED}
        says nobody will do better than me (estimate, secret): leading would add about 31 points of
        chance
    Dov in {DISCARDED}; rule: jokers=wild
        says I would be glad to lead, and I would love it (estimate, secret): leading would add
        about 6 points of chance, with gifts of hearts
    Ann in {SPOKEN}
        votes Bob (estimate): nobody sounds keener to lead
    Ann in {SPOKEN}; Bob votes Dov; Cat votes Cat; Dov votes Cat
        votes Cat (estimate): nobody has more votes
    Ann in {DEALT}; {KEPT}; Ann says anybody but me
        votes Bob (estimate): nobody sounds keener to lead
""")
def test_it_talks_by_what_leading_would_add_and_votes_for_the_keenest(question, answer):
    assert hinted(question) == answer


@table(f"""
    Bob in {HEARTS}; Ann says I would love it; Ann leads
        gives 3h (estimate, secret): the captain's talk hints at hearts
    Cat in {HEARTS}; Ann says I would love it; Ann leads
        gives 7c (estimate, secret): it does most for a hand that you cannot see
    Bob in {HEARTS}; Ann leads
        gives As (estimate, secret): it does most for a hand that you cannot see
    Cat in {DISCARDED}; Ann says I would love it; Ann leads
        gives 6d (estimate, secret): it does most for a hand that you cannot see
    Dov in {DISCARDED}; Cat leads; rule: jokers=wild
        gives Jk (estimate, secret): it does most for a hand that you cannot see
""")
def test_it_gives_the_suit_that_is_asked_for(question, answer):
    assert hinted(question) == answer
