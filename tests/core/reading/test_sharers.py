from tests.tables import paid, said, table, unread

NUMBER = (
    "may be a second amount, a number of shares or a name. Give the pot in one unit, the shares "
    "as --ways N, or the name as"
)


@table("""
    pot split 4 Ann Bob --ways 2
        Ann 2, Bob 2
    pot split 12 coins Ann Bob
        Ann 6, Bob 6
    pot split 9 gp between Ann Bob and Cat
        Ann 3, Bob 3, Cat 3
    pot split 9 gold pieces 'among Ann, Old Tom'
        Ann 5, Old Tom 4
    pot split 12 Copper Ann Bob
        Copper 4, Ann 4, Bob 4
    pot split 12 mark ann “gold” “7”
        mark 3, ann 3, gold 3, 7 3
    pot split 10 3
        P1 4, P2 3, P3 3
    pot split 10 coins between 2
        P1 5, P2 5
    pot split 4 2 3
        2 2, 3 2
    pot split 4 'Ann and Bob'
        Ann 2, Bob 2
    pot split 4 '“Old Tom”,'
        Old Tom 4
    pot split 4 2pac
        2pac 4
    pot split 4 'Ann, Old Tom' Cat
        Ann 2, Old Tom 1, Cat 1
""")
def test_who_shares(question, answer):
    assert paid(question) == answer


@table(f"""
    pot split 4 'Old Tom'
        input: 'Old Tom' may be one name or 2. For one, write “Old Tom”; for several, put commas
        between them.
    pot split 3 gp 2 sp Ann Bob
        input: '2' {NUMBER} “2”.
    pot split 3 gp 2sp Ann Bob
        input: '2sp' {NUMBER} “2sp”.
    pot split 10 3 ways
        input: '3' {NUMBER} “3”.
    pot split 10 2.5
        input: '2.5' {NUMBER} “2.5”.
    pot split 10 Ann Bob coins
        input: 'coins' may be a person or not. Leave it out, or write the name as “coins”.
    pot split 10 coins to Ann Bob
        input: 'to' may be a person or not. Leave it out, or write the name as “to”.
    pot split 10 Ann + Bob equally
        input: '+' may be a person or not. Leave it out, or write the name as “+”.
    pot split 12 three ways
        input: 'three' may be a person or not. Leave it out, or write the name as “three”.
    pot split 10 beers between Ann Bob
        input: 'between' may be a person or not. Leave it out, or write the name as “between”.
    pot split 10 3 --ways 4
        usage: The number of shares is given twice; leave one out.
    pot split 10 0
        input: The number of shares must be 1 or more, not 0.
    pot split 10 coins
        usage: Name those who share, or give their number.
""")
def test_a_word_that_may_be_no_person_gets_no_share(question, answer):
    assert unread(question) == answer


def test_a_name_with_and_in_it_gets_a_note():
    assert said("pot split 4 'Ann and Bob' and Cat").endswith(
        "'Ann and Bob' is read as one name. For several, put commas between them."
    )
