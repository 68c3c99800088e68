"""sameness.py FOLDER

Gathers the designs of the tests, the examples and the rules' pages. Each must give the same
verdict, and findings of the same rules and severities, in every form; and silencing one of its
findings must leave the others as they are. The forms are written to FOLDER.
"""

import json
import re
import shlex
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

LIT = Path(__file__).resolve().parents[2]
ROOT = LIT.parents[1]
# These designs are there to take long, to use up memory or to crash MLIR.
LEFT_OUT = ["robustness/limits.test", "reader/upstream-crashes.test"]
# These findings are about how the text is spelled, which `opt` is there to change.
OF_SPELLING = ["compiler-dependent", "old-meaning", "lowering-differs"]
OPT_FORMS = {"bytecode": "--emit-bytecode", "merged": "--spelling=merged",
             "2026-04": "--spelling=2026-04", "newest": "--spelling=newest",
             "canonical": "--canonicalize"}
STRING = r'"(?:[^"\\\n]|\\.)*"'


class Design(NamedTuple):
    name: str
    text: str
    options: tuple


def tileproof(*words, given=b""):
    return subprocess.run(["tileproof", *words], input=given, capture_output=True, check=False)


def designs_of_files():
    paths = [*LIT.rglob("*.mlir"), *LIT.rglob("*.test"), *ROOT.glob("examples/*/*.mlir")]
    for path in sorted(paths):
        file = str(path.relative_to(LIT if LIT in path.parents else ROOT))
        if file in LEFT_OUT:
            continue
        first, *rest = re.split(r"(?m)^(?:#|//)--- (.*)\n", path.read_text())
        parts = {f"{file}/{name}": text for name, text in zip(rest[::2], rest[1::2])}
        for name, text in {file: first, **parts}.items():
            pieces = re.split(r"(?m)^// -----$", text) if name.endswith(".mlir") else []
            for number, piece in enumerate(pieces, 1):
                options = shlex.split(" ".join(re.findall(r"(?m)^\s*// options: (.*)", piece)))
                yield Design(f"{name}:{number}" if pieces[1:] else name, piece, tuple(options))


def designs_of_pages():
    reference = tileproof("explain", "--reference").stdout.decode()
    _, *sections = re.split(r"(?m)^## (\S+)\n", reference)
    for rule, page in zip(sections[::2], sections[1::2]):
        diff = "".join(re.findall(r"(?s)```diff\n(.*?)```", page))
        for state, other in (("faulty", "+"), ("cured", "-")):
            lines = "".join(line[1:] + "\n" for line in diff.splitlines() if line[:1] != other)
            text, *files = re.split(r"(?m)^@ ", lines)
            command = next((file for file in files if file.startswith("command")), "")
            options = re.findall(r"--(?:budget|compiler|dispatches|scalar)=\S+", command)
            yield Design(f"rules/{rule}/{state}", text, tuple(options))


def designs():
    """Each design once, and with no comments, which most forms would lose."""
    unique = {}
    for name, text, options in [*designs_of_files(), *designs_of_pages()]:
        text = re.sub(rf"({STRING})|//.*", r"\1", text).strip()
        if re.search(r"(?i)\baie\.(device|tile)\b", text):
            unique.setdefault((text, options), Design(name, text, options))
    return list(unique.values())


def renamed(text):
    """Gives the symbols names that sort the other way, but for the two that are defaults."""
    definers = r"aie\.(?:objectfifo|trace|\w+_allocation|bd_chain|device\(\w+\))|func|private"
    defined = re.findall(rf'(?i)sym_name = "(\w+)"|(?:{definers}) @(\w+)', text)
    old = sorted({a or b for a, b in defined} - {"main", "sequence"}, reverse=True)
    new = {name: f"s{number:03}" for number, name in enumerate(old)}
    return re.sub(r'(@|sym_name = ")(\w+)', lambda use: use[1] + new.get(use[2], use[2]), text)


