"""timing-accuracy.py TILEPROOF FOLDER...

Prints the accuracy table of docs/timing.md. Each folder has a design.mlir and the capture that
a chip made of it, trace.txt or trace.bin.
"""

import json
import statistics
import subprocess
import sys
from pathlib import Path

FIGURES = ("period", "first_to_last")
# A constant of the model comes from this capture, so it is shown and not counted.
FITTED = "npu2-stale-packets"


def main(tileproof: str, folders: list[Path]) -> None:
    print("| Capture | Calls | In kernels | Period | Error | First to last | Error |")
    print("| --- " * 7 + "|")
    errors: dict[str, list[float]] = {figure: [] for figure in FIGURES}
    for folder in folders:
        captures = sorted(folder.glob("trace.*"))
        if not captures or not (folder / "design.mlir").exists():
            continue
        words = ["check", "--format=json", f"--calibrate={captures[0]}", "--"]
        done = subprocess.run([tileproof, *words, str(folder / "design.mlir")],
                              capture_output=True, text=True, check=False)
        files = json.loads(done.stdout)["files"]
        cores = files[0].get("profile", {}).get("comparisons") if files else None
        if not cores or cores[0]["measured"]["calls"] < 2:
            print(f"| {folder.name} | {cores[0]['measured']['calls'] if cores else 0} |"
                  + " |" * 5)
            continue
        core = cores[0]
        cells = [folder.name, str(core["measured"]["calls"]), f"{core['in_kernels']:.0%}"]
        for figure in FIGURES:
            measured, predicted = core["measured"][figure], core["predicted"][figure]
            if folder.name != FITTED:
                errors[figure].append(abs(predicted / measured - 1))
            cells += [f"{predicted} / {measured}", f"{predicted / measured - 1:+.1%}"]
        print("| " + " | ".join(cells) + " |")
    errors["both"] = [error for each in errors.values() for error in each]
    for figure, each in errors.items():
        print(f"Median error of {figure}: {statistics.median(each):.1%}")


if __name__ == "__main__":
    main(sys.argv[1], [Path(each) for each in sys.argv[2:]])
