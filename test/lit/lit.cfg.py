"""The suite that runs the tileproof executable as a user would.

CMake's lit.site.cfg.py sets the paths and then loads this file.
"""

import os
import platform
import shlex

import lit.formats

config.name = "tileproof"
config.test_format = lit.formats.ShTest()
config.test_source_root = os.path.dirname(__file__)
config.suffixes = [".mlir", ".test", ".visaasm"]
config.excludes = ["Inputs"]

# LLVM's folder has FileCheck, not, count and split-file.
config.environment["PATH"] = os.pathsep.join(
    [config.tileproof_bin_dir, config.llvm_bin_dir, config.environment["PATH"]]
)
config.environment["TILEPROOF_CACHE_DIR"] = os.path.join(config.test_exec_root, "kernel-cache")
if "TILEPROOF_CLANG" in os.environ:
    config.environment["TILEPROOF_CLANG"] = os.environ["TILEPROOF_CLANG"]

tests = os.path.dirname(config.test_source_root)
if platform.machine() == "x86_64":
    config.available_features.add("x86-64")
if config.sanitizers:
    config.available_features.add("sanitizer")

config.substitutions += [
    # Debian's own Python is the one that sees Debian's NumPy.
    ("%python", "/usr/bin/python3"),
    # Runs a script, or python/Inputs/scale.py, with a miniature of IRON.
    ("%iron", "env PYTHONPATH=%S/Inputs/iron:%S/Inputs PYTHONDONTWRITEBYTECODE=1 "
     f"TILEPROOF_PYTHON={shlex.quote(config.python)} tileproof python"),
    # What a program that links one of the libraries must be linked with.
    ("%sanitizers", config.sanitizers),
    ("%computes", "/usr/bin/python3 %inputs/computes.py"),
    ("%cured", "/usr/bin/python3 %S/Inputs/cured.py"),
    ("%expect", "/usr/bin/python3 %inputs/expect.py"),
    ("%windows", "/usr/bin/python3 %inputs/windows.py"),
    ("%inputs", shlex.quote(os.path.join(config.test_source_root, "Inputs"))),
    # Checks the design on standard input, and prints the findings there too.
    ("%check", "tileproof check - 2>&1"),
    ("%llvm", shlex.quote(os.path.dirname(config.llvm_bin_dir))),
    ("%exits", shlex.quote(os.path.join(tests, "exits.sh"))),
    ("%build", shlex.quote(config.build_dir)),
    ("%examples", shlex.quote(os.path.join(os.path.dirname(tests), "examples"))),
]
