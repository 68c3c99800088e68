"""names.py DESIGN KERNEL

Runs a kernel and a host program under awkward names, in the current folder.
"""

import subprocess
import sys
from pathlib import Path

design, kernel = sys.argv[1:]
Path("x.cc").write_text("--no-such-flag")
Path("x.cpp").write_text("--no-such-flag")

for name in ["-x", "@x", "@a; $(b) 'c'/d \"e\"", "-a b/@x"]:
    folder = Path(name).parent
    folder.mkdir(exist_ok=True)
    (folder / "beside.h").write_text(Path(kernel).read_text())
    (folder / "aie_inc.cpp").write_text("#error This one was made by another tool.")
    Path(f"{name}.mlir").write_text(Path(design).read_text())
    Path(f"{name}.cc").write_text('#include "beside.h"\n')
    Path(f"{name}.cpp").write_text(
        '#include "test_library.h"\n#include "aie_inc.cpp"\n#include "beside.h"\n'
        "int main() { return 7; }\n"
    )
    command = ["tileproof", "host", f"--kernel={name}.cc", "--", f"{name}.mlir", f"{name}.cpp"]
    assert subprocess.run(command).returncode == 7, name
