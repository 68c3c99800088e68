"""Saves the inputs of right.mlir, and what it should make of them, in the working folder."""

import numpy as np

a = np.arange(256, dtype=np.int32).reshape(16, 16) ** 2 % 1009
b = np.arange(256, dtype=np.int32).reshape(16, 16) ** 3 % 997
np.save("a.npy", a)
np.save("b.npy", b)
np.save("c.npy", 3 * a - b)
# The objects of @scaled: the tiles of 3 * A, row by row.
np.save("scaled.npy", (3 * a).reshape(4, 4, 2, 8).transpose(0, 2, 1, 3).reshape(8, 4, 8))
