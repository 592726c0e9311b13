"""The forward search of Morris, as numba kernels."""
