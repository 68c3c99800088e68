"""Prints, as hexadecimal text, what silicon could record for Inputs/scale.mlir.

The design's column 0 is column 1 here. The core waits 99 cycles on a lock, then
makes calls of 100, 300 and 200 cycles, half of each in vector instructions. An
overrun of 100 cycles spoils a fourth call.
"""

BEGIN, END, VECTOR, LOCK, PORT = range(5)


def pulse(slot, idle=0):
    return (0x8000 | slot << 10 | idle).to_bytes(2, "big")


def level(slot, cycles):
    return pulse(slot) + (0xD800 | cycles - 1).to_bytes(2, "big")


def call(cycles):
    return pulse(BEGIN) + level(VECTOR, cycles // 2) + pulse(END, cycles // 2 - 1)


def start(first, timer):
    return bytes([first]) + timer.to_bytes(7, "big")


def stop(idle):
    return (0xDC000000 | idle).to_bytes(4, "big")


def packet(header, *frames):
    payload = b"".join(frames).ljust(28, b"\xfe")
    print(f"{header:08x}", *(payload[at:at + 4].hex() for at in range(0, 28, 4)), sep="\n")


CORE, MEM = 0x00220001, 0x80221002

if __name__ == "__main__":
    packet(CORE, start(0xF0, 40), level(LOCK, 99), call(100), call(300))
    packet(MEM, start(0xF0, 40), pulse(0, 9), pulse(1, 19), stop(1070))
    packet(CORE, pulse(BEGIN))
    # The start event reset the timer, which only the design tells.
    packet(CORE, start(0xF4, 601), level(PORT, 97), pulse(END), call(200), b"\xfe\xfe", stop(199))
