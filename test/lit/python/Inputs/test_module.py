"""`import tileproof`."""

import os
import pickle
import subprocess
import threading
import types
from pathlib import Path

import numpy as np
import pytest

import tileproof

SUMS = Path(os.environ["EXAMPLES"], "row-sums")

# A traced core that calls `step` on each object.
DESIGN = """
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<32xbf16>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<32xbf16>>
  func.func private @step(memref<32xbf16>, memref<32xbf16>) attributes {link_with = "step.o"}
  aie.core(%tile) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %ever = arith.constant 9223372036854775807 : index
    scf.for %i = %c0 to %ever step %c1 {
      %x = aie.objectfifo.acquire @in(Consume, 1) : memref<32xbf16>
      %y = aie.objectfifo.acquire @out(Produce, 1) : memref<32xbf16>
      func.call @step(%x, %y) : (memref<32xbf16>, memref<32xbf16>) -> ()
      aie.objectfifo.release @in(Consume, 1)
      aie.objectfifo.release @out(Produce, 1)
    }
    aie.end
  }
  aie.trace @watch(%tile) {
    aie.trace.packet id = 1 type = core
    aie.trace.event <"INSTR_EVENT_0">
    aie.trace.event <"LOCK_STALL">
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence(%a: memref<128xbf16>, %b: memref<128xbf16>) {
    aie.trace.host_config buffer_size = 4096
    aie.trace.start_config @watch
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 128][0, 0, 0, 1])
      {id = 0 : i64, metadata = @in} : memref<128xbf16>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 128][0, 0, 0, 1])
      {id = 1 : i64, metadata = @out} : memref<128xbf16>
    aiex.npu.dma_wait {symbol = @out}
  }
}
"""
STEP = """
#include <aie_api/aie.hpp>
extern "C" void step(unsigned short *in, unsigned short *out) {
  event0();
  for (int i = 0; i < 32; ++i)
    out[i] = in[i] + STEP;
}
"""


@pytest.fixture(scope="module")
def step():
    Path("step.cc").write_text(STEP)
    return {"kernels": {"step.o": Path("step.cc")}, "kernel_flags": "-DSTEP=2"}


def rows_and_sums():
    return np.arange(9 * 64, dtype=np.int32).reshape(9, 64), np.zeros((8, 64), np.int32)


def test_findings_are_objects():
    report = tileproof.check(SUMS / "hangs.mlir")
    finding, = report.findings
    assert (bool(report), report.verdict) == (False, "faulty")
    assert (finding.rule, finding.rule_class, finding.severity) == (
        "fifo-starved", "deadlock", "error")
    assert finding.at == tileproof.Place(str(SUMS / "hangs.mlir"), 30, 5)
    assert [note.at.line for note in finding.notes] == [16, 28]
    assert [edit.text for edit in finding.fixes[0].edits] == ["9"]
    command = subprocess.run(["tileproof", "check", SUMS / "hangs.mlir"], capture_output=True)
    assert command.stderr.decode().startswith(str(finding))


def test_every_form_of_a_design_gets_one_answer():
    text = (SUMS / "hangs.mlir").read_text()
    module = types.SimpleNamespace(operation=types.SimpleNamespace(get_asm=lambda **_: text))
    bytecode = subprocess.check_output(["tileproof", "opt", "--emit-bytecode", SUMS / "hangs.mlir"])
    for design in text, text.encode(), module, bytecode, str(SUMS / "hangs.mlir"):
        assert tileproof.check(design).rules == ["fifo-starved"]


def test_a_fault_is_raised_and_can_cross_processes():
    device = tileproof.load(SUMS / "hangs.mlir")
    assert device.dispatch(*rows_and_sums()).verdict == "faulty"
    with pytest.raises(tileproof.DesignFault, match="fifo-starved") as raised:
        device(*rows_and_sums())
    assert pickle.loads(pickle.dumps(raised.value)).report == device.report


def test_a_silenced_hang_gives_no_results():
    with pytest.raises((tileproof.Undecided, tileproof.DesignFault)):
        tileproof.load(SUMS / "hangs.mlir", ignore="fifo-starved")(*rows_and_sums())


