"""The records that Hex programs and sites write."""
