// A core sends a parameter once and ends; the host restarts it for a second.
// RUN: %computes 4 '[0, 0, 7, 7]' %s --parameter=value=7 --parameter @at=2
// RUN: %computes 4 '[0, 0, 0, 0]' %s
// RUN: %check --dispatches=1 < %s | FileCheck %s --check-prefix=OK
// OK: <stdin>: ok

// RUN: grep -v maskwrite32 %s | %exits 1 %check | FileCheck %s --check-prefix=DISABLED
// DISABLED: error: {{.*}} core (0, 2) is not enabled
// RUN: %exits 2 %check --parameter=other=1 < %s | FileCheck %s --check-prefix=NAME
// NAME: there is no scratchpad parameter @other, only @value and @at
// RUN: %exits 2 %check --parameter=at=x < %s | FileCheck %s --check-prefix=VALUE
// VALUE: @at is an i32, which cannot be 'x'
module {
  aiex.scratchpad_parameter @value : i32
  aiex.scratchpad_parameter @at : i32
  aie.device(npu2) {
    %shim = aie.tile(0, 0)
    %tile = aie.tile(0, 2)
    aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<1xi32>>
    aie.core(%tile) {
      %c0 = arith.constant 0 : index
      %v = aiex.read_scratchpad_parameter @value : i32
      %y = aie.objectfifo.acquire @out(Produce, 1) : memref<1xi32>
      memref.store %v, %y[%c0] : memref<1xi32>
      aie.objectfifo.release @out(Produce, 1)
      aie.end
    }
    aie.runtime_sequence(%a : memref<4xi32>, %b : memref<4xi32>) {
      aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 1][0, 0, 0, 1]) {id = 0 : i64, metadata = @out, offset_parameter = @at} : memref<4xi32>
      aiex.npu.dma_wait {symbol = @out}
      // Without this, the ring would go on with its second object.
      aiex.dma_channel_reset_for(@out)
      aiex.core_reset(%tile)
      aiex.npu.maskwrite32 {address = 0x232000 : ui32, value = 1 : ui32, mask = 1 : ui32}
      aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 1][1, 1, 1, 1][0, 0, 0, 1]) {id = 0 : i64, metadata = @out, offset_parameter = @at} : memref<4xi32>
      aiex.npu.dma_wait {symbol = @out}
    }
  }
}
