"""Turns bytes and words into typed values, as people really save and type them."""
