"""Solved endings: how they are built, laid out, stored and looked up."""
