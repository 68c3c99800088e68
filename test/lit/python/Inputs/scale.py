"""A design as users write one. Each keyword argument of `scale` can make a slip."""

from pathlib import Path

import numpy as np
from aie import iron
from aie.iron import ExternalFunction, ObjectFifo, Program, Runtime, Worker

HERE = Path(__file__).parent


@iron.jit
def scale(factor=3, count=64, sent=256, waits=True, releases=True, trace_size=0):
    kernel = ExternalFunction(
        "scale", [64, 64], source_file=HERE / "scale.cc", include_dirs=[HERE / "include"],
        compile_flags=[f"-DFACTOR={factor}", f"-DCOUNT={count}", "--target=aie2p-none-elf"],
        symbol_prefix="7up")
    source = ObjectFifo(64, name="source")
    result = ObjectFifo(64, name="result")

    def scale_rows(source, result, kernel):
        row = source.acquire()
        kernel(row, result.acquire())
        if releases:
            source.release()
        result.release()

    worker = Worker(scale_rows, [source.cons(), result.prod(), kernel])
    runtime = Runtime(256, 256)
    runtime.fill(source.prod(), 0, length=sent)
    runtime.drain(result.cons(), 1, wait=waits)
    return Program(iron.get_current_device(), runtime, [worker], trace_size).resolve_program()


def tensors():
    return iron.tensor(np.arange(256), dtype=np.int32), iron.tensor((256,), dtype=np.int32)


def run(factor=3, **values):
    a, b = tensors()
    outcome = scale(a, b, factor=factor, **values)
    print("PASS" if (b[:] == factor * a.data + 5).all() else "FAIL")
    return outcome
