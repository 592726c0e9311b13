"""What a command is given: its words, its options, and who is asking."""
