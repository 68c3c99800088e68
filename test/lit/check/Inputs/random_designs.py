"""Small designs by chance, of which most have one slip."""

import random

SIZE = 128
TYPE = f"memref<{SIZE}xi32>"


def add(inputs, output):
    lines = [f"affine.for %i = 0 to {SIZE} {{", "%s0 = arith.constant 1 : i32"]
    for n, each in enumerate(inputs):
        lines += [f"%v{n} = affine.load {each}[%i] : {TYPE}",
                  f"%s{n + 1} = arith.addi %s{n}, %v{n} : i32"]
    return "\n".join(lines + [f"affine.store %s{len(inputs)}, {output}[%i] : {TYPE}", "}"])


def core(tile, steps):
    return "\n".join([f"aie.core({tile}) {{", "cf.br ^again", "^again:", *steps,
                      "cf.br ^again", "}"])


def disturb(steps, chance):
    """Moves, repeats or drops one step that is no acquire of an object."""
    at = chance.choice([n for n, step in enumerate(steps) if "objectfifo.acquire" not in step])
    step = steps.pop(at)
    first = 1 + max((n for n, each in enumerate(steps) if "objectfifo.acquire" in each), default=-1)
    for _ in range(chance.choice([0, 1, 1, 1, 2])):
        steps.insert(chance.randint(first, len(steps)), step)


def fifos(chance, mutate):
    """A chain of cores, with a fifo that skips the middle."""
    tiles = chance.sample(["%t2", "%t3", "%t5"], chance.randint(1, 3))
    edges = list(zip(["%shim", *tiles], [*tiles, "%shim"]))
    names = ["in", *[f"f{n}" for n in range(1, len(tiles))], "out"]
    if len(tiles) == 3 and chance.random() < 0.5:
        edges.append((tiles[0], tiles[2]))
        names.append("skip")
    text = [f"aie.objectfifo @{name}({a}, {{{b}}}, {chance.randint(1, 3)} : i32) "
            f": !aie.objectfifo<{TYPE}>" for name, (a, b) in zip(names, edges)]
    victim = chance.choice(tiles)
    for tile in tiles:
        ends = [(name, "Produce" if a == tile else "Consume")
                for name, (a, b) in zip(names, edges) if tile in (a, b)]
        chance.shuffle(ends)
        steps = [f"%{name} = aie.objectfifo.acquire @{name}({port}, 1) : {TYPE}"
                 for name, port in ends]
        inputs = [f"%{name}" for name, port in ends if port == "Consume"]
        steps += [add(inputs, f"%{name}") for name, port in ends if port == "Produce"]
        steps += [f"aie.objectfifo.release @{name}({port}, 1)" for name, port in ends]
        if mutate and tile == victim:
            disturb(steps, chance)
        text.append(core(tile, steps))
    return text


def rings(chance, mutate):
    """One core between two rings of descriptors, with every lock spelled out."""
    depth = {"x": chance.randint(1, 2), "y": chance.randint(1, 2)}
    free = dict(depth)
    if mutate and chance.random() < 0.4:
        free[chance.choice("xy")] += chance.choice([-1, 1])
        mutate = False
    text = ["aie.flow(%shim, DMA : 0, %t2, DMA : 0)", "aie.flow(%t2, DMA : 0, %shim, DMA : 0)",
            "aie.shim_dma_allocation @in(%shim, MM2S, 0)",
            "aie.shim_dma_allocation @out(%shim, S2MM, 0)"]
    for side in "xy":
        text += [f"%{side}{n} = aie.buffer(%t2) : {TYPE}" for n in range(depth[side])]
        text += [f"%{side}_free = aie.lock(%t2) {{init = {free[side]} : i32}}",
                 f"%{side}_full = aie.lock(%t2)"]

    def take(lock):
        return f"aie.use_lock(%{lock}, AcquireGreaterEqual, 1)"

    def give(lock):
        return f"aie.use_lock(%{lock}, Release, 1)"

    steps = []
    for n in range(2):
        steps += [take("x_full"), take("y_free"),
                  add([f"%x{n % depth['x']}"], f"%y{n % depth['y']}"),
                  give("x_free"), give("y_full")]
    if mutate:
        disturb(steps, chance)
    text += [core("%t2", steps), "aie.mem(%t2) {"]
    for side, way, before, after in ("x", "S2MM", "free", "full"), ("y", "MM2S", "full", "free"):
        blocks = [f"{{ {take(f'{side}_{before}')}\naie.dma_bd(%{side}{n} : {TYPE})\n"
                  f"{give(f'{side}_{after}')} }}" for n in range(depth[side])]
        text.append(f"aie.dma({way}, 0) [{', '.join(blocks)}]")
    return text + ["aie.end", "}"]


def design(seed, faults=(None, "core", "core", "host")):
    chance = random.Random(seed)
    fault = chance.choice(faults)
    text = ["aie.device(npu2) {", "%shim = aie.tile(0, 0)"]
    text += [f"%t{row} = aie.tile(0, {row})" for row in (2, 3, 5)]
    text += chance.choice([fifos, rings])(chance, fault == "core")
    whole = f"memref<{16 * SIZE}xi32>"
    steps = []
    for half in range(2):
        length = 4 * SIZE
        steps += [f"aiex.npu.dma_memcpy_nd({buffer}[0, 0, 0, {half * length}][1, 1, 1, {length}]"
                  f"[0, 0, 0, 1]) {{id = {number} : i64, metadata = @{name}}} : {whole}"
                  for number, (buffer, name) in enumerate([("%a", "in"), ("%b", "out")])]
        steps.append("aiex.npu.dma_wait {symbol = @out}")
    if fault == "host":
        disturb(steps, chance)
    return "\n".join([*text, f"aie.runtime_sequence(%a : {whole}, %b : {whole}) {{", *steps, "}}"])
