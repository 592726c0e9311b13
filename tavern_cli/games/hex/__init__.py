"""Hex: join your two sides of a slanted board."""