def forms_of(chosen):
    """The text of each design in each form that it has, by (design, form)."""
    texts = {}
    for design in chosen:
        texts[design, "one-line"] = design.text.replace("\n", " ").encode()
        texts[design, "renamed"] = renamed(design.text).encode()
    joined = "\n// -----\n".join(design.text for design in chosen).encode()
    for form, option in OPT_FORMS.items():
        done = tileproof("opt", "--split-input-file", option, given=joined)
        printed = done.stdout.split(b"// -----\n")
        assert done.returncode in (0, 1) and len(printed) == len(chosen), done.stderr[-2000:]
        # An invalid design is not printed, and a new op has no old spelling.
        texts |= {(design, form): text for design, text in zip(chosen, printed) if text}
    return texts


def check(texts):
    """The result of `check` for each of the texts, which come by (design, form)."""
    batches, paths, results = defaultdict(dict), {}, {}
    for (design, form), text in texts.items():
        path = Path(sys.argv[1], re.sub("[/:]", "-", design.name), f"{form}.mlir")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text)
        # Forms that come to the same bytes are checked once.
        paths[design, form] = batches[design.options].setdefault(text, str(path))
    for options, batch in batches.items():
        done = tileproof("check", "--format=json", "--cure-time=0", *options, *batch.values())
        assert done.returncode in (0, 1, 2, 3), done.stderr[-2000:]
        results |= {file["file"]: file for file in json.loads(done.stdout)["files"]}
    refused = {"verdict": "a usage error", "findings": []}
    return {key: results.get(path, refused) for key, path in paths.items()}


def difference(before, after):
    before, after = Counter(before), Counter(after)
    return ", ".join([*(f"loses {what}" for what in (before - after).elements()),
                      *(f"gains {what}" for what in (after - before).elements())])


def summary(result, form):
    kept = [f for f in result["findings"] if form not in OPT_FORMS or f["rule"] not in OF_SPELLING]
    return [result["verdict"], *(f"{f['severity']} {f['rule']}" for f in kept)]


def compare_forms(plain):
    for (design, form), result in check(forms_of(list(plain))).items():
        yield form, design, difference(summary(plain[design], form), summary(result, form))


def unfolded(findings):
    """A repeat is a note on the first finding of its kind, until that one is silenced."""
    repeats = [{**f, "line": note.get("line")} for f in findings for note in f.get("notes", [])
               if note["message"].startswith("the same happens here")]
    return findings + repeats


def places(findings):
    return [f"{f['severity']} {f['rule']} in line {f.get('line', 0)}" for f in findings]


def compare_silenced(plain):
    """Silences each finding in turn, by a comment on its line."""
    texts, others = {}, {}
    for design, result in plain.items():
        findings = unfolded(result["findings"])
        for line, rule in sorted({(f["line"], f["rule"]) for f in findings if f.get("line")}):
            lines = design.text.split("\n")
            lines[line - 1] += f" // tileproof: ignore {rule}"
            key = design, f"silenced-{line}-{rule}"
            texts[key] = "\n".join(lines).encode()
            others[key] = [f for f in findings if (f.get("line"), f["rule"]) != (line, rule)]
    for (design, form), result in check(texts).items():
        left = unfolded(result["findings"])
        yield form, design, difference(places(others[design, form]), places(left))


def main():
    results = check({(design, "text"): design.text.encode() for design in designs()})
    plain = {design: result for (design, _), result in results.items()}

    compared, failed = Counter(), False
    for form, design, change in [*compare_forms(plain), *compare_silenced(plain)]:
        compared["silenced" if form.startswith("silenced") else form] += 1
        if change:
            failed = True
            print(f"{form} {design.name}  # {change}")
    print("compared:", ", ".join(f"{count} {form}" for form, count in compared.items()))
    # A form that few designs take has stopped testing anything.
    assert all(compared[form] > len(plain) / 2 for form in [*OPT_FORMS, "silenced"])
    sys.exit(failed)


main()
