"""stream.py FILE GENERATION CHANNEL WORDS: instructions for add.mlir, which move so many words."""

import struct
import sys

generation, channel, count = map(int, sys.argv[2:])
words = []
# The BD, its argument, and the offset of the queue that it is pushed onto.
for bd, queue in [(0, 0x1D214 + 8 * channel), (1, 0x1D204)]:
    address = 0x1D000 + 0x20 * bd
    words += [1, 0, address, 48, count, 0, 0, 0, 0, 0, 0, 1 << 25]
    words += [0x81, 48, 0, 0, 0, 0, address + 4, 0, bd, 0, 0, 0]
    words += [0, 0, queue, 0, bd | bd << 31, 24]
words += [0x80, 16, 0, 1 << 8 | 1 << 16]
header = [6 << 24 | generation << 16 | 1 << 8, 1 << 8 | 8, 7, 16 + 4 * len(words)]
with open(sys.argv[1], "wb") as file:
    file.write(struct.pack(f"<{4 + len(words)}I", *header, *words))
