"""Finds and proves the edge templates of Hex."""
