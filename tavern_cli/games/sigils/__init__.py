"""Sigils: find the dealer's hidden line of nine tiles."""
