"""The rules of Captain, O' Captain: what is illegal, and who is paid."""

from tests.tables import broken, paid, said, table

CREW = "Ann=Qs,Qd,3c Bob=Qh,8c,2d Cat=6s,6d,9h Dov=6h,Jk,4c"
DEALER = "--dealer As,Ad,Kc,Kd,7h"
GAME = "game: captain; dealer: Dee; players: Ann, Bob, Cat, Dov"
DEALT = (
    f"{GAME}; Ann holds Qs Qd 3c; Bob holds Qh 8c 2d; Cat holds 6s 6d Ah; Dov holds 6h Jk 4c; "
    "Dee holds As Ad Kc Kd Jk"
)
DISCARDED = f"{DEALT}; Ann discards 3c; Bob discards 2d; Cat discards Ah; Dov discards nothing"
LED = f"{DISCARDED}; Ann leads"
GIVEN = f"{LED}; Bob gives Qh; Cat gives 6s; Dov gives 6h"
WITH_A_JOKER = f"{LED}; Bob gives Qh; Cat gives 6s; Dov gives Jk"
REDRAWN = f"{DEALT}; redraw: yes; Ann discards 3c Qd"
ALL_BUT_FOUR = "".join(rank + suit for rank in "23456789TJQK" for suit in "cdhs")


