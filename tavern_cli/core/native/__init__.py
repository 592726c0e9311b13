"""What the kernels of Hex and Morris stand on: their small language, and their libraries."""
