"""aievec.py DESIGN

Puts aievec and standard ops in the place of the design's call, and compares each result
with NumPy's. %a and %b are 16 random words; %h and %k are the same as 32 halves,
%f and %g as floats, and %p and %q as bfloat16. DESIGN is for npu1 or npu2.
"""

import re
import subprocess
import sys
import tempfile

import numpy as np

W, H, F = "vector<16xi32>", "vector<32xi16>", "vector<16xf32>"
L, B = "vector<16xi64>", "vector<16xbf16>"
words = np.random.default_rng(3).integers(-(2**31), 2**31, 4096, "int32")
a, b = words[:32].reshape(2, 16).astype("int64")
h, k = words[:32].view("int16").reshape(2, 32).astype("int64")
f, g = a.astype("float32"), b.astype("float32")
p, q = (a >> 24).astype("float32"), (b >> 24).astype("float32")


def i32(values):
    return np.ravel(values).astype("int32")


def i16(values):
    return np.ravel(values).astype("int16")


def srs(values, shift, least, most):
    rounded = (values + (1 << shift >> 1)) >> shift
    return np.clip(rounded, least, most) if "npu1" in sys.argv[1] else rounded


def floor_bf16(floats):
    return i16(floats.view("int32") + np.where(floats < 0, 0xFFFF, 0) >> 16)


CASES = [
    (f"%r = aievec.add_elem %a, %b : {W}", W, i32(a + b)),
    (f"%r = aievec.sub_elem %f, %g : {F}", F, f - g),
    (f"%r = aievec.min %h, %k : {H}", H, i16(np.minimum(h, k))),
    (f"%r = aievec.max %f, %g : {F}", F, np.maximum(f, g)),
    (f"%r = aievec.neg %f : {F}", F, -f),
    (f"%n = aievec.bneg %a : {W}\n%r = aievec.band %n, %b : {W}, {W}, {W}", W, i32(~a & b)),
    (f"%r = aievec.mul_elem %a, %b : {W}, {W}, {L}", L, a * b),
    (
        f"""%s = aievec.ups %a {{shift = 3 : i8}} : {W}, {L}
        %m = aievec.mac_elem %a, %b, %s {{fmsub = true}} : {W}, {W}, {L}
        %by = arith.constant 29 : i32
        %r = aievec.srs %m, %by : {L}, i32, {W}""",
        W,
        i32(srs(a * 8 - a * b, 29, -(2**31), 2**31 - 1)),
    ),
    (
        f"""%by = arith.constant 14 : i32
        %r = aievec.srs %a, %by {{sign = 0 : i32}} : {W}, i32, vector<16xi16>""",
        "vector<16xi16>",
        i16(srs(a, 14, 0, 65535)),
    ),
    # The integer roundings above put this core's mode at nearest, ties upward.
    (
        f"%by = arith.constant 0 : i32\n%r = aievec.srs %f, %by : {F}, i32, {B}",
        B,
        i16(f.view("int32") + np.where(f < 0, 0x7FFF, 0x8000) >> 16),
    ),
    (f"%r = aievec.broadcast %a {{idx = 5 : i8}} : {W}, {W}", W, i32([a[5]] * 16)),
    (
        f"""%at = arith.constant 11 : i32
        %e = aievec.ext_elem %a, %at : {W}, i32, i32
        %r = aievec.broadcast_scalar %e : i32, {W}""",
        W,
        i32([a[11]] * 16),
    ),
    (
        f"""%c = aievec.concat %a, %b : {W}, vector<32xi32>
        %r = aievec.ext %c {{index = 2 : i8}} : vector<32xi32>, vector<8xi32>""",
        "vector<8xi32>",
        i32(b[:8]),
    ),
    (
        f"%by = arith.constant 20 : i32\n%r = aievec.shift %a, %b, %by : {W}, {W}, i32, {W}",
        W,
        i32([*a[5:], *b[:5]]),
    ),
    (
        f"%r = aievec.shuffle %a, %b [t32_4x8_hi] : {W}",
        W,
        i32(np.concatenate([a, b]).reshape(4, 8).T[4:]),
    ),
    (f"%r = aievec.shuffle %h [t16_4x2] : {H}", H, i16(h.reshape(4, 4, 2).transpose(0, 2, 1))),
    (
        f"""%m = aievec.cmp %a, %b {{pred = "ult"}} : {W}, {W}, ui32
        %r = aievec.sel %a, %b, %m : {W}, {W}, ui32, {W}""",
        W,
        i32(np.maximum(a % 2**32, b % 2**32)),
    ),
    (
        f"%r = aievec.mul_conv %h, %k {{M = 16 : i32, N = 4 : i32}} : {H}, {H}, {L}",
        L,
        np.correlate(h[:19], k[:4]),
    ),
    (
        f"""%left = vector.shape_cast %h : {H} to vector<8x4xi16>
        %right = vector.shape_cast %k : {H} to vector<4x8xi16>
        %z = arith.constant dense<1> : vector<8x8xi32>
        %m = aievec.matmul_aie2p %left, %right, %z
            : vector<8x4xi16>, vector<4x8xi16> into vector<8x8xi32>
        %r = vector.shape_cast %m : vector<8x8xi32> to vector<64xi32>""",
        "vector<64xi32>",
        i32(h.reshape(8, 4) @ k.reshape(4, 8) + 1),
    ),
    (f"%r = aievec.inv %f : {F}", F, 1 / f),
]

