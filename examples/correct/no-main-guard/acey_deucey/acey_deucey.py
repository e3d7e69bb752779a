from acey_deck import Deck

# first deal 2 cards and get the bet
# then deal another one and see who gets the chips
# keep going until somebody is broke or they type q


def settle(first, second, third, bet, guess=None):
    a = first.get_value()
    b = second.get_value()
    c = third.get_value()
    if a == b:
        if c == a:
            return bet * -3
        if c > a and guess == "higher":
            return bet
        if c < a and guess == "lower":
            return bet
        return bet * -1
    if c in (a, b):
        return bet * -2
    if a < c and c < b:
        return bet
    if b < c and c < a:
        return bet
    return bet * -1


def play(deck, chips=100, pot=100):
    while chips > 0 and pot > 0:
        if deck.top > 49:
            deck.shuffle()
            deck.reset()
        card1 = deck.deal()
        card2 = deck.deal()
        print("DEBUG top is", deck.top)
        print(card1)
        print(card2)
        print("you have", chips, "and the pot has", pot)
        print("how much")
        ok = False
        while not ok:
            x = input()
            if x == "q":
                return chips
            if x.isdigit() and int(x) <= chips and int(x) <= pot:
                ok = True
            else:
                print("no")
        guess = None
        if card1.get_value() == card2.get_value():
            print("which way")
            while guess is None:
                g = input().lower()
                if g in ["h", "higher"]:
                    guess = "higher"
                if g in ["l", "lower"]:
                    guess = "lower"
        card3 = deck.deal()
        print(card3)
        result = settle(card1, card2, card3, int(x), guess)
        chips = chips + result
        pot = pot - result
        if chips < 0:
            pot = pot + chips
            chips = 0
    return chips


def main():
    d = Deck()
    d.shuffle()
    print("you ended with", play(d))


main()
