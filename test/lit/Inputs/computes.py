"""computes.py SIZE EXPRESSION DESIGN [OPTION...]

Runs a design on SIZE random 32-bit integers in argument 0, and insists that
argument 1 starts with EXPRESSION of them, `a`.
"""

import subprocess
import sys
import tempfile

import numpy as np

size, expression, *words = sys.argv[1:]
a = np.random.default_rng(7).integers(-9999, 9999, int(size), "int32")
with tempfile.TemporaryDirectory() as folder:
    np.save(f"{folder}/a.npy", a)
    files = [f"--in=0={folder}/a.npy", f"--out=1={folder}/b.npy"]
    subprocess.run(["tileproof", "run", *words, *files], check=True)
    wanted = np.ravel(eval(expression))
    np.testing.assert_array_equal(np.load(f"{folder}/b.npy").ravel()[: wanted.size], wanted)
