"""cured.py [OPTION...] < DESIGN

Prints the design's findings, notes and fixes. Then it applies the first fix, as
an editor would, and prints the lines that are new and what `check` says then.
"""

import difflib
import json
import subprocess
import sys


def check(text):
    command = ["tileproof", "check", "-", "--format=json", "--cure-time=100", *sys.argv[1:]]
    result = subprocess.run(command, input=text, stdout=subprocess.PIPE, check=False)
    return json.loads(result.stdout)["files"][0]


def apply(text, edits):
    mark = b"\xef\xbb\xbf" if text.startswith(b"\xef\xbb\xbf") else b""
    text = text[len(mark):]
    lines = text.splitlines(keepends=True)

    def offset(line, column):
        return sum(map(len, lines[:line - 1])) + column - 1

    for edit in reversed(edits):
        text = (text[:offset(edit["line"], edit["column"])] + edit["text"].encode()
                + text[offset(edit["end_line"], edit["end_column"]):])
    return mark + text


design = sys.stdin.buffer.read()
fixes = []
for finding in check(design)["findings"]:
    print("finding:", finding["rule"])
    for note in finding["notes"]:
        print("note:", note["message"])
    for fix in finding["fixes"]:
        print("fix:", fix["message"])
        fixes.append(fix)
if not fixes:
    print("no fix")
    sys.exit()

cured = apply(design, fixes[0]["edits"])
assert (b"\r" in design) == (cured.count(b"\r\n") == cured.count(b"\n"))
for line in difflib.ndiff(design.decode().splitlines(), cured.decode().splitlines()):
    if line[0] in "+-":
        print(line[0], line[1:].strip())
after = check(cured)
print("then:", after["verdict"], *(finding["rule"] for finding in after["findings"]))
