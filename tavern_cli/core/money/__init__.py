"""Coins and chances. No coin is made or lost, and no chance is rounded."""
