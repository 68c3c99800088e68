"""Checks random designs with long loops, with and without --every-step, and compares the findings.

Most designs have something rare in the middle of a loop, which a wrong skip would miss or move.
"""

import argparse
import collections
import json
import random
import subprocess


class Column:
    """Host -> (mem tile) -> one or two cores -> host, for about `count` objects."""

    def __init__(self, chance, number, count):
        self.chance, self.n, self.count = chance, number, count
        self.size = chance.choice([2, 4, 8])
        self.type = f"memref<{self.size}xi32>"

    def fifo(self, name, source, sink):
        return (f"aie.objectfifo @{name}{self.n}(%t{self.n}{source}, {{%t{self.n}{sink}}}, "
                f"{self.chance.randint(1, 3)} : i32) : !aie.objectfifo<{self.type}>")

    def condition(self):
        """Sets %rare from the counter of either loop."""
        chance = self.chance
        op, operand = chance.choice([
            ("addi", 7), ("subi", 5000), ("muli", 3), ("muli", 65537), ("shli", 2), ("shrui", 9),
            ("divui", 700), ("divsi", 3), ("remui", 3), ("remsi", 1500), ("andi", 1023),
            ("xori", 5), ("minsi", 2500), ("maxui", 100)])
        width = chance.choice(["i16", "i32", "i32", "i64"])
        bound = chance.choice([2, 999, chance.randrange(min(self.count, 30000))])
        return [f"%narrow = arith.index_cast %{chance.choice('iio')} : index to {width}",
                f"%operand = arith.constant {operand % 32768} : {width}",
                f"%value = arith.{op} %narrow, %operand : {width}",
                f"%bound = arith.constant {bound} : {width}",
                f"%rare = arith.cmpi {chance.choice(['eq', 'eq', 'sgt', 'ugt'])}, %value, %bound "
                f": {width}"]

    def core(self, row, source, sink):
        chance, tile = self.chance, f"%t{self.n}{row}"
        own = f"%own{self.n}{row}"
        take, give = f"@{source}{self.n}(Consume, 1)", f"@{sink}{self.n}(Produce, 1)"
        body = [f"%x = aie.objectfifo.acquire {take} : {self.type}",
                f"%y = aie.objectfifo.acquire {give} : {self.type}",
                f"func.call @work{self.n}(%x, %y) : ({self.type}, {self.type}) -> ()",
                f"aie.objectfifo.release {take}", f"aie.objectfifo.release {give}"]
        rare = chance.choice([
            None, None,
            [f"%z = aie.objectfifo.acquire {take} : {self.type}", f"aie.objectfifo.release {take}"],
            [f"aie.use_lock({own}, Release, 1)"],
            [f"aie.use_lock({own}, AcquireGreaterEqual, 1)"],
            [f"aie.objectfifo.release {give}"],
            [f"aie.use_lock({own}, Release, 1)", f"aie.use_lock({own}, AcquireGreaterEqual, 1)"]])
        if rare:
            body += [*self.condition(), "scf.if %rare {", *rare, "}"]
        if chance.random() < 0.1:
            body.append(f"func.call @work{self.n}(%x, %y) : ({self.type}, {self.type}) -> ()")
        inner = chance.choice([3, 50, 120, self.count // 3, self.count - 1, self.count, 2**32 - 1])
        outer = chance.choice([2**32 - 1, 2**32 - 1, 1 + self.count // inner])
        return [f"{own} = aie.lock({tile}) {{init = {chance.choice([0, 5])} : i32}}",
                f"aie.core({tile}) {{", "%c0 = arith.constant 0 : index",
                "%c1 = arith.constant 1 : index", f"%inner = arith.constant {inner} : index",
                f"%outer = arith.constant {outer} : index",
                "scf.for %o = %c0 to %outer step %c1 {", "scf.for %i = %c0 to %inner step %c1 {",
                *body, "}", "}", "aie.end", "}"]

    def parts(self):
        n = self.n
        text = [f"%t{n}{row} = aie.tile({n}, {row})" for row in range(6)]
        text.append(f"func.func private @work{n}({self.type}, {self.type})")
        if self.chance.random() < 0.5:
            text += [self.fifo("in", 0, 1), self.fifo("near", 1, 2),
                     f"aie.objectfifo.link [@in{n}] -> [@near{n}] ([] [])"]
            first = "near"
        else:
            text.append(self.fifo("in", 0, 2))
            first = "in"
        last = self.chance.choice([2, 3, 5])
        text.append(self.fifo("out", last, 0))
        if last == 2:
            return text + self.core(2, first, "out")
        return (text + [self.fifo("on", 2, last)] + self.core(2, first, "on")
                + self.core(last, "on", "out"))


def shared_ring(chance, count):
    """Two senders of packets to one receiver, whose core gives its buffer back early or late."""
    def ring(way, name, before, after, packet=""):
        return (f"aie.dma({way}, 0) [{{ aie.use_lock(%{name}_{before}, AcquireGreaterEqual, 1)\n"
                f"aie.dma_bd(%{name} : memref<4xi32>) {packet}\n"
                f"aie.use_lock(%{name}_{after}, Release, 1) }}]")

    def core(name, rounds, steps):
        return [f"aie.core(%{name}_tile) {{", "%c0 = arith.constant 0 : index",
                "%c1 = arith.constant 1 : index", f"%n = arith.constant {rounds} : index",
                "%v = arith.constant 1 : i32", "scf.for %i = %c0 to %n step %c1 {", *steps, "}",
                "aie.end", "}"]

    text = ["%shim = aie.tile(3, 0)", "aie.shim_dma_allocation @merged(%shim, S2MM, 0)"]
    for number, name in enumerate("pq"):
        steps = [f"aie.use_lock(%{name}_free, AcquireGreaterEqual, 1)",
                 f"affine.for %j = 0 to 4 {{ affine.store %v, %{name}[%j] : memref<4xi32> }}",
                 f"aie.use_lock(%{name}_full, Release, 1)"]
        if chance.random() < 0.2:
            steps.append(steps.pop(1))
        text += [f"%{name}_tile = aie.tile(3, {number + 2})",
                 f"%{name} = aie.buffer(%{name}_tile) : memref<4xi32>",
                 f"%{name}_free = aie.lock(%{name}_tile) {{init = 1 : i32}}",
                 f"%{name}_full = aie.lock(%{name}_tile)",
                 f"aie.packet_flow({number}) {{ aie.packet_source<%{name}_tile, DMA : 0>\n"
                 "aie.packet_dest<%shim, DMA : 0> }",
                 *core(name, count // 2 - chance.choice([0, 0, 0, 1]), steps),
                 f"aie.mem(%{name}_tile) {{",
                 ring("MM2S", name, "full", "free",
                      f"{{packet = #aie.packet_info<pkt_type = 0, pkt_id = {number}>}}"),
                 "aie.end", "}"]
    return text


def design(seed, scale):
    chance = random.Random(seed)
    runs = chance.choice([1, 1, 1, 8, 200])
    count = 2 * runs * (chance.randint(scale, 2 * scale) // (2 * runs))
    whole = f"memref<{32 * count}xi32>"

    def copy(buffer, name, number, offset, words, runs):
        return (f"aiex.npu.dma_memcpy_nd(%{buffer}[0, 0, 0, {offset}][{runs}, 1, 1, {words}]"
                f"[0, 0, 0, 1]) {{id = {number} : i64, metadata = @{name}}} : {whole}")

    text, steps, waits = [], [], []
    offset = 0
    target = chance.choice("bbbba")
    for number in range(chance.choice([1, 1, 2])):
        column = Column(chance, number, count)
        text += column.parts()
        words = count * column.size
        short = chance.choice([0, 0, 0, 0, column.size])
        steps += [copy("a", f"in{number}", 0, offset, words // runs - short, runs),
                  copy(target, f"out{number}", 1, offset, words, 1)]
        waits.append(f"aiex.npu.dma_wait {{symbol = @out{number}}}")
        offset += chance.choice([words, words, words, words // 2])
    if chance.random() < 0.2:
        text += shared_ring(chance, count)
        steps.append(copy("c", "merged", 0, 0, 4 * count, 1))
        waits.append("aiex.npu.dma_wait {symbol = @merged}")
    return "\n".join(["aie.device(npu2) {", *text,
                      f"aie.runtime_sequence(%a : {whole}, %b : {whole}, %c : {whole}) {{",
                      *steps, *waits, "}}"])


def check(text, *flags):
    done = subprocess.run(["tileproof", "check", "-", "--format=json", "--cure-time=0", *flags],
                          input=text, text=True, capture_output=True)
    return json.loads(done.stdout)["files"][0]


parser = argparse.ArgumentParser(description=__doc__)
for option in "first", "designs", "scale":
    parser.add_argument(f"--{option}", type=int, default=0)
options = parser.parse_args()
outcomes = collections.Counter()
for seed in range(options.first, options.first + options.designs):
    source = design(seed, options.scale)
    quick, slow = check(source), check(source, "--every-step")
    rules = {each["rule"] for each in slow["findings"]}
    assert quick == slow, f"// seed {seed}\n{source}\n{quick}\n{slow}"
    assert not any(each["class"] in ("syntax", "verify") for each in slow["findings"]), slow
    outcomes.update([slow["verdict"], *rules])
print(dict(outcomes))
assert outcomes["ok"] and outcomes["faulty"] and outcomes["data-race"]
