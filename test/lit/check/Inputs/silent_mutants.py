"""Runs mutants of small random designs, and finds out by trial whether their output is reliable.

If the output changes with the order of agents or with what the tiles held before, no run may
exit 0 without a finding. Seeds start at --first.
"""

import argparse
import collections
import random
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from random_designs import SIZE, TYPE, design

HAZARDS = "--ignore=race,uninitialized,bounds,dma,lock"
# These say nothing about the data that was written.
IDLE_TALK = re.compile(r"remark: .*\[(output-unwritten|core-finished)\]")

# As (pattern, replacement). Each is applied at one of the places that it matches.
SLIPS = [
    (f"to {SIZE} {{", f"to {SIZE - 4} {{"),
    (f"to {SIZE} {{", f"to {SIZE} step 2 {{"),
    (r"%i = 0 to", "%i = 1 to"),
    (r"(affine.load %\w+)\[%i\]", r"\1[%i + 1]"),
    (r"affine.store (%s\d), (%\w+)\[%i\]",
     rf"%old = affine.load \2[%i] : {TYPE}\n%new = arith.addi %old, \1 : i32\n"
     r"affine.store %new, \2[%i]"),
    # Only a run knows which elements this writes.
    (r"affine.store (%s\d), (%\w+)\[%i\] : \S+",
     r"%odd = arith.trunci \1 : i32 to i1\nscf.if %odd {\n"
     rf"memref.store \1, \2[%i] : {TYPE}\n}}"),
    (rf"(aie.dma_bd\(%\w+ : {TYPE})\)", rf"\1, 8, {SIZE})"),
    (r"(aie.dma_bd\(%[xy])1", r"\g<1>0"),
]


def mutant(seed):
    chance = random.Random(seed)
    if chance.random() < 0.4:
        return design(seed)
    text = design(seed, faults=[None])
    places = [[(match, new) for match in re.finditer(old, text)] for old, new in SLIPS]
    match, new = chance.choice(chance.choice([each for each in places if each]))
    return text[:match.start()] + match.expand(new) + text[match.end():]


def examine(text, folder):
    def run(*options):
        result = Path(folder, "b.bin")
        result.unlink(missing_ok=True)
        done = subprocess.run(["tileproof", "run", "-", f"--in=0={folder}/a.bin",
                               f"--out=1={result}", *options],
                              input=text, text=True, capture_output=True)
        assert done.returncode != 2 and not re.search(r"\[(syntax|invalid-op)\]", done.stderr), (
            done.stderr)
        found = re.search("error:|warning:|remark:", IDLE_TALK.sub("", done.stderr))
        return result.read_bytes() if done.returncode == 0 else None, bool(found)

    trials = [[], ["--prefill=85"], *([f"--schedule={n}"] for n in (1, 2, 3))]
    outputs = {run(HAZARDS, *options)[0] for options in trials}
    if outputs == {None}:
        return "hung"
    silent = [options for options in ([], ["--schedule=1"]) if not run(*options)[1]]
    if len(outputs) == 1:
        return "reliable" if silent else "reported"
    assert not silent, f"the output is unreliable, and a run with {silent[0]} finds nothing"
    return "caught"


parser = argparse.ArgumentParser(description=__doc__)
for option in "first", "mutants":
    parser.add_argument(f"--{option}", type=int, default=0)
options = parser.parse_args()
outcomes = collections.Counter()
with tempfile.TemporaryDirectory() as scratch:
    np.arange(16 * SIZE, dtype="int32").tofile(f"{scratch}/a.bin")
    for number in range(options.first, options.first + options.mutants):
        try:
            outcomes[examine(mutant(number), scratch)] += 1
        except AssertionError:
            print(f"// seed {number}\n{mutant(number)}")
            raise
print(dict(outcomes))
assert outcomes["caught"] and outcomes["reliable"]
