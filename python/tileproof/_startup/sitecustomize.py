"""Starts `tileproof python`, and then each interpreter under it.

The command runs this file as a script. That puts this folder on PYTHONPATH, so
that every further interpreter imports it before it runs anything else.
"""

import importlib
import importlib.machinery
import importlib.util
import os
import sys


def run_module(name: str, path: "list[str]") -> None:
    spec = importlib.machinery.PathFinder.find_spec(name, path)
    if spec and spec.loader:
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])


def main() -> None:
    if sys.hexversion < 0x030A0000:
        sys.stderr.write("tileproof: error: %s is older than Python 3.10; name another with "
                         "--interpreter\n" % sys.executable)
        os._exit(2)
    folder = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [entry for entry in sys.path if entry != folder]
    # The package of this release, and nothing else of the environment that it is in.
    if "tileproof" not in sys.modules:
        run_module("tileproof", [os.path.dirname(os.path.dirname(folder))])
    if __name__ == "__main__":
        sys.exit(importlib.import_module("tileproof._iron.launcher").main(folder))
    importlib.import_module("tileproof._iron.seams").install()
    # The user's own, which this file hides.
    run_module("sitecustomize", sys.path)


main()
