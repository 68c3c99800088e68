"""One worker takes three rows of @late before any of @early, which the other makes first."""

import numpy as np
from aie import iron
from aie.iron import ExternalFunction, ObjectFifo, Program, Runtime, Worker, range_

COPY = """
extern "C" void copy(int *in, int *out) {
  for (int i = 0; i < 256; ++i)
    out[i] = in[i];
}
"""


@iron.jit
def skip():
    copy = ExternalFunction("copy", [256, 256], source_string=COPY)
    source = ObjectFifo(256, name="source")
    early = ObjectFifo(256, name="early")
    late = ObjectFifo(256, name="late")
    result = ObjectFifo(256, name="result")

    def split(source, early, late, copy):
        for out in early, late:
            for _ in range_(3):
                copy(source.acquire(), out.acquire())
                source.release()
                out.release()

    def swap(early, late, result, copy):
        for each in late, early:
            for _ in range_(3):
                copy(each.acquire(), result.acquire())
                each.release()
                result.release()

    workers = [Worker(split, [source.cons(), early.prod(), late.prod(), copy], row=2),
               Worker(swap, [early.cons(), late.cons(), result.prod(), copy], row=3)]
    runtime = Runtime(1536, 1536)
    runtime.fill(source.prod(), 0)
    runtime.drain(result.cons(), 1, wait=True)
    return Program(iron.get_current_device(), runtime, workers).resolve_program()


a, b = iron.tensor(np.arange(1536), dtype=np.int32), iron.tensor((1536,), dtype=np.int32)
skip(a, b)
print("PASS" if (b[:] == np.roll(a.data, 768)).all() else "FAIL")
