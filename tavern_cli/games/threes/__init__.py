"""Threes: five dice, a three scores nothing, and the lowest total wins."""
