"""Swaps the two halves of an array on two cores. It hangs, because one fifo is too shallow."""

import aie.iron as iron
import numpy as np
from aie.iron import In, ObjectFifo, Out, Program, Runtime, Worker
from aie.iron.controlflow import range_
from aie.iron.dataflow import ObjectFifoHandle as End

Row = np.ndarray[(64,), np.dtype[np.int32]]
Rows = np.ndarray[(6 * 64,), np.dtype[np.int32]]


def copy_three_rows(source: End, target: End) -> None:
    for _ in range_(3):
        row = source.acquire(1)
        copy = target.acquire(1)
        for i in range_(64):
            copy[i] = row[i]
        source.release(1)
        target.release(1)


def split(rows: End, early: End, late: End) -> None:
    copy_three_rows(rows, early)
    copy_three_rows(rows, late)


def swap(early: End, late: End, result: End) -> None:
    copy_three_rows(late, result)
    copy_three_rows(early, result)


def sequence(a: In, b: Out, rows: End, result: End) -> None:
    rows.fill(a)
    result.drain(b, wait=True)


@iron.jit
def swap_halves(a: In, b: Out) -> object:
    rows = ObjectFifo(Row, name="rows")
    early = ObjectFifo(Row, name="early")
    late = ObjectFifo(Row, name="late")
    result = ObjectFifo(Row, name="result")
    workers = [Worker(split, [rows.cons(), early.prod(), late.prod()]),
               Worker(swap, [early.cons(), late.cons(), result.prod()])]
    runtime = Runtime(sequence, [Rows, Rows, rows.prod(), result.cons()])
    return Program(iron.get_current_device(), runtime, workers=workers).resolve_program()


if __name__ == "__main__":
    a = iron.arange(6 * 64, dtype=np.int32)
    b = iron.zeros_like(a)
    swap_halves(a, b)
    np.testing.assert_array_equal(b.numpy(), np.roll(a.numpy(), 3 * 64))
    print("PASS")
