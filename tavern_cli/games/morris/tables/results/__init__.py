"""Tables that say only who wins, for the whole game, and the opening book made from them."""
