"""Writes the reports that drive.py uses into the current folder."""

import contextlib
import importlib
import pathlib
import subprocess
import sys

HERE = pathlib.Path(__file__).resolve().parent
TESTS = HERE.parents[1]
sys.path += [str(TESTS / "trace/Inputs"), str(TESTS.parents[1] / "bench")]
capture = importlib.import_module("capture")
designs = importlib.import_module("designs")


def report(name, status, *arguments):
    ran = subprocess.run(["tileproof", *arguments, f"--report={name}.html"], capture_output=True)
    assert ran.returncode == status, ran.stderr


def save(name, *command):
    pathlib.Path(name).write_bytes(subprocess.check_output(command))
    return name


def two_kernels():
    """The trace starts after the first @clear. An overrun follows five calls."""
    def call(cycles, idle=0):
        return capture.pulse(capture.BEGIN, idle) + capture.pulse(capture.END, cycles - 1)

    with open("two-kernels.txt", "w") as out, contextlib.redirect_stdout(out):
        capture.packet(capture.CORE, capture.start(0xF0, 0),
                       call(900, idle=700), call(900), call(300), call(900), call(900))
        capture.packet(capture.CORE, capture.start(0xF4, 5000), capture.stop(100))
    return "two-kernels.txt"


def write_pages():
    report("hang", 1, "check", TESTS / "cures/Inputs/skip.mlir", "--cure-time=100")
    for name in "markup", "overfull", "configure", "suspect":
        report(name, 1, "check", HERE / f"{name}.mlir")
    for rule in "fifo-not-released", "wait-too-early":
        design = save(f"{rule}.mlir", "tileproof", "explain", rule, "--example=faulty")
        report(rule, 1, "check", design)

    pathlib.Path("matmul.mlir").write_text(designs.matmul(256, 2))
    report("matmul", 0, "check", "matmul.mlir",
           "--kernel-cycles=add_product=90000", "--kernel-cycles=clear=300")

    report("capture", 0, "trace", "summary", save("capture.txt", sys.executable, capture.__file__),
           f"--design={TESTS}/trace/Inputs/scale.mlir")
    report("calibrated", 0, "check", HERE / "two-kernels.mlir", f"--calibrate={two_kernels()}")
    report("compared", 0, "trace", "summary", two_kernels(), f"--design={HERE}/two-kernels.mlir")