@table(f"""
    game: captain; dealer: Dee; players: Ann, Bob, Cat
        players, sheet: A crew has four to eight players, not 3.
    game: captain; dealer: Dee; players: A, B, C, D, E, F, G, H, I
        players, sheet: A crew has four to eight players, not 9.
    captain validate {CREW},2c {DEALER}
        hand-cards, sheet: Dov holds 4 cards, but a player is dealt 3.
    captain validate {CREW[:-3]} {DEALER}
        hand-cards, ruling: Hands and discards come to 11 cards, not 12; discards are not replaced
        unless the table plays --redraw.
    captain validate {CREW[:-3]} {DEALER} --discards 4c --redraw
        hand-cards, ruling: Dov holds 2 cards, but a player draws back up to 3.
    captain validate {CREW[:-8]} {DEALER} --discards 6h,Jk,4c
        discard-count, sheet: Dov has no cards, but may discard only two.
    captain validate {CREW} {DEALER} --redraw --discards 2c2h2s3d3h3s4d4h4s
        discard-count, sheet: There are 9 discards, but each player may make only two.
    captain validate {CREW} {DEALER},7s
        dealer-cards, sheet: Against a crew of 4 the dealer holds 5 cards, not 6.
    captain validate {CREW} --dealer As,Ad,Kc,Kd,Qs
        deck, sheet: Qs appears 2 times, but a deck has one.
    captain settle --captain Jk,Jk --dealer Jk
        deck, sheet: That makes 3 jokers, but the deck has 2.
    captain odds --captain Ac,Ad --players 4 --seen {ALL_BUT_FOUR}
        deck, sheet: Too few cards are left to give the dealer 5.
    captain edge --players 4 --mine As,Ks
        hand-cards, sheet: A player is dealt 3 cards, not 2.
    captain talk I have a PAIR, a double up, the ace and some spades
        table-talk, sheet: 'a PAIR' names a poker hand, 'a double' is too obvious a stand-in, 'ace'
        names a card and 'spades' names a suit.
    captain talk spades, clubs, hearts, diamonds, a spade and a club
        table-talk, ruling: 'spades' names a suit, 'clubs' names a suit, 'hearts' names a suit,
        'diamonds' names a suit and 'spade' names a suit.
    {GAME}; Ann holds Qs Qd
        hand-cards, sheet: Ann is dealt 3 cards, not 2.
    {GAME}; Dee holds Qs Qd 3c
        dealer-cards, sheet: Against a crew of 4 the dealer holds 5 cards, not 3.
    {GAME}; Ann holds Qs Qd 3c; Ann holds 2c 2d 2h
        phase, sheet: Ann has already been dealt a hand.
    {GAME}; Ann holds Qs Qd 3c; Bob holds Qs 2d 2h
        deck, sheet: With these, the cards cannot all be from one deck.
    {GAME}; Ann holds Qs Qd 3c; Ann discards Qs
        phase, sheet: That belongs to the discards, but the game is at the deal.
    {DEALT}; Bob discards 2d
        turn, sheet: It is the turn of Ann, not of Bob.
    {DEALT}; Ann discards Qs Qd 3c
        discard-count, sheet: Ann may discard two cards, not 3.
    {DEALT}; Ann discards 2d
        not-held, sheet: Ann does not hold 2d.
    {DEALT}; Ann discards Qs Qs
        not-held, sheet: Ann does not hold Qs that many times.
    {DEALT}; Ann discards 3c; Ann says hello
        silence, sheet: Ann speaks before the last player has discarded.
    {DEALT}; Ann discards 3c; Ann draws 9c
        hand-cards, ruling: Discards are not replaced, unless the record says 'redraw: yes'.
    {DEALT}; Ann leads
        phase, sheet: That belongs to the election, but the game is at the discards.
    {REDRAWN}; Bob draws 9c
        phase, ruling: Bob may draw only between discarding and the election.
    {REDRAWN}; Ann draws 9c
        hand-cards, ruling: Ann has 2 cards to draw, not 1.
    {REDRAWN}; Ann draws 9c 3c
        deck, sheet: With these, the cards cannot all be from one deck.
    {REDRAWN}; Ann draws 9c 9d; Ann draws 9h
        hand-cards, ruling: Ann has 0 cards to draw, not 1.
    {REDRAWN}; Bob passes; Cat passes; Dov passes; Bob leads
        phase, ruling: The election must wait for Ann to redraw.
    {REDRAWN}; Ann draws 9c 9d; Bob passes; Cat passes; Dov passes; Bob leads; Ann draws nothing
        phase, ruling: Ann may draw only between discarding and the election.
    {DISCARDED}; Dee says I have aces; Ann says I have queens
        table-talk, sheet: 'queens' names a card.
    {LED}; Bob says I have queens
        table-talk, ruling: 'queens' names a card.
    {DISCARDED}; Dee leads
        turn, sheet: Dee is the dealer, and the captain is one of the crew.
    {DISCARDED}; Bob gives Qh
        phase, sheet: That belongs to the gifts, but the game is at the election.
    {LED}; Bob leads
        phase, sheet: That belongs to the election, but the game is at the gifts.
    {LED}; Ann gives Qs
        gift, sheet: Ann is the captain.
    {LED}; Dee gives As
        gift, sheet: Dee is not of the crew.
    {LED}; Bob gives Qh; Bob gives 8c
        gift, sheet: Bob has already given a card.
    {LED}; Bob gives Qh 8c
        gift, sheet: Bob must give one card, not 2.
    {LED}; Bob gives nothing
        gift, sheet: Bob must give one card, not 0.
    {LED}; Bob gives Qh to Dee
        gift, sheet: Bob must give to the captain, Ann, not to Dee.
    {LED}; Bob gives 2d
        not-held, sheet: Bob does not hold 2d.
    {LED}; Dee swaps Kc for 2d
        phase, sheet: That belongs to the swaps, but the game is at the gifts.
    {GIVEN}; Bob swaps 8c for 2d
        swap, sheet: Only the dealer and the captain may swap, not Bob.
    {GIVEN}; Dee swaps Kh for 2d
        not-held, sheet: Dee does not hold Kh.
    {GIVEN}; Dee swaps Kc for 9d
        swap, sheet: 9d is not among the discards.
    {WITH_A_JOKER}; Ann passes; Ann swaps Jk for 2d
        swap, sheet: Ann has passed.
    {GIVEN}; Dee swaps Kc for Ah; Dee swaps Kd for 2d
        swap, sheet: The dealer may swap only once, and before the captain.
    {GIVEN}; Ann swaps 6s for Ah
        swap, sheet: Ann may swap only a joker, or one card if the dealer's swap moved a joker.
    {GIVEN}; Dee swaps Kc for 2d; Ann swaps 6s for Ah
        swap, sheet: Ann may swap only a joker, or one card if the dealer's swap moved a joker.
    {GIVEN}; Dee swaps Jk for 2d; Ann swaps 6s for Ah; Ann swaps 6h for 3c
        swap, sheet: Ann may swap only a joker, or one card if the dealer's swap moved a joker.
    {WITH_A_JOKER}; Ann swaps Jk for 2d; Dee swaps Kc for Ah
        swap, sheet: The dealer may swap only once, and before the captain.
    {WITH_A_JOKER}; Ann swaps Jk for 2d; Ann swaps 2d for Ah
        swap, sheet: Ann may swap only a joker, or one card if the dealer's swap moved a joker.
""")
def test_what_is_illegal(question, answer):
    assert broken(question) == answer


