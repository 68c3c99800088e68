"""The design of fixed.mlir in IRON: it adds each row of a matrix to the row after it."""

from pathlib import Path

import aie.iron as iron
import numpy as np
from aie.iron import ExternalFunction, In, ObjectFifo, Out, Program, Runtime, Worker
from aie.iron.controlflow import range_
from aie.iron.dataflow import ObjectFifoHandle as End

Row = np.ndarray[(64,), np.dtype[np.int32]]
Rows = np.ndarray[(9 * 64,), np.dtype[np.int32]]
Sums = np.ndarray[(8 * 64,), np.dtype[np.int32]]


def add(rows: End, sums: End, add_rows: ExternalFunction) -> None:
    rows.acquire(1)
    for _ in range_(8):
        pair = rows.acquire(2)
        add_rows(pair[0], pair[1], sums.acquire(1))
        rows.release(1)
        sums.release(1)
    rows.release(1)


def sequence(matrix: In, result: Out, rows: End, sums: End) -> None:
    rows.fill(matrix)
    sums.drain(result, wait=True)


@iron.jit
def row_sums(matrix: In, result: Out) -> object:
    kernel = ExternalFunction("add_rows", source_file=str(Path(__file__).with_name("add_rows.cc")),
                              arg_types=[Row, Row, Row])
    rows = ObjectFifo(Row, name="rows", depth=3)
    sums = ObjectFifo(Row, name="sums")
    worker = Worker(add, [rows.cons(), sums.prod(), kernel])
    runtime = Runtime(sequence, [Rows, Sums, rows.prod(), sums.cons()])
    return Program(iron.get_current_device(), runtime, workers=[worker]).resolve_program()


def test_row_sums() -> None:
    matrix = iron.arange(9 * 64, dtype=np.int32)
    result = iron.zeros(8 * 64, dtype=np.int32)
    row_sums(matrix, result)
    np.testing.assert_array_equal(result.numpy(), matrix.numpy()[:-64] + matrix.numpy()[64:])


if __name__ == "__main__":
    test_row_sums()
    print("PASS")
