// With no sequence, waiting for the host is no fault.
// RUN: %check < %s | FileCheck %s
// RUN: sed 's/xcvc1902/xcve2802/; s/tile(2, 2)/tile(2, 3)/' %s | %check | FileCheck %s
// CHECK-NOT: warning
// CHECK: <stdin>: ok
aie.device(xcvc1902) {
  %shim = aie.tile(2, 0)
  %tile = aie.tile(2, 2)
  %host = aie.external_buffer {sym_name = "host"} : memref<64xi32>
  aie.objectfifo @in(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo.register_external_buffers @in(%shim, {%host}) : (memref<64xi32>)
  aie.core(%tile) {
    %x = aie.objectfifo.acquire @in(Consume, 1) : memref<16xi32>
    aie.objectfifo.release @in(Consume, 1)
    aie.end
  }
}
