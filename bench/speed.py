"""Measures tileproof's commands at two sizes, and prints the table of docs/speed.md."""

import argparse
import contextlib
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from cases import CASES, Case, Job

SIZES = (1, 10)
HEADING = """\
| Case | Work at size 1 | Processor, ms | Wall, ms | Peak, MiB | Growth |
| --- | --- | ---: | ---: | ---: | ---: |"""


class WrongResult(Exception):
    pass


@dataclass(frozen=True)
class Cost:
    processor_ms: float
    wall_ms: float
    peak_mib: float


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def execute(command: list[str], job: Job, keep_output: bool = False) -> bytes:
    """Runs a job. No case earns a warning, so even one is a wrong result."""
    result = subprocess.run(
        [*command, *job.arguments],
        stdout=subprocess.PIPE if keep_output else subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    complaints = result.stderr.decode(errors="replace")
    if result.returncode != job.status or "warning:" in complaints:
        raise WrongResult(f"the exit status is {result.returncode}, after:\n{complaints[:2000]}")
    return result.stdout


def measure(program: str, job: Job, repeats: int) -> Cost:
    # A child of this process would count Python's memory as its own.
    watched = ["time", "--quiet", "--format=%M", "--output=peak", program]
    job.reset()
    if not job.is_right(execute(watched, job, keep_output=True)):
        raise WrongResult("the output is not the expected one")
    processor, wall = [], []
    for _ in range(repeats):
        job.reset()
        used, begun = processor_seconds(), time.perf_counter()
        execute([program], job)
        wall.append(time.perf_counter() - begun)
        processor.append(processor_seconds() - used)
    return Cost(
        1000 * statistics.median(processor),
        1000 * statistics.median(wall),
        int(Path("peak").read_text()) / 1024,
    )


def row(program: str, case: Case, units: int, repeats: int) -> str:
    if case.fills_cache:
        execute([program], case.prepare(units))
    small, large = (measure(program, case.prepare(units * size), repeats) for size in SIZES)
    cells = [
        case.name,
        case.work.format(f"{units:,}"),
        f"{small.processor_ms:.0f} → {large.processor_ms:.0f}",
        f"{small.wall_ms:.0f} → {large.wall_ms:.0f}",
        f"{small.peak_mib:.0f} → {large.peak_mib:.0f}",
        f"{large.processor_ms / small.processor_ms:.1f}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    names = [case.name for case in CASES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the tileproof executable")
    parser.add_argument("cases", nargs="*", help=f"all by default: {', '.join(names)}")
    parser.add_argument("--repeats", type=int, default=3, help="timed runs at each size")
    parser.add_argument("--shrink", type=int, default=1, help="divides every case's work")
    options = parser.parse_intermixed_args()
    if unknown := set(options.cases) - set(names):
        parser.error(f"there is no case {min(unknown)}, only {', '.join(names)}")
    if min(options.repeats, options.shrink) < 1:
        parser.error("--repeats and --shrink must be at least 1")
    if not options.program.is_file():
        parser.error(f"there is no file {options.program}")
    program = str(options.program.resolve())

    print(HEADING, flush=True)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["TILEPROOF_CACHE_DIR"] = os.path.join(folder, "cache")
        for case in CASES:
            if case.name in (options.cases or names):
                units = max(1, case.units // options.shrink)
                try:
                    print(row(program, case, units, options.repeats), flush=True)
                except WrongResult as why:
                    sys.exit(f"{case.name}: {why}")


if __name__ == "__main__":
    main()
