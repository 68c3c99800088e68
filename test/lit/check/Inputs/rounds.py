"""Checks random sequences of many like rounds, with and without --every-step, and compares them.

Most have one round or one trip of a core that differs, which a wrong skip would miss or move.
With --long, it prints a sound design instead.
"""

import argparse
import collections
import json
import random
import subprocess

SLIPS = [None, None, None, "outside", "twice", "gap", "in place", "short", "no wait", "ends",
         "drops", "other output"]


def column(number, depths, trips, special):
    """The core passes on `trips` objects, and drops one more after the `special` one."""
    kind = "memref<4xi32>"
    take, give = f"@in{number}(Consume, 1)", f"@out{number}(Produce, 1)"
    return f"""
%shim{number} = aie.tile({number}, 0)
%tile{number} = aie.tile({number}, 2)
aie.objectfifo @in{number}(%shim{number}, {{%tile{number}}}, {depths[0]} : i32)
  : !aie.objectfifo<{kind}>
aie.objectfifo @out{number}(%tile{number}, {{%shim{number}}}, {depths[1]} : i32)
  : !aie.objectfifo<{kind}>
aie.core(%tile{number}) {{
  affine.for %i = 0 to {trips} {{
    %x = aie.objectfifo.acquire {take} : {kind}
    %y = aie.objectfifo.acquire {give} : {kind}
    memref.copy %x, %y : {kind} to {kind}
    aie.objectfifo.release {take}
    aie.objectfifo.release {give}
""" + (f"""
    %special = arith.constant {special} : index
    %once = arith.cmpi eq, %i, %special : index
    scf.if %once {{
      %z = aie.objectfifo.acquire {take} : {kind}
      aie.objectfifo.release {take}
    }}""" if special else "") + "} aie.end }"


def design(seed, rounds, objects, slip):
    chance = random.Random(seed)
    columns, words = chance.choice([1, 2]), 4 * objects
    odd = chance.randrange(rounds // 2, rounds - 8)
    size = rounds * columns * words
    whole = f"memref<{size}xi32>"
    trips = chance.choice([rounds * objects, 2**32 - 1, 2**32 - 1])
    text = [column(number, [chance.randint(1, 3) for _ in "io"],
                   odd * objects if slip == "ends" else trips,
                   odd * objects if slip == "drops" else None) for number in range(columns)]
    text.append(f"aie.runtime_sequence(%a : {whole}, %b : {whole}, %c : {whole}) {{")

    def copy(buffer, offset, length, number, fifo):
        text.append(f"aiex.npu.dma_memcpy_nd(%{buffer}[0, 0, 0, {offset}][1, 1, 1, {length}]"
                    f"[0, 0, 0, 1]) {{id = {number} : i64, metadata = @{fifo}}} : {whole}")

    for turn in range(rounds):
        now = slip if turn == odd else None
        for number in range(columns):
            offset = (turn * columns + number) * words
            copy("b" if now == "in place" else "a", size if now == "outside" else offset,
                 words - 4 if now == "short" and objects > 1 else words, 0, f"in{number}")
            copy("c" if now == "other output" else "b",
                 {"twice": 0 if number else words, "gap": size + offset}.get(now, offset), words, 1,
                 f"out{number}")
        if now != "no wait":
            text += [f"aiex.npu.dma_wait {{symbol = @out{number}}}" for number in range(columns)]
    return "\n".join(["aie.device(npu2) {", *text, "}}"])


def check(text, *flags):
    done = subprocess.run(["tileproof", "check", "-", "--format=json", "--cure-time=0", *flags],
                          input=text, text=True, capture_output=True)
    return json.loads(done.stdout)["files"][0]


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--designs", type=int, default=0)
parser.add_argument("--long", action="store_true")
options = parser.parse_args()
if options.long:
    print(design(1, 3000, 60, None))
outcomes = collections.Counter()
for seed in range(options.designs):
    source = design(seed, 90 + seed % 31, 1 + seed % 5, SLIPS[seed % len(SLIPS)])
    quick, slow = check(source), check(source, "--every-step")
    assert quick == slow, f"// seed {seed}\n{source}\n{quick}\n{slow}"
    outcomes.update([slow["verdict"], *{each["rule"] for each in slow["findings"]}])
if options.designs:
    print(dict(outcomes))
    assert all(outcomes[each] for each in ("ok", "faulty", "dma-out-of-bounds", "core-finished",
                                           "output-overwritten", "output-unwritten"))
