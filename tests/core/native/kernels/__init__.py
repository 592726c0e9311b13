"""The kernels of the tests, which an editable installation builds beside the solvers."""