@table(f"""
    captain settle --captain Kh,Kd,7s,7c,Ah --dealer Ks,Kc,7h,7d,9s --pot 9
        crew 9, dealer 0
    captain settle --captain Kh,Kd,7s,7c,8h --dealer Ks,Kc,7h,7d,9s --pot 9
        crew 0, dealer 9
    captain settle --captain Kh,Kd,7s,7c,9h --dealer Ks,Kc,7h,7d,9s --pot 9
        crew 5, dealer 4
    captain settle --captain Kh,Kd,7s,7c,9h --dealer Ks,Kc,7h,7d,9s --pot 9 --rule tie=dealer
        crew 0, dealer 9
    captain settle --captain Kh,Kd,Jk --dealer As,Ac --pot 9
        crew 0, dealer 9
    captain settle --captain Kh,Kd,Jk --dealer As,Ac --pot 9 --rule jokers=wild
        crew 9, dealer 0
    captain settle --captain Ah,2d,3s,4c,5h --dealer 2h,3d,4s,5c,6h --pot 9
        crew 0, dealer 9
    captain settle --captain Qh,Kd,As,2c,3h --dealer 2h,2d,4s,5c,7h --pot 9
        crew 0, dealer 9
    {GIVEN}; stake: 2
        Ann +2, Bob +2, Cat +2, Dov +2, Dee -8
    {GIVEN}; stake: 2; Dee swaps Jk for Ah
        Ann -2, Bob -2, Cat -2, Dov -2, Dee +8
    {GIVEN}; stake: 2; rule: jokers=wild
        Ann -2, Bob -2, Cat -2, Dov -2, Dee +8
    {GIVEN}; stake: 2; Dee swaps Jk for 2d; Ann swaps Qh for Jk
        Ann -2, Bob -2, Cat -2, Dov -2, Dee +8
    {WITH_A_JOKER}; stake: 1; Dee swaps Jk for 2d; Ann swaps Jk for Ah; Ann swaps Qh for 3c
        Ann -1, Bob -1, Cat -1, Dov -1, Dee +4
    {GIVEN}; stake: 2; abandoned
        Ann +2, Bob +2, Cat +2, Dov +2, Dee -8
    {LED}; stake: 2; abandoned
        Ann +0, Bob +0, Cat +0, Dov +0, Dee +0
    {GIVEN}
        Ann +0, Bob +0, Cat +0, Dov +0, Dee +0
""")
def test_who_is_paid(question, answer):
    assert paid(question) == answer


@table(f"""
    captain settle --captain Kh,Kd,7s,7c,9h --dealer Ks,Kc,7h,7d,9s
        It is a push, by the house rule on ties: kings and sevens each, and nothing between them.
        But if your table gives equal hands to the dealer (--rule tie=dealer), the dealer wins.
    captain settle --captain Kh,Kd,7s,7c,9h,Jk --dealer 2s,3c,7h,8d,Ts
        The captain wins, by the rule sheet: the captain has kings and sevens against ten high.
    captain settle --captain Kh,Kd,7s,7c,9h,Jk --dealer 2s,3c,7h,8d,Ts --rule jokers=wild
        The captain wins, by the house rule on jokers: the captain has kings full of sevens against
        ten high.
    captain settle --captain Kh,Kd,7s,7c,9h --dealer Ks,Kc,7h,Jk,9s,2c
        The captain wins, by the house rule on jokers: the captain has kings and sevens against a
        pair of kings. But if your table lets a joker stand for any card (--rule jokers=wild), the
        dealer wins.
    captain settle --captain Qh,Kd,As,2c,3h --dealer 2h,2d,4s,5c,7h
        The dealer wins, by a ruling on straights: the dealer has a pair of twos against ace high.
    captain settle --captain 2h,3d,4s,5c,6h --dealer Qh,Kd,As,2c,3h
        The captain wins, by a ruling on straights: the captain has a straight to the six against
        ace high.
    captain settle --captain 2h,4h,6h,8h,9h --dealer Qh,Kd,As,2c,3h
        The captain wins, by the rule sheet: the captain has a nine-high flush against ace high.
    {GIVEN}; Dee swaps Jk for Ah; abandoned
        The dealer wins, by the rule sheet: the dealer has aces full of kings against queens full of
        sixes.
""")
def test_the_verdict_and_its_disputes(question, answer):
    assert said(question) == answer


@table(f"""
    {GAME}; Ann says I hope for aces; {DEALT.removeprefix(GAME + "; ")}; abandoned
        all coins go back
    {GIVEN}; Bob says I gave a queen; Dee passes
        The captain wins
    {WITH_A_JOKER}; Dee swaps Kd for Ah; Ann swaps Jk for Kd
        and swapped cards:
""")
def test_talk_is_free_outside_the_game_and_a_verdict_names_its_rulings(question, answer):
    assert answer in said(question)
