"""Fits the weights that order Hex moves."""
