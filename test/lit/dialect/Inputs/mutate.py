"""mutate.py COUNT FILE...

Makes COUNT mutants of each file in generic form, most of which still parse, and
insists that each gets a verdict, that many are refused by the verifier, and that
no refusal is a caught crash in one of our own ops.
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

random.seed(5)
NUMBERS = ["0", "1", "-1", "7", "64", "65536", "2147483647", "-2147483648"]
TYPES = ["i1", "i0", "i128", "f32", "index", "memref<?xi32>", "memref<0xi8>", "memref<i32>",
         "memref<*xi32>", "memref<4xindex>", "vector<4xi32>"]
CHANGES = [
    (r"-?\d+(?= : i32| : i64)", lambda text: random.choice(NUMBERS)),
    (r"\w+ = [^,<>{}\[\]]+, ", lambda text: ""),
    (r"(?<=[( ])%\d+(?=[,)])", lambda text: random.choice(re.findall(r"%\d+", text))),
    (r"@\w+", lambda text: random.choice(re.findall(r"@\w+", text))),
    (r'"aiex?\.[\w.]+"', lambda text: random.choice(re.findall(r'"aiex?\.[\w.]+"', text))),
    (r"memref<[^<>]*>|(?<!array<)\b(?:i32|i64|index)\b", lambda text: random.choice(TYPES)),
    (r"(?<=: )-?\d+(?:, -?\d+)*(?=>)",
     lambda text: ", ".join(random.choices(NUMBERS, k=random.randint(1, 5)))),
    (r'(?m)^ *"[^\n]*-> \(\)\n', lambda text: ""),
]


def mutant(text):
    pattern, replacement = random.choice(CHANGES)
    place = random.choice(list(re.finditer(pattern, text)))
    return text[: place.start()] + replacement(text) + text[place.end():]


def check(names):
    command = ["tileproof", "check", "--stop-after=fit", "--format=json", *names]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    assert done.returncode in (0, 1), done.returncode
    files = json.loads(done.stdout)["files"]
    assert len(files) == len(names)
    return files


def our_crashes(files):
    """The crashes that were caught, but for those on a line that starts another dialect's op."""
    for file in files:
        lines = ["", *Path(file["file"]).read_text().split("\n")]
        for finding in file["findings"]:
            line = lines[finding.get("line", 0)]
            if "crashes" in finding["message"] and not re.search(r'"(?!aiex?\.)[\w.]+"\(', line):
                yield f"{finding['message']}\n{line}"


with tempfile.TemporaryDirectory() as folder:
    for source in sys.argv[2:]:
        names = [Path(folder, f"{n}.mlir") for n in range(int(sys.argv[1]))]
        for name in names:
            name.write_text(mutant(Path(source).read_text()))
        files = check(names)
        assert {file["verdict"] for file in files} <= {"ok", "faulty"}
        refused = [f for f in files if any(x["rule"] == "invalid-op" for x in f["findings"])]
        assert len(refused) > len(names) / 5, len(refused)
        if crashes := list(our_crashes(files)):
            sys.exit("\n".join(crashes))

    # A crash would be seen: MLIR's parser has one on this attribute, and loses what it held.
    os.environ["LSAN_OPTIONS"] = "detect_leaks=0"
    names[0].write_text('"aie.end"() {sizes = array<index: 0>} : () -> ()')
    assert list(our_crashes(check(names[:1])))
