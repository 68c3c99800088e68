// 64 objects of 1024 words take 1024 cycles each on a stream of npu1.
// RUN: tileproof check %s --profile | FileCheck %s --check-prefix=BOUND
// BOUND: Predicted: at least 7{{[0-9][0-9][0-9][0-9]}} cycles. The bottleneck: moving @in
// BOUND: leaves out the time in @copy
// BOUND: Steady state: 3.{{[78][0-9]*}} bytes a cycle

// RUN: tileproof check %s --profile --kernel-cycles=copy=5000 > %t.checked
// RUN: FileCheck %s --check-prefix=KERNEL < %t.checked
// KERNEL: Predicted: 32{{[0-9][0-9][0-9][0-9]}} cycles. The bottleneck: the kernel @copy takes 9{{[0-9]}}%
// KERNEL: core (0, 2) {{ *}}98.{{[0-9]}}%

// With data, the figures are the same.
// RUN: tileproof run %s --kernel=%S/Inputs/copy.cc --profile --kernel-cycles=copy=5000 --trace=%t.trace > %t.ran
// RUN: tail -n +2 %t.checked | %exits 1 diff - %t.ran | FileCheck %s --check-prefix=ADDED --implicit-check-not='<'
// ADDED: > @copy, 64 calls: taken as 5000 cycles; estimate

// RUN: tileproof run %s --kernel=%S/Inputs/copy.cc --kernel-cycles=copy=5000 --trace=%t.npy
// RUN: %python -c "import numpy; [print(format(word, '08x')) for word in numpy.load('%t.npy')]" | diff - %t.trace

// The capture gives back the kernel's duration, and the model agrees with itself.
// RUN: tileproof trace summary %t.trace --design=%s | FileCheck %s --check-prefix=SUMMARY
// SUMMARY: 64
// SUMMARY-SAME: 4999
// RUN: tileproof check %s --calibrate=%t.trace | FileCheck %s --check-prefix=CALIBRATED
// CALIBRATED: @copy takes 4999 cycles
// CALIBRATED: core (0, 2), 64 calls: period 500{{[0-9]}} (measured 500{{[0-9]}})

// RUN: %exits 2 tileproof check %s --profile --kernel-cycles=cpy=1 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: no core calls @cpy, only @copy
aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<1024xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<1024xi32>>
  func.func private @copy(memref<1024xi32>, memref<1024xi32>)
  aie.core(%tile) {
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<1024xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<1024xi32>
    func.call @copy(%x, %y) : (memref<1024xi32>, memref<1024xi32>) -> ()
    aie.objectfifo.release @in(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.trace @probe(%tile) {
    aie.trace.packet id = 1 type = core
    aie.trace.event<"INSTR_EVENT_0">
    aie.trace.event<"INSTR_EVENT_1">
    aie.trace.event<"LOCK_STALL">
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence(%a : memref<65536xi32>, %b : memref<65536xi32>) {
    aie.trace.host_config {buffer_size = 8192 : i32}
    aie.trace.start_config @probe
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 65536][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<65536xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 65536][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<65536xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
