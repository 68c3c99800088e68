// One core of the first generation calls @kernel 16 times. call-aie1.cpp is its host.
aie.device(xcvc1902) {
  %tile = aie.tile(1, 3)
  %x = aie.buffer(%tile) : memref<256xi32>
  %y = aie.buffer(%tile) : memref<256xi32>
  %done = aie.lock(%tile, 0) {sym_name = "done"}
  func.func private @kernel(memref<256xi32>, memref<256xi32>) attributes {link_with = "kernel.o"}
  aie.core(%tile) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %rounds = arith.constant 16 : index
    scf.for %round = %c0 to %rounds step %c1 {
      func.call @kernel(%x, %y) : (memref<256xi32>, memref<256xi32>) -> ()
    }
    aie.use_lock(%done, Release, 1)
    aie.end
  }
}
