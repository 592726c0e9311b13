"""What the kernels of Hex and Morris stand on: their small language, its compiler and its loader.

Only `compiler/` imports numba.
"""
