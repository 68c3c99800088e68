"""insts.py FILE WORDS_IN [GENERATION]: the sequence of ring.mlir as an instruction stream."""

import struct
import sys


def transfer(descriptor, words, argument, queue, token):
    at = 0x1D000 + 0x20 * descriptor
    return [
        [0x01, 0, at, 48, words, 0, 0, 0, 0, 0, 0, 1 << 25],
        [0x81, 48, 0, 0, 0, 0, at + 4, 0, argument, 0, 0, 0],
        [0x00, 0, queue, 0, token << 31 | descriptor, 24],
    ]


path, words_in, generation = [*sys.argv[1:], "3"][:3]
instructions = [
    *transfer(0, int(words_in), 0, 0x1D214, 0),
    *transfer(1, 4096, 1, 0x1D204, 1),
    [0x03, 0, 0x1D200, 0, 0xF00, 0x1F00, 28],
    [0x80, 16, 0, 0x10100],
]
body = sum(instructions, [])
words = [6 << 24 | int(generation) << 16 | 0x100, 0x104, len(instructions), 16 + 4 * len(body)]
with open(path, "wb") as file:
    file.write(struct.pack(f"<{4 + len(body)}I", *words, *body))
