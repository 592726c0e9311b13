"""What every command shares: reading its input, and writing its answer."""
