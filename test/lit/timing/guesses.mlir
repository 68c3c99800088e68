// The profile says where a core's text does not tell how long it takes.
// RUN: tileproof check %s --profile | FileCheck %s --check-prefixes=LOOP,BRANCH
// RUN: tileproof run %s --profile | FileCheck %s --check-prefixes=LOOP,BRANCH
// RUN: sed 's/to %%count/to %%c1/' %s | tileproof check - --profile | FileCheck %s --check-prefix=BRANCH --implicit-check-not=bounds
// RUN: tileproof check %S/profile.mlir --profile | not grep "On core"
// LOOP: On core (0, 2), a loop without constant bounds is timed as one round.
// BRANCH: On core (0, 2), a branch is timed without knowing which way it goes.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.core(%tile) {
    %c0 = arith.constant 0 : index
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<64xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    memref.copy %x, %y : memref<64xi32> to memref<64xi32>
    %c1 = arith.constant 1 : index
    %word = memref.load %x[%c0] : memref<64xi32>
    %count = arith.index_cast %word : i32 to index
    scf.for %i = %c0 to %count step %c1 {
      memref.store %word, %y[%c1] : memref<64xi32>
    }
    %isZero = arith.cmpi eq, %count, %c0 : index
    scf.if %isZero {
      memref.store %word, %y[%c0] : memref<64xi32>
    }
    aie.objectfifo.release @in(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%a : memref<256xi32>, %b : memref<256xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<256xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
