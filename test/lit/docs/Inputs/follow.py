"""follow.py SCRATCH GUIDES

Runs the `console` blocks of each guide, in a copy of the first folder of examples that it names.
What a command prints must be what follows it in the block, where `...` stands for any text.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

scratch, guides = map(Path, sys.argv[1:])
os.environ["PATH"] = f"{scratch}/bin:{os.environ['PATH']}"
problems = []
for guide in sorted(guides.glob("*.md")):
    text = guide.read_text()
    folder = scratch / guide.stem
    shutil.copytree(guides.parents[1] / re.search(r"`(examples/[\w-]+)", text)[1], folder)
    blocks = "".join(re.findall(r"^```console\n(.*?)^```", text, re.S | re.M))
    steps = re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", blocks, re.M)
    assert steps, f"{guide.name} has no command"
    for command, shown in steps:
        printed = subprocess.run(["bash", "-c", command], cwd=folder, stdout=subprocess.PIPE,
                                 stderr=subprocess.STDOUT, text=True).stdout
        if not re.fullmatch(".*".join(map(re.escape, shown.split("..."))), printed, re.S):
            problems.append(f"{guide.name}: $ {command}\n{printed}")
sys.exit("\n".join(problems) or None)