def test_arrays_are_used_in_place():
    rows, sums = rows_and_sums()
    rows.flags.writeable = False
    device = tileproof.load(SUMS / "fixed.mlir", kernels=[SUMS / "add_rows.cc"])
    assert [each.shape for each in device.arguments] == [(9, 64), (8, 64)]
    assert device(rows, sums)
    assert (sums == rows[:-1] + rows[1:]).all()
    sums.flags.writeable = False
    with pytest.raises(ValueError, match="writes to argument 1, which is read-only"):
        device(rows + 1, sums)


def test_wrong_arrays_are_refused():
    rows, sums = rows_and_sums()
    device = tileproof.load(SUMS / "fixed.mlir", kernels=[SUMS / "add_rows.cc"])
    for wrong in rows.astype(np.float32), rows.astype(np.int64), rows.astype(">i4"), [1, 2]:
        with pytest.raises(TypeError, match="argument 0"):
            device(wrong, sums)
    with pytest.raises(ValueError, match="not contiguous"):
        device(np.asfortranarray(rows), sums)
    with pytest.raises(TypeError, match="takes 2 arguments"):
        device(rows)
    with pytest.raises(tileproof.DesignFault, match="dma-out-of-bounds"):
        device(rows, sums[:4])
    assert not sums[4:].any()


def test_wrong_options_are_refused():
    with pytest.raises(TypeError, match="no option 'budjet'.*budget"):
        tileproof.check(DESIGN, budjet=1)
    with pytest.raises(tileproof.UsageError, match="'budget' must be an integer"):
        tileproof.check(DESIGN, budget="1")
    with pytest.raises(tileproof.UsageError, match="none.mlir"):
        tileproof.check("none.mlir")
    with pytest.raises(tileproof.UsageError, match="no kernel defines @step"):
        tileproof.load(DESIGN, name="elsewhere/design.mlir")


def test_a_type_that_is_not_numpys_own(step):
    # As NumPy loads an array of bfloat16 if ml_dtypes is not at hand.
    a, b = np.arange(128, dtype=np.uint16), np.zeros(128, np.uint16)
    tileproof.load(DESIGN, **step)(a.view("V2"), b.view("V2"))
    assert (b == a + 2).all()


def test_times_and_captures(step):
    session = tileproof.Session(DESIGN, kernel_cycles={"step": 1000})
    assert 4000 < session.profile().cycles < 20000
    device = session.load(timed=True, **step)
    device(np.zeros(128, np.uint16), np.zeros(128, np.uint16))
    assert device.profile().cycles == session.profile().cycles
    unit, = device.capture().units
    starts, _ = unit.spans("INSTR_EVENT_0")
    assert (unit.column, unit.row, unit.kind, len(starts)) == (0, 2, "core", 4)
    assert all(1000 <= gap < 1100 for gap in np.diff(starts))

    Path("design.mlir").write_text(DESIGN)
    subprocess.run(["tileproof", "run", "design.mlir", "--kernel-flag=-DSTEP=2",
                    "--kernel-cycles=step=1000", "--trace=trace.txt"], check=True)
    saved, = tileproof.read_capture("trace.txt", "design.mlir").units
    assert (saved.start == unit.start).all() and saved.events == unit.events


def test_other_threads_run_during_a_dispatch():
    """The kernel waits for a byte that only a Python thread can send it."""
    (asked, asks), (hears, answers) = os.pipe(), os.pipe()
    Path("waits.cc").write_text("""
        #include <unistd.h>
        extern "C" void add_rows(int *, int *, int *sum) {
          static char heard;
          if (!heard && (write(ASKS, "?", 1) != 1 || read(HEARS, &heard, 1) != 1))
            heard = 1;
          for (int i = 0; i < 64; ++i)
            sum[i] = heard;
        }""")
    device = tileproof.load(SUMS / "fixed.mlir", kernels=["waits.cc"], checked=False,
                            kernel_flags=[f"-DASKS={asks}", f"-DHEARS={hears}"])
    threading.Thread(target=lambda: os.read(asked, 1) and os.write(answers, b"*")).start()
    rows, sums = rows_and_sums()
    device(rows, sums)
    assert (sums == ord("*")).all()
