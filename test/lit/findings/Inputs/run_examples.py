"""run_examples.py FOLDER visa|array

Runs the example and the cure of each rule in `tileproof explain --reference`. The example must
earn its rule, and no other unless the page names that. The cure must earn nothing.
"""

import re
import subprocess
import sys
from pathlib import Path

folder, kind = Path(sys.argv[1]), sys.argv[2]
example_name = "example.visaasm" if kind == "visa" else "example.mlir"


def tileproof(*words):
    return subprocess.run(["tileproof", *words], capture_output=True, text=True, check=True).stdout


def run(rule, diff, cured):
    name = example_name
    files = {name: ""}
    for line in diff.splitlines():
        if line.startswith("@@ "):
            name = line[3:]
            files[name] = ""
        elif not line.startswith("-" if cured else "+"):
            files[name] += line[1:] + "\n"
    state = "cured" if cured else "faulty"
    assert files[example_name] == tileproof("explain", rule, "--example", state), rule
    command = files.pop("command", f"tileproof check {example_name}")
    place = folder / rule / state
    place.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (place / name).write_text(text)
    done = subprocess.run(["bash", "-c", command], cwd=place, capture_output=True, text=True)
    found = re.findall(r"^\S+: (?:error|warning|remark): .* \[([\w-]+)\]$", done.stderr, re.M)
    return done.returncode, set(found), done.stderr[:2000]


def problem_of(rule, page):
    parts = re.fullmatch(r"\n\*.*?\*\n\n\S.*?\.\n\n```diff\n(.*?)```\n\n\S.*", page, re.S)
    if not parts:
        return f"lib/Diagnostics/Pages/{rule}.md needs a cause, a diff and a cure; see RulePages.h"
    _, found, output = run(rule, parts[1], cured=False)
    if rule not in found or not found <= {rule, *re.findall(r"`([\w-]+)`", page)}:
        return f"the example earns {sorted(found)}\n{output}"
    status, found, output = run(rule, parts[1], cured=True)
    if status != 0 or found:
        return f"the cure earns {sorted(found)} and exit status {status}\n{output}"
    return None


_, *sections = re.split(r"^## (\S+)\n", tileproof("explain", "--reference", kind), flags=re.M)
pages = dict(zip(sections[::2], sections[1::2]))
problems = [f"{rule}: {why}" for rule, page in pages.items() if (why := problem_of(rule, page))]
if problems or not pages:
    sys.exit("\n".join(problems))
print(len(pages), "examples and their cures hold")
