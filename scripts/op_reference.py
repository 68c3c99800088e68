"""op_reference.py LLVM-FOLDER

Prints docs/ops.md from the definitions in lib/Dialect/IR. `make ops` runs it.
"""

import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import Any

Record = dict[str, Any]

SOURCES = Path(__file__).resolve().parent.parent / "lib"
# An example comes from the first of these files that has the op. The tests make sure that both
# are valid, and that the second has every op.
INPUTS = SOURCES.parent / "test/lit/dialect/Inputs"
EXAMPLES = [INPUTS / "plain-ops.mlir", INPUTS / "all-ops.mlir"]
MOST_LINES = 9
GROUPS = ["Tile", "Dma", "Fifo", "Route", "Trace", "Sequence", "Register", "Firmware", "Shorthand"]
HEADER = """# The `aie` and `aiex` ops

<!-- `make ops` writes this file from the definitions in lib/Dialect/IR. -->

Use this page to look up an op that you meet in a design's MLIR or in a finding. It shows the newest
syntax, and tileproof reads [the older forms](spellings.md) too.

Each op has an example. In these, `%shim` is a shim tile and `%mem` is a mem tile, while `%tile`,
`%low` and `%high` are core tiles. Below the example are the names of the op's parts, where `?`
marks one that may be left out and `...` one that may be repeated.
"""


def load(llvm: Path, name: str) -> Record:
    command = [llvm / "bin/llvm-tblgen", "--dump-json", f"-I{SOURCES}", f"-I{llvm}/include"]
    text = subprocess.check_output([*map(str, command), f"{SOURCES}/Dialect/IR/{name}.td"])
    records: Record = json.loads(text)
    return records


def instances(records: Record, kind: str) -> list[Record]:
    return [records[name] for name in records["!instanceof"].get(kind, [])]


def parts(records: Record, listing: Record) -> str:
    names = []
    for constraint, name in listing["args"]:
        record = records[constraint["def"]] if isinstance(constraint, dict) else {}
        classes = record.get("!superclasses", [])
        optional = record.get("isOptional") or record.get("defaultValue") or "Optional" in classes
        names.append(f"`{name}`" + ("..." if "Variadic" in classes else "?" if optional else ""))
    return ", ".join(names)


def example_of(name: str) -> str:
    """The op's first use that is not empty. A long body is left out."""
    use_of_op = re.compile(rf"(?<![\w.!#]){re.escape(name)}(?![\w.])")
    text = next(each for each in map(Path.read_text, EXAMPLES) if use_of_op.search(each))
    found = []
    for use in re.finditer(
        rf"(?m)^( *)(?:%[^=\n]*= )?{re.escape(name)}(?![\w.]).*\n(?:\1[ ^}}].*\n)*",
        text,
    ):
        lines = textwrap.dedent(use[0]).splitlines()
        if not lines[0].endswith("{"):
            lines = lines[:1]
        found.append(lines if len(lines) <= MOST_LINES else [lines[0], "  ...", lines[-1]])
    if not found:
        # It shares a line with the op that holds it.
        return next(each.strip() for each in text.splitlines() if name in each)
    return "\n".join(next((each for each in found if not each[0].endswith("{}")), found[0]))


def print_entry(title: str, record: Record, facts: dict[str, str], example: str = "") -> None:
    print(f"### `{title}`\n\n{record['summary']}.\n")
    if description := textwrap.dedent(record.get("description") or "").strip():
        print(f"{description}\n")
    if example and "```" not in description:
        print(f"```mlir\n{example}\n```\n")
    if lines := [f"- {label}: {text}" for label, text in facts.items() if text]:
        print(*lines, sep="\n", end="\n\n")


def print_ops(llvm: Path, group: str) -> None:
    records = load(llvm, f"{group}Ops")
    opening = (SOURCES / f"Dialect/IR/{group}Ops.td").read_text().split("\n\n")[0]
    print(f"## {group.replace('Dma', 'DMA')} ops\n\n{opening.replace('// ', '')}\n")
    for op in sorted(instances(records, "Op"), key=lambda each: str(each["opName"])):
        name = f"{records[op['opDialect']['def']]['name']}.{op['opName']}"
        facts = {
            "Operands and attributes": parts(records, op["arguments"]),
            "Regions": parts(records, op["regions"]),
            "Results": parts(records, op["results"]),
        }
        print_entry(name, op, facts, example_of(name))


def print_definitions(llvm: Path, source: str, kind: str, sigil: str) -> None:
    records = load(llvm, source)
    print(f"## {source}\n")
    for each in instances(records, kind):
        dialect = records[each["dialect"]["def"]]["name"]
        if dialect.startswith("aie"):
            facts = {"Parameters": parts(records, each["parameters"])}
            print_entry(f"{sigil}{dialect}.{each['mnemonic']}", each, facts)


def main() -> None:
    llvm = Path(sys.argv[1])
    print(HEADER)
    for group in GROUPS:
        print_ops(llvm, group)
    print_definitions(llvm, "Types", "TypeDef", "!")
    print_definitions(llvm, "Attributes", "AttrDef", "#")
    print("## Keywords\n")
    for keyword in instances(load(llvm, "Enums"), "Keyword"):
        print(f"- `{keyword['className']}`: {keyword['summary']}")


if __name__ == "__main__":
    main()
