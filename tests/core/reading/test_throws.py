from tests.tables import said, table, unread


@table("""
    dice 5x6
        input: '5x6' is not a throw such as 5d6: the dice, d, and their sides.
    dice 2d6+1 --count 6
        usage: --count counts dice, so nothing can be added to the throw.
    dice 2d6+10001
        limit: What is added to a throw can be 10,000 at most, not '10001'.
    dice 2d6 7
        input: '2d6 7' is not a throw such as 5d6: the dice, d, and their sides.
    dice 2d6 --at-most -1.5
        input: --at-most must be a whole number, not '-1.5'.
    dice 0d6
        input: The number of dice must be 1 or more, not 0.
    dice 2d0
        input: The number of sides must be 1 or more, not 0.
    dice 5d6 --count 0-2
        input: A face of a d6 must be 1 or more, not 0.
    dice 5d6 --zero ''
        input: A face of a d6 must be a whole number, 1 or more, not ''.
    dice 5d6 --count 1 --zero 3
        usage: Give --count or --zero, not both: one counts dice, the other adds.
    dice 5d6 --exactly 7 --at-least 9
        usage: --exactly sets both bounds, so it takes no other.
    dice 5d6 --at-least 8 --at-most 7
        input: No number is at least 8 and at most 7.
""")
def test_what_cannot_be_read(question, answer):
    assert unread(question) == answer


@table("""
    dice D6
        On average the total of 1d6 is 3.50 (7/2).
    dice '2 d 1' --at-least 2 --at-most 2
        The chance that the total of 2d1 is exactly 2 is 100% (certain).
    dice 2d6 --count '6 - 5, 1' --exactly 2
        The chance of rolling 1, 5 or 6 on exactly 2 of the 2d6 is 25% (1/4, 3 to 1 against).
    dice 2d6 --zero 3 --at-most 0
        The chance that the total of 2d6, with nothing for 3, is at most 0 is 2.8% (1/36, 35 to 1
        against).
    dice d% --at-least 2
        The chance that the total of 1d100 is at least 2 is 99% (99/100, 99 to 1 on).
    dice 2d6+1 --at-least 9
        The chance that the total of 2d6+1 is at least 9 is 41.7% (5/12, 7 to 5 against).
    dice 'd6 − 3' --at-most 0
        The chance that the total of 1d6-3 is at most 0 is 50% (1/2, evens).
    dice 1d6-6 --at-most -1
        The chance that the total of 1d6-6 is at most -1 is 83.3% (5/6, 5 to 1 on).
    dice 1d20 -5 --at-least 10
        The chance that the total of 1d20-5 is at least 10 is 30% (3/10, 7 to 3 against).
    dice 1d6+-1 --exactly 0
        The chance that the total of 1d6-1 is exactly 0 is 16.7% (1/6, 5 to 1 against).
    dice 5d6 --at-least 29
        The chance that the total of 5d6 is at least 29 is 0.1% (1/1296, 1,295 to 1 against).
    dice 2d6 --at-least 12
        The chance that the total of 2d6 is at least 12 is 2.8% (1/36, 35 to 1 against).
""")
def test_a_throw_as_people_write_it(question, answer):
    assert said(question) == answer
