"""mutate.py COUNT FILE...

Makes COUNT mutants of each file in generic form, most of which still parse, and
insists that each gets a verdict and that many are refused by the verifier.
"""

import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

random.seed(5)
NUMBERS = ["0", "1", "-1", "7", "64", "65536", "2147483647", "-2147483648"]
CHANGES = [
    (r"-?\d+(?= : i32| : i64)", lambda text: random.choice(NUMBERS)),
    (r"\w+ = [^,<>{}\[\]]+, ", lambda text: ""),
    (r"(?<=[( ])%\d+(?=[,)])", lambda text: random.choice(re.findall(r"%\d+", text))),
    (r"@\w+", lambda text: random.choice(re.findall(r"@\w+", text))),
    (r'"aiex?\.[\w.]+"', lambda text: random.choice(re.findall(r'"aiex?\.[\w.]+"', text))),
    (r'(?m)^ *"[^\n]*-> \(\)\n', lambda text: ""),
]


def mutant(text):
    pattern, replacement = random.choice(CHANGES)
    place = random.choice(list(re.finditer(pattern, text)))
    return text[: place.start()] + replacement(text) + text[place.end():]


with tempfile.TemporaryDirectory() as folder:
    for source in sys.argv[2:]:
        names = [Path(folder, f"{n}.mlir") for n in range(int(sys.argv[1]))]
        for name in names:
            name.write_text(mutant(Path(source).read_text()))
        command = ["tileproof", "check", "--stop-after=fit", "--format=json", *names]
        files = json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)["files"]
        assert len(files) == len(names)
        assert {file["verdict"] for file in files} <= {"ok", "faulty"}
        refused = [f for f in files if any(x["rule"] == "invalid-op" for x in f["findings"])]
        assert len(refused) > len(names) / 5, len(refused)
