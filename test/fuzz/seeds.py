"""seeds.py TARGET FOLDER TILEPROOF: gathers a fuzzer's first inputs from the project's tests."""

import ast
import hashlib
import io
import json
import re
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
LIT = ROOT / "test/lit"
target, folder, tileproof = sys.argv[1:]


def output(*command, given=b""):
    return subprocess.run(command, input=given, capture_output=True).stdout


def saved(array, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, array, version)
    return file.getvalue()


def npy():
    cube = np.arange(12).reshape(2, 3, 1, 2)
    for element in ["i1", "<u2", ">i4", "<f2", ">f8", ">c8", "?"]:
        yield saved(cube.astype(element))
        yield saved(np.asfortranarray(cube.astype(element)), (2, 0))
    yield saved(np.zeros(3, "V2"), (3, 0))
    yield saved(np.zeros(2, "i4, f4"))
    yield saved(np.zeros((0, 3)))
    yield saved(np.array(7))


def capture():
    text = output(sys.executable, LIT / "trace/Inputs/capture.py").decode()
    # The start frames of the three modes.
    for start in ["f0", "f1", "f2"]:
        lines = text.replace("\nf0", "\n" + start)
        words = np.array([int(word, 16) for word in lines.split()], "<u4")
        yield from [lines.encode(), lines.encode("utf-16"), words.tobytes(), words.tobytes() * 2]
        yield from [saved(words), saved(words.astype("i8"))]


def insts():
    stream = output(sys.executable, LIT / "run/Inputs/insts.py", "/dev/stdout", "4096")
    yield stream
    # A stream must count its instructions, which keeps a fuzzer from adding any. So each of
    # these has more: for the descriptors, channels, locks, core and switch of each kind of tile.
    header, body = stream[:8], stream[16:]
    count, = struct.unpack_from("<I", stream, 8)
    registers = {0: [0x1D000, 0x1D200, 0x14000, 0x1F000, 0x3F000, 0x3F100, 0x3F200],
                 1: [0x00000, 0xA0000, 0xA0600, 0xC0000, 0xB0000, 0xB0100, 0xB0200],
                 2: [0x00400, 0x1D000, 0x1DE00, 0x1F000, 0x32000, 0x3F000, 0x3F100, 0x3F200]}
    for at in (row << 20 | offset for row in registers for offset in registers[row]):
        more = [[0x01, 0, at, 48, 1, 0, 0, 0, 0, 0, 0, 0], [0x00, 0, at + 4, 0, 1, 24],
                [0x03, 0, at, 0, 1, 1, 28], [0x04, 0, at, 0, 0, 0, 28], [0x05], [0x08, 0, 0, 0],
                [0x0A, 16, 0, 0], [0x0C | 1 << 16, 2, at]]
        for chosen in (more[:2], more[2:6], more[6:]):
            words = sum(chosen, [])
            added = struct.pack(f"<{len(words)}I", *words)
            for whole in (added + body, body[:-16] + added + body[-16:]):
                yield header + struct.pack("<II", count + len(chosen), 16 + len(whole)) + whole


def strings(source):
    """The string literals of C++, with neighbours joined."""
    source = re.sub(r'(?s)R"\((.*?)\)"', lambda raw: json.dumps(raw[1]), source)
    literal = r'"(?:[^"\\\n]|\\.)*"'
    for run in re.findall(rf"(?:{literal}\s*)+", source):
        parts = re.findall(literal, run)
        yield "".join(ast.literal_eval(part) for part in parts)


def visa():
    types = "UB B UW W UD D UQ Q HF F DF BF BF8 HF8 TF32".split()
    variables = {name: f"G type={name} num_elts=256 align=GRF" for name in types}
    variables |= {"P": "P num_elts=32", "P16": "P num_elts=16", "A0": "A num_elts=16",
                  "S0": "S num_elts=1", "T6": "T num_elts=1"}
    for path in sorted((ROOT / "test/unit/Visa").glob("*Test.cpp")):
        for side in (r"\1", r"\2"):
            platform, wide = "PVC", None
            for twins in strings(path.read_text()):
                text = re.sub(r"`([^|`]*)\|([^`]*)`", side, twins)
                if named := re.fullmatch(r"([A-Z]{2}\w+|XeHP_SDV)( 64)?", text):
                    platform, wide = named.groups()
                elif re.search(r"\(|^\.|:$", text):
                    start = ['.version 4.1', '.kernel "k"'] * (".version" not in text)
                    used = [f".decl {name} v_type={kind}" for name, kind in variables.items()
                            if re.search(rf"\b{name}\b", text)]
                    end = ['//Build option: "-enableEfficient64b"'] * bool(wide)
                    yield "\n".join([*start, *used, text, f"//Platform: {platform}", *end]).encode()


