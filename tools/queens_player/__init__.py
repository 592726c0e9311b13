"""Teaches the player of Queen's Ascent, by self-play. Run: python -m tools.queens_player.train"""
