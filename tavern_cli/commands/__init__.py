"""The commands that belong to no one game. Each module has an `app`."""

COMMANDS = {
    "pot": "Split a pot, settle side pots, price a call.",
    "replay": "Referee a whole game from the table's notes.",
    "rules": "Read the rules, rulings and house rules.",
    "batch": "Run many commands in one process.",
    "cache": "Look after solved tables and compiled kernels.",
}
