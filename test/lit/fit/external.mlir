// RUN: tileproof check --stop-after=fit %s 2>&1 | FileCheck %s

// A fifo's external buffers take no memory of a tile, however many they are.
// CHECK: ok
aie.device(xcve2302) {
  %shim = aie.tile(2, 0)
  %core = aie.tile(2, 2)
  %first = aie.external_buffer : memref<64xi32>
  %second = aie.external_buffer : memref<64xi32>
  %third = aie.external_buffer : memref<64xi32>
  aie.objectfifo @feed(%shim, {%core}, 1 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo.register_external_buffers @feed(%shim, {%first, %second, %third})
    : (memref<64xi32>, memref<64xi32>, memref<64xi32>)
}
