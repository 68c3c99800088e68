// The figures cover a run that is far longer than its timeline. Each of the 100,000 objects
// takes the 100 cycles of the kernel, and one for each of four lock requests.
// RUN: tileproof check %s --profile --kernel-cycles=step=100 | FileCheck %s
// CHECK: Predicted: 104{{[0-9][0-9][0-9][0-9][0-9]}} cycles. The bottleneck: the kernel @step takes 96% of
// CHECK: Steady state: 0.615 bytes a cycle
// CHECK: core (0, 2) {{ *}}100.0% {{ *}}0.0% {{ *}}100.0%

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  func.func private @step(memref<16xi32>, memref<16xi32>)
  aie.core(%tile) {
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<16xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<16xi32>
    func.call @step(%x, %y) : (memref<16xi32>, memref<16xi32>) -> ()
    aie.objectfifo.release @in(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%a : memref<1600000xi32>, %b : memref<1600000xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 1600000][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<1600000xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 1600000][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<1600000xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
