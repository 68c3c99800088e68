// The host waits for two objects, and the core makes 7 >> 2 of them.
// RUN: tileproof check %s --dispatches=1 2>&1 | FileCheck %s
// RUN: tileproof run %s 2>&1 | FileCheck %s

// An older compiler's shift rounds down.
// RUN: %exits 1 tileproof check %s --compiler=2026-01 2>&1 | FileCheck %s --check-prefix=OLD
// RUN: %exits 1 tileproof run %s --compiler=2026-01 2>&1 | FileCheck %s --check-prefix=OLD
// OLD-NOT: arithmetic-differs
// OLD: error: the host waits for 2 objects

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %size = aie.buffer(%tile) : memref<1xi32> = dense<7>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<1xi32>>
  aie.core(%tile) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %three = arith.constant 3 : i32
    %one = arith.constant 1 : i32
    // A shift of constants is folded, so this is 1 and not 2.
    // CHECK-NOT: :[[@LINE+1]]:
    %folded = arith.shrsi %three, %one : i32
    %by = arith.addi %folded, %one : i32
    %seven = memref.load %size[%c0] : memref<1xi32>
    // CHECK: :[[@LINE+1]]:{{.*}} remark: {{.*}} 'arith.shrsi' rounds to nearest{{.*}}[arithmetic-differs]
    %quarter = arith.shrsi %seven, %by : i32
    %count = arith.index_cast %quarter : i32 to index
    scf.for %i = %c0 to %count step %c1 {
      %view = aie.objectfifo.acquire @out(Produce, 1) : !aie.objectfifosubview<memref<1xi32>>
      %y = aie.objectfifo.subview.access %view[0] : !aie.objectfifosubview<memref<1xi32>> -> memref<1xi32>
      memref.store %quarter, %y[%c0] : memref<1xi32>
      aie.objectfifo.release @out(Produce, 1)
    }
    aie.end
  }
  aie.runtime_sequence(%b : memref<2xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 2][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<2xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
