// RUN: %expect %s

// Memory that a core polls is not searched for races, and a remark says so.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  %flag = aie.buffer(%tile) {sym_name = "flag"} : memref<1xi32> = dense<0>
  aie.core(%tile) {
    %c0 = arith.constant 0 : index
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<64xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    memref.copy %x, %y : memref<64xi32> to memref<64xi32>
    // Canonicalisation would remove a loop whose result is not used.
    %seen = scf.while : () -> i32 {
      %busy = memref.load %flag[%c0] : memref<1xi32>
      %zero = arith.constant 0 : i32
      %waits = arith.cmpi ne, %busy, %zero : i32
      scf.condition(%waits) %busy : i32
    } do {
    ^body(%unused : i32):
      // expected-remark@below {{races on that memory are not looked for; use a lock to have them checked [data-race]}}
      scf.yield
    }
    memref.store %seen, %y[%c0] : memref<64xi32>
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

// -----

// A run is too long to follow what an unwritten read gives.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @out(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  %unset = aie.buffer(%tile) {sym_name = "unset"} : memref<64xi32>
  %scratch = aie.buffer(%tile) {sym_name = "scratch"} : memref<64xi32>
  aie.core(%tile) {
    %c0 = arith.constant 0 : index
    cf.br ^again
  ^again:
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<64xi32>
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<64xi32>
    memref.copy %x, %y : memref<64xi32> to memref<64xi32>
    // expected-remark@below {{but the run is too long to follow it to the end [budget-spent]}}
    memref.copy %unset, %scratch : memref<64xi32> to memref<64xi32>
    aie.objectfifo.release @in(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    cf.br ^again
  }
  aie.runtime_sequence(%a : memref<16777216xi32>, %b : memref<16777216xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 16777216][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<16777216xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 16777216][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<16777216xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
