"""The answers for a record: for one game, for a night, and at the live table."""
