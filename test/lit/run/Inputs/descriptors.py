"""descriptors.py FOLDER

Seeded random transfers on each kind of tile, written once as DMA tasks and once as
register writes. Both must move what NumPy says.
"""

import random
import subprocess
import sys

import numpy as np

WORDS = 512
folder = sys.argv[1]
random.seed(4)
source = np.arange(1, WORDS + 1, dtype="int32")
source.tofile(f"{folder}/a.bin")


def choose(dimensions):
    """An offset, (size, stride) pairs from the innermost out, and an iteration."""
    steps = [(random.randint(2, 4), random.randint(1, 20)) for _ in range(dimensions)]
    return random.randint(0, 60), steps, (random.randint(1, 3), random.randint(1, 40))


def visited(offset, steps, iteration):
    at = np.array([offset])
    for size, stride in [iteration, *reversed(steps)]:
        at = (at[:, None] + np.arange(size) * stride).ravel()
    return at


def length(steps):
    return int(np.prod([size for size, _ in steps]))


def as_task(row, memref, offset, steps, iteration):
    sizes, strides = zip(*reversed(steps))
    runs, step = iteration
    again = f"{{iteration = #aie.bd_iteration<size = {runs}, stride = {step}, current = 0>}}"
    return f"""%t = aiex.dma_configure_task(%t{row}, MM2S, 0) {{
      aie.dma_bd({memref} : memref<{WORDS}xi32> offset = {offset} len = {length(steps)}
                 sizes = {list(sizes)} strides = {list(strides)}) {again if runs > 1 else ""}
      aie.end
    }} {{repeat_count = {runs - 1} : i32}}
    aiex.dma_start_task(%t)
    aiex.dma_free_task(%t)"""


def as_registers(row, _, offset, steps, iteration):
    """The layouts are from AM025, and not from tileproof's table."""
    # The outermost dimension has no wrap, and strides are stored less one.
    w = [size for size, _ in steps[:-1]] + [0] * 3
    s = [stride - 1 for _, stride in steps] + [0] * 3
    runs, step = iteration[0] - 1, iteration[1] - 1
    n = length(steps)
    first, queue, words = {
        0: (0x1D000, 0x1D214, [n, 0, 0, w[0] << 20 | s[0], w[1] << 20 | s[1], s[2],
                               runs << 20 | step, 1 << 25]),
        1: (0xA0000, 0xA0634, [n, 0x20000 + 0x400 + offset, w[0] << 17 | s[0], w[1] << 17 | s[1],
                               w[2] << 17 | s[2], s[3], runs << 17 | step, 1 << 31]),
        2: (0x1D000, 0x1DE14, [(0x400 + offset) << 14 | n, 0, s[1] << 13 | s[0],
                               w[1] << 21 | w[0] << 13 | s[2], runs << 13 | step, 1 << 25]),
    }[row]
    writes = list(enumerate(words))
    random.shuffle(writes)

    def write(offset, value):
        address = row << 20 | offset
        return f"aiex.npu.write32 {{address = {address} : ui32, value = {value} : ui32}}"

    lines = [write(first + 4 * i, value) for i, value in writes]
    if row == 0:
        lines.append(f"aiex.npu.address_patch {{addr = {first + 4} : ui32, arg_idx = 0 : i32, "
                     f"arg_plus = {4 * offset} : i32}}")
    return "\n".join(lines + [write(queue, runs << 16)])


def design(row, transfers, spell):
    text = f"""aie.device(npu2) {{
    %t0 = aie.tile(0, 0)
    %t1 = aie.tile(0, 1)
    %t2 = aie.tile(0, 2)
    %far = aie.tile(1, 0)
    aie.flow(%t{row}, DMA : 0, %far, DMA : 0)
    aie.shim_dma_allocation @out(%far, S2MM, 0)
    """
    if row:
        text += f"""%x = aie.buffer(%t{row}) {{address = 4096 : i32}} : memref<{WORDS}xi32>
                    = dense<{source.tolist()}>"""
    text += f"""
    aie.runtime_sequence(%a : memref<{WORDS}xi32>, %b : memref<32768xi32>) {{
    %always = arith.constant true"""
    done = 0
    for each in transfers:
        words = len(visited(*each))
        text += f"""
        scf.if %always {{ {spell(row, "%x" if row else "%a", *each)} }}
        aiex.npu.dma_memcpy_nd(%b[0, 0, 0, {done}][1, 1, 1, {words}][0, 0, 0, 1])
          {{id = 0 : i64, metadata = @out}} : memref<32768xi32>
        aiex.npu.dma_wait {{symbol = @out}}"""
        done += words
    return text + "}}"


for row, most in enumerate([3, 4, 3]):
    transfers = [choose(random.randint(1, most)) for _ in range(30)]
    # In a task, a fourth dimension is the iteration, so only registers can set all four.
    for spell, dimensions in (as_task, 3), (as_registers, 4):
        some = [each for each in transfers if len(each[1]) <= dimensions]
        files = [f"--in=0={folder}/a.bin", f"--out=1={folder}/b.bin"]
        subprocess.run(["tileproof", "run", "-", *files],
                       input=design(row, some, spell), text=True, check=True)
        wanted = np.concatenate([source[visited(*each)] for each in some])
        got = np.fromfile(f"{folder}/b.bin", "int32")
        np.testing.assert_array_equal(got[: wanted.size], wanted)