SHORT = -(2**15), 2**15 - 1
INTEGER_OPS = [
    (
        f"""%e = vector.extract %a[3] : i32 from {W}
        %by = arith.constant 5 : i32
        %s = arith.shrsi %e, %by : i32
        %r = vector.broadcast %s : i32 to {W}""",
        W,
        i32([a[3] + 16 >> 5] * 16),
    ),
    (
        f"""%by = arith.constant 3 : i16
        %all = vector.broadcast %by : i16 to {H}
        %r = arith.shrsi %h, %all : {H}""",
        H,
        i16(h + 4 >> 3),
    ),
    (f"%r = arith.trunci %a : {W} to vector<16xi16>", "vector<16xi16>", i16(srs(a, 0, *SHORT))),
    (f"%r = arith.muli %h, %k : {H}", H, i16(srs(h * k, 0, *SHORT))),
    (
        f"%m = arith.muli %h, %k : {H}\n%r = arith.addi %k, %m : {H}",
        H,
        i16(srs(h * k + k, 0, *SHORT)),
    ),
    (
        f"""%by = arith.constant dense<14> : {W}
        %least = arith.constant dense<0> : {W}
        %most = arith.constant dense<65535> : {W}
        %s = arith.shrsi %a, %by : {W}
        %up = arith.maxsi %s, %least : {W}
        %held = arith.minsi %up, %most : {W}
        %r = arith.trunci %held : {W} to vector<16xi16>""",
        "vector<16xi16>",
        i16(srs(a, 14, 0, 65535)),
    ),
]

# With no integer srs, the core rounds down.
FLOAT_OPS = [
    (f"%r = arith.truncf %f : {F} to {B}", B, floor_bf16(f)),
    (f"%r = arith.mulf %p, %q : {B}", B, floor_bf16(p * q)),
    (f"%m = arith.mulf %p, %q : {B}\n%r = arith.addf %q, %m : {B}", B, floor_bf16(p * q + q)),
    (f"%r = vector.fma %p, %q, %p : {B}", B, floor_bf16(p * q + p)),
    (
        f"%s = vector.reduction <add>, %p : {B} into bf16\n%r = vector.broadcast %s : bf16 to {B}",
        B,
        floor_bf16(np.full(16, p.sum())),
    ),
    (
        f"%tiny = arith.constant dense<1.0e-39> : {F}\n%r = arith.mulf %tiny, %f : {F}",
        F,
        0 * f,
    ),
]

START = f"""%c16 = arith.constant 16 : index
%a = aievec.upd %x[%c0] {{index = 0 : i8, offset = 0 : i32}} : memref<256xi32>, {W}
%b = vector.load %x[%c16] : memref<256xi32>, {W}
%h = vector.bitcast %a : {W} to {H}
%k = vector.bitcast %b : {W} to {H}
%f = arith.sitofp %a : {W} to {F}
%g = arith.sitofp %b : {W} to {F}
%scale = arith.constant dense<16777216> : {W}
%a8 = arith.floordivsi %a, %scale : {W}
%b8 = arith.floordivsi %b, %scale : {W}
%p = arith.sitofp %a8 : {W} to {B}
%q = arith.sitofp %b8 : {W} to {B}
"""


def run(cases):
    body, at = START, 0
    for ops, result, wanted in cases:
        count = wanted.nbytes // 4
        body += f"""scf.execute_region {{
        {ops}
        %words = vector.bitcast %r : {result} to vector<{count}xi32>
        %place = arith.constant {at} : index
        vector.store %words, %y[%place] : memref<256xi32>, vector<{count}xi32>
        scf.yield }}
        """
        at += count
    with open(sys.argv[1]) as file, tempfile.TemporaryDirectory() as folder:
        design = re.sub("func.call .*", body, file.read())
        np.save(f"{folder}/a.npy", words)
        command = ["tileproof", "run", "-", f"--in=0={folder}/a.npy", f"--out=1={folder}/b.npy"]
        # The results are packed into a part of the object.
        command.append("--ignore=unwritten-read,core-misaligned")
        subprocess.run(command, input=design, text=True, check=True)
        got = np.load(f"{folder}/b.npy").tobytes()
    for ops, _, wanted in cases:
        np.testing.assert_array_equal(np.frombuffer(got, wanted.dtype, wanted.size), wanted, ops)
        got = got[wanted.nbytes:]


# An object has room for half of the results.
run(CASES[:10])
run(CASES[10:])
run(INTEGER_OPS)
run(FLOAT_OPS)
