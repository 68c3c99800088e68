"""What is measured, and what each command must give.

A case writes its inputs, for a number of units of work, into the current folder.
"""

import itertools
import json
import os
import random
import shutil
from array import array
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import captures
import designs
import visa

HERE = Path(__file__).resolve().parent
DEPTH = 1024  # The inner dimension of the matrix products.


@dataclass(frozen=True)
class Job:
    arguments: list[str]
    # Judges the standard output, and the files that were written.
    is_right: Callable[[bytes], bool]
    status: int = 0
    # Is called before each run, and not timed.
    reset: Callable[[], object] = lambda: None


@dataclass(frozen=True)
class Case:
    name: str
    # The work at size 1 is so many units; `work` has a {} for their number.
    units: int
    work: str
    prepare: Callable[[int], Job]
    # Whether a first run compiles a kernel, which is then not measured.
    fills_cache: bool = False


def _saved(name: str, contents: str | bytes) -> str:
    Path(name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return name


def _passes(text: str, *options: str, name: str = "design.mlir") -> Job:
    return Job(["check", _saved(name, text), *options], lambda out: out == f"{name}: ok\n".encode())


def _start(files: int) -> Job:
    design = str(HERE.parent / "examples/row-sums/fixed.mlir")
    return Job(["check", *[design] * files], lambda out: out.count(b": ok\n") == files)


def _long_sequence(panels: int) -> str:
    return designs.matmul(designs.SIDE, panels)


def _errors(count: int) -> Job:
    return Job(
        ["check", _saved("design.mlir", designs.errors(count)), "--format=sarif"],
        lambda out: len(json.loads(out)["runs"][0]["results"]) == count,
        status=1,
    )


def _report(panels: int) -> Job:
    check = _passes(designs.matmul(DEPTH, panels), "--report=page.html")
    return Job(
        check.arguments,
        lambda out: check.is_right(out) and "add_product" in Path("page.html").read_text(),
    )


def _run(panels: int) -> Job:
    side, height = designs.SIDE, designs.HEIGHT
    chance = random.Random(0)
    a = array("h", chance.randbytes(2 * height * DEPTH))
    b = array("h", chance.randbytes(2 * panels * DEPTH * side))

    def element(panel: int, row: int, column: int) -> int:
        top = panel * DEPTH * side + column
        return sum(a[row * DEPTH + k] * b[top + k * side] for k in range(DEPTH)) % 2**32

    def is_right(out: bytes) -> bool:
        """One element of each core's part, in the first panel and in the last."""
        c = array("I", out)
        places = [
            (panel, first + chance.randrange(side), chance.randrange(side))
            for panel in (0, panels - 1)
            for first in range(0, height, side)
        ]
        return len(c) == panels * height * side and all(
            c[(panel * height + row) * side + column] == element(panel, row, column)
            for panel, row, column in places
        )

    arguments = [
        _saved("design.mlir", designs.matmul(DEPTH, panels)),
        f"--kernel={HERE / 'matmul.cc'}",
        "--in=0=" + _saved("a.bin", a.tobytes()),
        "--in=1=" + _saved("b.bin", b.tobytes()),
        "--out=2=-",
    ]
    return Job(["run", *arguments], is_right)


def _step(number: int) -> str:
    """A kernel in the AIE API that adds 1 to what the one before has given."""
    return f"""#include <aie_api/aie.hpp>
        extern "C" void step{number}(const int32 *in, int32 *out) {{
          aie::store_v(out, aie::add(aie::load_v<16>({"out" if number else "in"}), 1));
        }}
        """


def _chain(kernels: int, reset: Callable[[], object]) -> Job:
    arguments = [
        _saved("design.mlir", designs.chain(kernels)),
        *("--kernel=" + _saved(f"step{n}.cc", _step(n)) for n in range(kernels)),
        "--in=0=" + _saved("in.bin", array("i", range(16)).tobytes()),
        "--out=1=-",
    ]
    wanted = array("i", range(kernels, kernels + 16)).tobytes()
    return Job(["run", *arguments], lambda out: out == wanted, reset=reset)


def _first_run(kernels: int) -> Job:
    cache = os.environ["TILEPROOF_CACHE_DIR"]
    return _chain(kernels, lambda: shutil.rmtree(cache, ignore_errors=True))


_edits = itertools.count()


def _after_edit(kernels: int) -> Job:
    return _chain(kernels, lambda: _saved("step0.cc", f"{_step(0)}// Edit {next(_edits)}\n"))


def _host(count: int) -> Job:
    return Job(
        ["host", str(HERE / "counter.mlir"), str(HERE / "counter.cc"), "--", str(count)],
        lambda out: out == f"counted to {count}\n".encode(),
    )


def _dispatches(count: int) -> Job:
    data = bytes(range(64))
    design = _saved("design.mlir", designs.copier(1))
    return Job(
        ["run", design, f"--dispatches={count}", "--in=0=" + _saved("a.bin", data), "--out=1=-"],
        lambda out: out == data,
    )


def _xrt(count: int) -> Job:
    design = _saved("design.mlir", designs.copier(1))
    return Job(
        ["xrt", design, str(HERE / "dispatches.cpp"), "--", str(count)],
        lambda out: out == f"copied {count}\n".encode(),
    )


def _devices(count: int) -> str:
    return "".join(designs.copier(1, name=f"device{n}") for n in range(count))


def _script(devices: int) -> Job:
    script = HERE.parent / "examples/rules/headroom.mlir"
    return _passes(_devices(devices), "--stop-after=verify", f"--rules={script}")


def _opt(devices: int) -> Job:
    return Job(
        ["opt", _saved("design.mlir", _devices(devices)), "--tileproof-lower-fifos"],
        lambda out: b"objectfifo" not in out and out.count(b"aie.flow") == 2 * devices,
    )


def _summary(calls: int) -> Job:
    def is_right(out: bytes) -> bool:
        spans = [sum(slot["count"] for slot in unit["slots"]) for unit in json.loads(out)["units"]]
        return spans == [calls * captures.SPANS_IN_CALL] * len(captures.UNITS)

    capture = _saved("trace.bin", captures.capture(calls))
    return Job(["trace", "summary", capture, "--format=json"], is_right)


def _decode(calls: int) -> Job:
    spans = calls * captures.SPANS_IN_CALL * len(captures.UNITS)
    return Job(
        ["trace", "decode", _saved("trace.bin", captures.capture(calls)), "--format=json"],
        lambda out: out.count(b'"ph":"X"') == spans,
    )


def _visa(instructions: int) -> Job:
    kernel = visa.kernel(instructions // visa.INSTRUCTIONS_IN_BLOCK)
    return _passes(kernel, "--platform=PVC", name="kernel.visaasm")


CASES = [
    Case("start", 1, "`check` on {} small design", _start),
    Case(
        "verify",
        200,
        "`check --stop-after=verify` on a sequence of {} rounds of 64 lines",
        lambda rounds: _passes(_long_sequence(rounds), "--stop-after=verify"),
    ),
    Case(
        "check-long",
        200,
        "`check` on those {} rounds, for 32 cores",
        lambda rounds: _passes(_long_sequence(rounds)),
    ),
    Case(
        "check-matmul",
        32,
        "`check` on {} products of 2048 × 1024 × 64, on 32 cores",
        lambda panels: _passes(designs.matmul(DEPTH, panels)),
    ),
    Case(
        "check-trips",
        5_000_000,
        "`check` on a loop that passes on {} objects",
        lambda objects: _passes(designs.copier(objects)),
    ),
    Case(
        "check-core",
        1000,
        "`check` on a core with {} loops in a row",
        lambda loops: _passes(designs.copier(loops, unrolled=loops)),
    ),
    Case("check-errors", 1000, "`check --format=sarif` on a line with {} errors", _errors),
    Case("report", 8, "`check --report` on {} of those products", _report),
    Case("run", 4, "`run` on {} of those products, with a C++ kernel", _run, fills_cache=True),
    Case("run-first", 1, "`run` with an empty cache, on {} kernel in the AIE API", _first_run),
    Case("run-edited", 1, "`run` after an edit of one kernel, of {} in all", _after_edit, True),
    Case("host", 5000, "`host` on a program that trades locks with a core {} times", _host),
    Case("dispatches", 20_000, "`run` on {} dispatches of one small object", _dispatches),
    Case("xrt", 20_000, "`xrt` on a program that makes those {}, each with its syncs", _xrt),
    Case("opt", 400, "`opt --tileproof-lower-fifos` on {} devices", _opt),
    Case("script", 400, "`check --rules` that measures a tile of each of {} devices", _script),
    Case(
        "trace-summary",
        16_384,
        "`trace summary` of {} calls on each of 16 cores; a call is 13 spans in 32 bytes",
        _summary,
    ),
    Case("trace-decode", 1024, "`trace decode --format=json` of {} such calls", _decode),
    Case("visa", 50_000, "`check` on {} vISA instructions", _visa),
]
