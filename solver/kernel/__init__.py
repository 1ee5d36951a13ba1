"""The compiled search. This is the only package that uses Numba, and all of it is private."""
