"""The limits on input that hold in more than one game."""

PLAYERS = 100
DICE = 30
COINS = 10**15
LINE_BYTES = 64 * 1024
FILE_BYTES = 10 * 1024 * 1024
NAME_LENGTH = 500
NUMBER_LENGTH = 4000
HOUSE_FILE_LENGTH = 64 * 1024
