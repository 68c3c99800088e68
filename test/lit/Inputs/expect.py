"""expect.py FILE [OPTION...]

Cuts FILE into designs at each `// -----`, runs `tileproof check` with the options on each, and
compares what it finds with the design's comments. These are the comments of MLIR's
--verify-diagnostics, and three more:

    // expected-error {{TEXT}}          also -warning, -remark and -note; for this line
    // expected-error@below {{TEXT}}    also @above, @+2, @-1, and @unknown for no line at all
    // expected-error-re {{a {{.*}} b}} with a regular expression in each inner pair of braces
    // expected-fix@below {{TEXT}}      a fix whose first edit starts there
    // verdict: undecided               by default faulty if an error is expected, and else ok
    // options: --dispatches=2          for this design alone

TEXT is any part of `MESSAGE [RULE]`. Every error, warning and remark must be expected. Notes and
fixes need not be.
"""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

STATUSES = {"ok": 0, "faulty": 1, "undecided": 3}
COMMENT = re.compile(r"//\s*expected-(error|warning|remark|note|fix)(-re)?"
                     r"(?:@(below|above|unknown|[+-]\d+))?\s+\{\{(.*)\}\}\s*$")


class Said(NamedTuple):
    """What `check` said, or a regular expression for what it should say."""
    line: int
    kind: str
    text: str


def is_code(line):
    return bool(line.split("//")[0].strip())


def designs(text):
    """Yields each design, after enough empty lines that it keeps its line numbers."""
    before = 0
    for part in re.split(r"(?m)^// -----$", text):
        if any(map(is_code, part.split("\n"))):
            yield "\n" * before + part
        before += part.count("\n")


def setting(design, name):
    return " ".join(re.findall(rf"(?m)^\s*// {name}: (.*)", design))


def target(lines, number, where):
    if where == "unknown":
        return 0
    if where not in ("below", "above"):
        return number + int(where or 0)
    others = range(number + 1, len(lines) + 1) if where == "below" else range(number - 1, 0, -1)
    return next(other for other in others if is_code(lines[other - 1]))


def expectations(design):
    lines = design.split("\n")
    for number, line in enumerate(lines, 1):
        if not re.search(r"//\s*expected-", line):
            continue
        comment = COMMENT.search(line)
        if not comment:
            sys.exit(f"line {number}: cannot read the expectation {line.strip()!r}")
        kind, is_regex, where, text = comment.groups()
        pieces = re.split(r"\{\{(.*?)\}\}(?!\})", text) if is_regex else [text]
        pattern = "".join(f"(?:{p})" if n % 2 else re.escape(p) for n, p in enumerate(pieces))
        yield Said(target(lines, number, where), kind, pattern)


def statements(findings):
    for finding in findings:
        yield Said(finding.get("line", 0), finding["severity"],
                   f"{finding['message']} [{finding['rule']}]")
        for note in finding["notes"]:
            yield Said(note.get("line", 0), "note", note["message"])
        for fix in finding["fixes"]:
            yield Said(fix["edits"][0]["line"], "fix", fix["message"])


def problems_of(name, design, options):
    wanted = list(expectations(design))
    kinds = {one.kind for one in wanted}
    verdict = setting(design, "verdict") or ("faulty" if "error" in kinds else "ok")
    options = [*options, *shlex.split(setting(design, "options"))]
    if not any(option.startswith("--cure-time") for option in options):
        # With the default, the result would depend on the machine's speed.
        options.append("--cure-time=100" if "fix" in kinds else "--cure-time=0")
    done = subprocess.run(["tileproof", "check", "-", "--format=json", *options],
                          input=design, stdout=subprocess.PIPE, text=True, check=False)
    start = target(design.split("\n"), 0, "below")
    if done.returncode not in STATUSES.values():
        return [f"{name}:{start}: check ends with status {done.returncode}"]

    result = json.loads(done.stdout)["files"][0]
    said = list(statements(result["findings"]))
    left, problems = list(said), []
    for one in wanted:
        match = next((s for s in left if s[:2] == one[:2] and re.search(one.text, s.text)), None)
        if match:
            left.remove(match)
        else:
            text = re.sub(r"\\(\W)", r"\1", one.text)
            problems.append(f"{name}:{one.line}: missing {one.kind}: {text}")
    problems += [f"{name}:{one.line}: unexpected {one.kind}: {one.text}"
                 for one in left if one.kind not in ("note", "fix")]
    if (result["verdict"], done.returncode) != (verdict, STATUSES[verdict]):
        problems.append(f"{name}:{start}: the verdict is {result['verdict']} "
                        f"with status {done.returncode}, not {verdict}")
    if problems:
        problems += [f"    {one.line}: {one.kind}: {one.text}" for one in said]
    return problems


def main(name, *options):
    parts = list(designs(Path(name).read_text()))
    problems = [problem for part in parts for problem in problems_of(name, part, options)]
    if problems or not parts:
        sys.exit("\n".join(problems) or f"{name} holds no design")


if __name__ == "__main__":
    main(*sys.argv[1:])
