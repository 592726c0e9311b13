"""Judging: refusals, rulebooks, house rules, disputes, and a game in progress."""
