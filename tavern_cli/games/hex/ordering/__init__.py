"""The weights that order the moves. `tools/hex_ordering` fits them."""
