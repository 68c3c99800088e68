// A fault of a later dispatch counts only if that dispatch is asked for.
// RUN: %check < %s | FileCheck %s -DKIND=remark
// RUN: %exits 1 %check --dispatches=2 < %s | FileCheck %s -DKIND=error
// RUN: %check --dispatches=1 < %s | count 1
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.core(%tile) {
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<4xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<4xi32>
    memref.copy %x, %y : memref<4xi32> to memref<4xi32>
    aie.objectfifo.release @in(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    aie.end
  }
  aie.runtime_sequence(%a : memref<4xi32>, %b : memref<4xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<4xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<4xi32>
    // CHECK: :[[@LINE+1]]:5: [[KIND]]: on the 2nd dispatch, {{.*}} [core-finished]
    aiex.npu.dma_wait {symbol = @out}
  }
}
