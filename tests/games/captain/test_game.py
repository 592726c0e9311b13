"""A game of Captain in progress: what it recounts, and who may act."""

from tests.games.captain.test_rules import DEALT, DISCARDED, GAME, GIVEN, LED, REDRAWN, WITH_A_JOKER
from tests.tables import history, next_up, table

PASSED = f"{DEALT}; Ann passes; Bob passes; Cat passes; Dov passes"


@table(f"""
    {GAME}; Ann holds Qs Qd 3c; Bob holds Qh 8c 2d; Cat holds 6s 6d Ah
        (holds) Dov may be dealt a hand. (holds) Dee may be dealt a hand.
    {DEALT}; Ann discards 3c
        (discards) Bob may discard up to two cards, in silence.
    {REDRAWN}; Bob passes
        (discards) Cat may discard up to two cards, in silence. (draws) Ann may draw 2 cards.
    {REDRAWN}; Bob passes; Cat passes; Dov discards 4c
        (draws) Ann may draw 2 cards. (draws) Dov may draw 1 card.
    {DISCARDED}
        (says leads) Ann may talk without naming cards, or lead. (says leads) Bob may talk without
        naming cards, or lead. (says leads) Cat may talk without naming cards, or lead. (says leads)
        Dov may talk without naming cards, or lead.
    {LED}; Cat gives 6s
        (gives) Bob may give Ann a card. (gives) Dov may give Ann a card.
    {GIVEN}
        (swaps) Dee may swap a card for one of 3c 2d Ah.
    {WITH_A_JOKER}
        (swaps) Dee may swap a card for one of 3c 2d Ah. (swaps) Ann may swap a card for one of 3c
        2d Ah.
    {GIVEN}; Dee swaps Jk for 2d
        (swaps) Ann may swap a card for one of 3c Ah Jk.
    {GIVEN}; Dee swaps Kc for 2d
        Nobody.
    {PASSED}; Ann leads; Bob gives Qh; Cat gives 6s; Dov gives Jk
        Nobody.
""")
def test_who_may_act(question, answer):
    assert next_up(question) == answer


@table(f"""
    {REDRAWN}; Ann draws 9c 9d; Bob passes; Cat passes; Dov passes; Bob says trust me; Bob leads
        Ann has been dealt a hand. Bob has been dealt a hand. Cat has been dealt a hand. Dov has
        been dealt a hand. Dee has been dealt a hand. Ann discards 3c Qd. Ann has drawn. Bob
        discards nothing. Cat discards nothing. Dov discards nothing. The crew discards 3c Qd. Bob
        says 'trust me'. Bob is elected captain.
    {GIVEN}; Dee swaps Jk for 2d
        Ann has been dealt a hand. Bob has been dealt a hand. Cat has been dealt a hand. Dov has
        been dealt a hand. Dee has been dealt a hand. Ann discards 3c. Bob discards 2d. Cat discards
        Ah. Dov discards nothing. The crew discards 3c 2d Ah. Ann is elected captain. Bob gives Ann
        a card. Cat gives Ann a card. Dov gives Ann a card. Dee swaps Jk for 2d.
""")
def test_every_step_is_recounted(question, answer):
    assert history(question) == answer


def test_the_discards_are_summed_up():
    assert (
        history(f"{PASSED}; Ann leads", "") == "The crew discards nothing. Ann is elected captain."
    )
