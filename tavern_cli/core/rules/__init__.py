"""Whose rules decide: rulebooks, house rules, disputes, and the grounds of a verdict."""
