// IRON may give a buffer one initial value for all its elements.
// RUN: tileproof run %s --out=0=- | od -An -td4 | FileCheck %s
// CHECK: 7 7{{$}}
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  %first = "aie.buffer"(%tile) {initial_value = dense<7> : tensor<1xi32>} : (index) -> memref<2xi32>
  aie.objectfifo @out(%tile, {%shim}, 1 : i32) : !aie.objectfifo<memref<2xi32>>
  aie.core(%tile) {
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<2xi32>
    %value = affine.load %first[1] : memref<2xi32>
    affine.store %value, %y[0] : memref<2xi32>
    affine.store %value, %y[1] : memref<2xi32>
    aie.objectfifo.release @out(Produce, 1)
    aie.end
  }
  aie.runtime_sequence(%b : memref<2xi32>) {
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 2][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<2xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
