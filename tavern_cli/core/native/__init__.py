"""What the numba kernels of Hex and Morris stand on. Only the solvers import it."""
