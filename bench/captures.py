"""A generator of trace captures. lib/Trace/Format.h has the format."""

import random
import struct

UNITS = [(column, row) for column in range(4) for row in range(2, 6)]
SPANS_IN_CALL = 13

_START = b"\xf0" + bytes(7)
_STOP = b"\xdc\x00\x00\x01"


def _packet(column: int, row: int, frames: bytes) -> bytes:
    header = column << 21 | row << 16
    header |= (header.bit_count() % 2 == 0) << 31
    return struct.pack("<8I", header, *struct.unpack(">7I", frames.ljust(28, b"\xfe")))


def _call(chance: random.Random) -> bytes:
    """Pulses in slot 0 first and slot 1 last, and spans of the other slots between them."""

    def pulse(slot: int) -> bytes:
        return struct.pack(">H", 0x8000 | slot << 10 | chance.randrange(1, 1024))

    def level() -> bytes:
        # A short event frame with no idle cycles, and a short repeat frame.
        return bytes([chance.randrange(2, 5) << 4, 0xE0 | chance.randrange(1, 16)])

    between = [level() if n % 2 else pulse(chance.randrange(5, 8)) for n in range(11)]
    return b"".join([pulse(0), *between, pulse(1)])


def capture(calls: int) -> bytes:
    """Each of UNITS records so many kernel calls, one in a packet."""
    chance = random.Random(0)
    rounds = [b"".join(_packet(*unit, _call(chance)) for unit in UNITS) for _ in range(64)]
    starts, stops = ([_packet(*unit, frame) for unit in UNITS] for frame in (_START, _STOP))
    return b"".join([*starts, *chance.choices(rounds, k=calls), *stops])
