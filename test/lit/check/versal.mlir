// With no sequence, waiting for the host is no fault.
// RUN: %expect %s

aie.device(xcvc1902) {
  %shim = aie.tile(2, 0)
  %tile = aie.tile(2, 2)
  %host = aie.external_buffer {sym_name = "host"} : memref<64xi32>
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo.register_external_buffers @in(%shim, {%host}) : (memref<64xi32>)
  aie.core(%tile) {
    // expected-remark@below {{with no runtime sequence 'check' cannot tell what follows}}
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<16xi32>
    aie.objectfifo.release @in(Consume, 1)
    aie.end
  }
}

// -----

aie.device(xcve2802) {
  %shim = aie.tile(2, 0)
  %tile = aie.tile(2, 3)
  %host = aie.external_buffer {sym_name = "host"} : memref<64xi32>
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo.register_external_buffers @in(%shim, {%host}) : (memref<64xi32>)
  aie.core(%tile) {
    // expected-remark@below {{with no runtime sequence 'check' cannot tell what follows}}
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<16xi32>
    aie.objectfifo.release @in(Consume, 1)
    aie.end
  }
}
