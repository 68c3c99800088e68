"""follow.py SCRATCH GUIDES

Runs the `console` blocks of each guide in a copy of the examples, starting in the first folder
that the guide names. What a command prints must be what follows it in the block, where `...` stands
for any text. A block may leave out all the source lines that findings quote.
The commands of `tileproof python` run only if `python3` has IRON.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

scratch, guides = map(Path, sys.argv[1:])
os.environ["PATH"] = f"{scratch}/bin:{os.environ['PATH']}"
has_iron = not subprocess.run(["python3", "-c", "import aie.iron"], capture_output=True).returncode
problems = []
for guide in sorted(guides.glob("*.md")):
    text = guide.read_text()
    examples = shutil.copytree(guides.parents[1] / "examples", scratch / guide.stem)
    folder = examples / re.search(r"`examples/([\w-]+)", text)[1]
    blocks = "".join(re.findall(r"^```console\n(.*?)^```", text, re.S | re.M))
    steps = re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", blocks, re.M)
    assert steps, f"{guide.name} has no command"
    for command, shown in steps:
        if command.startswith("cd "):
            folder /= command[3:]
        elif has_iron or "tileproof python" not in command:
            printed = subprocess.run(["bash", "-c", command], cwd=folder, stdout=subprocess.PIPE,
                                     stderr=subprocess.STDOUT, text=True).stdout
            pattern = re.compile(".*".join(map(re.escape, shown.split("..."))), re.S)
            unquoted = re.sub(r"(?m)^.*\n *\^\n", "", printed)
            if not pattern.fullmatch(printed) and not pattern.fullmatch(unquoted):
                problems.append(f"{guide.name}: $ {command}\n{printed}")
sys.exit("\n".join(problems) or None)