def options():
    session = {"device": "main", "scalars": {"2": -1}, "dispatches": 3, "stopAfter": 1,
               "scripts": [{"name": "a", "text": ""}], "profile": {"kernelCycles": {"f": 1.5}}}
    load = {"kernels": {"sources": ["k.cc"], "checked": False}, "prefill": 255}
    load["kernels"] |= {"flags": ["k.o=-I$FOLDER/include"], "folders": ["$FOLDER"]}
    session |= {"compiler": "2026-01", "parameters": {"n": "4"}, "budget": 9, "ignored": ["all"]}
    load |= {"dumps": {"in": "a.npy"}, "origins": ["1=0"], "absoluteTolerance": 0.5}
    whole = {"session": session, "load": load, "threads": 2, "page": "a.html"}
    call = {"version": 1, "options": whole, "inputs": {"0": "0.bin"}}
    handover = dict.fromkeys(["folder", "designName", "design", "results"], "a")
    for each in whole, call, handover | {"options": json.dumps(whole), "kernels": ["A=main"]}:
        yield json.dumps(each, indent=0).encode()


def python():
    files = [{"name": "a.py", "text": "early = ObjectFifo(8)\nsplit(early.prod())\n"
                                      "swap(early.cons(depth=1))\ndrain(out)\n"},
             {"name": "b.py", "text": "late = ObjectFifo(8)\r\n\t\u00e9 = '</script>'\r\nwait()"}]
    keywords = [{"file": "a.py", "line": line, "column": 0, "role": role, "prefix": prefix,
                 "beginLine": line, "beginColumn": begin, "endLine": line, "endColumn": end}
                for line, role, prefix, begin, end in [
                    (1, "fifo", ", depth=", 21, 21), (2, "prod", "depth=", 18, 18),
                    (3, "cons", "", 23, 24), (4, "wait", ", wait=", 10, 10)]]
    for count in range(3):
        for blanks in range(10):
            text = json.dumps({"files": files[:count], "keywords": keywords}, ensure_ascii=False)
            yield (text.replace("}, ", "},\n") + " " * blanks).encode()


def data():
    for name in ["rows", "columns:producer=1", "@in=3", "out:1,0", "line:17", "line:19"]:
        yield name.encode()
    words = np.arange(32).reshape(2, 4, 4)
    turned = words.transpose(0, 2, 1)
    arrays = [words, turned, turned + 1, turned * 2, np.roll(turned, 1), turned[::-1], turned[:1],
              np.where(words < 20, turned, 0), turned.reshape(8, 4), turned.ravel()]
    for name in ["1=7,3", "3=9", "rows[1, 2, 3]", "@columns:consumer=20", "out=2,1"]:
        for array, element in zip(arrays, ["i4", "i4", "u1", ">i8", "f4", "f2", "u2"] * 2):
            yield f"{name}\n".encode() + saved(array.astype(element))
        yield f"{name}\n".encode() + turned.astype("i4").tobytes()
    yield b"table=1,1\n" + saved(np.full((2, 4), 200, "u1"))
    yield b"gain=0\n" + saved(np.array(np.nan))
    yield b"colums=0\n"


def kernel():
    for path in sorted([*LIT.rglob("*.cc"), *ROOT.glob("examples/**/*.cc")]):
        yield path.read_bytes()[:1024]
    for path in sorted((ROOT / "test/unit/Exec/Kernel").glob("*Test.cpp")):
        yield from (text.encode(errors="replace") for text in strings(path.read_text()))
    yield b"7:5:a.hpp1:-0:"


def xclbin():
    xml = b'<kernel name="ONE"><arg a/><arg b/><arg c/><arg d/></kernel><kernel x name=\'TWO\'>'
    head = b"xclbin2".ljust(448, b"\0") + struct.pack("<Q", 2)
    yield head + struct.pack("<I20xQQ", 6, 0, 8) + struct.pack("<I20xQQ", 2, 536, len(xml)) + xml
    yield from [b"7E1E0F00\n" * 4, b"main:sequence", *list(insts())[::7]]


def designs():
    paths = [*LIT.rglob("*.mlir"), *LIT.rglob("*.test"), *ROOT.glob("examples/**/*.mlir"),
             *ROOT.glob("test/fuzz/Inputs/*.mlir")]
    for path in sorted(paths):
        first, *others = re.split(r"(?m)^(?:// -----|(?:#|//)--- .*)\n", path.read_text())
        yield from [first] * (path.suffix == ".mlir") + others
    for page in sorted((ROOT / "lib/Diagnostics/Pages").glob("*.md")):
        for which in ("faulty", "cured"):
            yield output(tileproof, "explain", page.stem, "--example", which).decode()


def mlir():
    for design in designs():
        if re.search(r"(?i)\baiex?\.", design):
            text = re.sub(r"(?m)^\s*(//.*\n)?", "", design).encode()
            yield text
            # In generic form an op can have any operands and attributes.
            yield output(tileproof, "opt", "--mlir-print-op-generic", given=text)


Path(folder).mkdir(parents=True, exist_ok=True)
targets = capture, data, insts, kernel, mlir, npy, options, python, visa, xclbin
for seed in {each.__name__: each for each in targets}[target]():
    Path(folder, hashlib.sha1(seed).hexdigest()).write_bytes(seed)
