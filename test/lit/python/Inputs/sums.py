"""Checks and runs a design with no NumPy."""

import array
import sys

import tileproof

assert tileproof.check(f"{sys.argv[1]}/hangs.mlir").rules == ["fifo-starved"]
rows, sums = array.array("i", range(9 * 64)), array.array("i", [0] * 8 * 64)
tileproof.load(f"{sys.argv[1]}/fixed.mlir", kernels=f"{sys.argv[1]}/add_rows.cc")(rows, sums)
assert list(sums) == [2 * n + 64 for n in range(8 * 64)]
