"""The written form of a record: its lines, events, headers, games and file."""
