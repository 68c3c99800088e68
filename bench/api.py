"""Measures `run` on kernels of the AIE API beside plain programs that do the same work."""

import argparse
import contextlib
import os
import random
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import designs
from speed import processor_seconds

KERNELS = Path(__file__).resolve().parent / "kernels"
HEADING = """\
| Kernel | Beside | `run`, ms | Plain program, ms | Ratio | Wall time of `run`, ms |
| --- | --- | ---: | ---: | ---: | ---: |"""


def bfloats(data: bytes) -> list[float]:
    """Those of the first block and of the last."""
    ends = data[: designs.BLOCK_BYTES] + data[-designs.BLOCK_BYTES:]
    return [struct.unpack("<f", b"\0\0" + ends[i:i + 2])[0] for i in range(0, len(ends), 2)]


def is_near(ours: bytes, plain: bytes, factor: float, tolerance: float) -> bool:
    pairs = zip(bfloats(ours), bfloats(plain))
    return all(abs(got - factor * wanted) <= tolerance * abs(wanted) for got, wanted in pairs)


# What each is beside, and how the two outputs must agree.
CASES: dict[str, tuple[str, Callable[[bytes, bytes], bool]]] = {
    "elementwise": ("`memcpy`", lambda ours, plain: is_near(ours, plain, 1.75, 2**-6)),
    "softmax": ("Loops with `expf`", lambda ours, plain: is_near(ours, plain, 1, 0.05)),
    "convolution": ("Loops", lambda ours, plain: ours == plain),
}


def milliseconds(command: list[str]) -> tuple[float, float]:
    """Gives the processor's time and the wall time."""
    used, begin = processor_seconds(), time.perf_counter()
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode or "warning:" in result.stderr:
        sys.exit(f"{command[0]} ends with {result.returncode}, after:\n{result.stderr[:2000]}")
    return 1000 * (processor_seconds() - used), 1000 * (time.perf_counter() - begin)


def row(program: str, name: str, repeats: int) -> str:
    beside, agree = CASES[name]
    source = str(KERNELS / f"{name}.cc")
    milliseconds(["clang++-22", "-std=c++20", "-O3", "-march=native", source, "-o", "plain"])
    run = [program, "run", "design.mlir", f"--kernel={source}", "--in=0=in.bin", "--out=1=out.bin"]
    commands = (run, ["./plain", "in.bin", "plain.bin"])
    for command in commands:
        milliseconds(command)
    if not agree(Path("out.bin").read_bytes(), Path("plain.bin").read_bytes()):
        sys.exit(f"{name}: the outputs differ")
    times = [[milliseconds(command) for command in commands] for _ in range(repeats)]
    ours, plain = (statistics.median(pair[side][0] for pair in times) for side in (0, 1))
    wall = statistics.median(pair[0][1] for pair in times)
    ratio = ours / max(plain, 1)
    return f"| {name} | {beside} | {ours:.0f} | {plain:.0f} | {ratio:.1f} | {wall:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the tileproof executable")
    parser.add_argument("--repeats", type=int, default=3, help="timed runs of each")
    parser.add_argument("--mebibytes", type=int, default=64, help="the size of the input")
    options = parser.parse_args()
    if min(options.repeats, options.mebibytes) < 1:
        parser.error("--repeats and --mebibytes must be at least 1")
    if not options.program.is_file():
        parser.error(f"there is no file {options.program}")
    program = str(options.program.resolve())

    # As bfloat16, these are of either sign, and from 1/8 to 2 in size.
    data = bytearray(random.Random(0).randbytes(options.mebibytes << 20))
    data[1::2] = data[1::2].translate(bytes(n & 0x81 | 0x3E for n in range(256)))
    print(HEADING, flush=True)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["TILEPROOF_CACHE_DIR"] = os.path.join(folder, "cache")
        Path("in.bin").write_bytes(data)
        Path("design.mlir").write_text(designs.pipeline(len(data) // designs.BLOCK_BYTES))
        for name in CASES:
            print(row(program, name, options.repeats), flush=True)


if __name__ == "__main__":
    main()
