"""Checks small random designs, healthy and mutated, and runs each under random schedules.

One that `check` passes in silence must always finish, with one result. One with a deadlock
error must hang. Seeds start at --first.
"""

import argparse
import collections
import json
import subprocess
import tempfile

import numpy as np
from random_designs import SIZE, design


def examine(text, schedules, folder):
    def tileproof(*words):
        return subprocess.run(["tileproof", *words, "-", "--dispatches=1"], input=text, text=True,
                              capture_output=True)

    report = json.loads(tileproof("check", "--format=json").stdout)["files"][0]
    findings = [each for each in report["findings"] if each["severity"] != "remark"]
    assert report["verdict"] != "undecided", findings
    assert not any(each["class"] in ("syntax", "verify") for each in findings), findings
    hangs = any((each["class"], each["severity"]) == ("deadlock", "error") for each in findings)
    if findings and not hangs:
        return "warned or refused"
    results = set()
    for schedule in range(1, schedules + 1):
        run = tileproof("run", f"--schedule={schedule}", f"--in=0={folder}/a.bin",
                        f"--out=1={folder}/b.bin")
        if hangs and run.returncode == 1 and "the host waits" in run.stderr:
            return "hung"
        assert hangs or run.returncode == 0, run.stderr
        if not hangs:
            results.add(np.fromfile(f"{folder}/b.bin", "int32").tobytes())
    assert not hangs, "no schedule hangs"
    assert len(results) == 1, "the result depends on the schedule"
    return "finished"


parser = argparse.ArgumentParser(description=__doc__)
for option in "first", "designs", "schedules":
    parser.add_argument(f"--{option}", type=int, default=0)
options = parser.parse_args()
outcomes = collections.Counter()
with tempfile.TemporaryDirectory() as scratch:
    np.arange(16 * SIZE, dtype="int32").tofile(f"{scratch}/a.bin")
    for number in range(options.first, options.first + options.designs):
        try:
            outcomes[examine(design(number), options.schedules, scratch)] += 1
        except AssertionError:
            print(f"// seed {number}\n{design(number)}")
            raise
print(dict(outcomes))
assert outcomes["finished"] and outcomes["hung"]
