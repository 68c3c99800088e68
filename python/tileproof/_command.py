"""The command `tileproof` of a wheel, which starts the executable in the package."""

import importlib.util
import os
import sys

from ._native import prefix


def main() -> None:
    # An environment that has IRON is the one that is meant, whether it is active or not.
    if sys.argv[1:2] == ["python"] and importlib.util.find_spec("aie"):
        os.environ.setdefault("TILEPROOF_PYTHON", sys.executable)
    os.execv(prefix() / "bin" / "tileproof", sys.argv)
