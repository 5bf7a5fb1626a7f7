"""The work that is done for every entity or pair, compiled by numba."""
