// RUN: tileproof opt --tileproof-lower-fifos --spelling=2026-04 %s | FileCheck %s

// The first generation has a lock for each object.
// CHECK: aie.lock(%tile_1_3, 0) {init = 1 : i32, sym_name = "pass_lock_0"}
// CHECK: aie.lock(%tile_1_3, 1) {init = 1 : i32, sym_name = "pass_lock_1"}
// CHECK: case 0 {
// CHECK-NEXT: aie.use_lock(%pass_lock_0, Acquire, 1)
// CHECK: default {
// CHECK-NEXT: aie.use_lock(%pass_lock_1, Acquire, 1)
// CHECK: aie.use_lock(%pass_lock_0, Release, 0)
aie.device(xcvc1902) {
  %from = aie.tile(1, 3)
  %to = aie.tile(1, 4)
  aie.objectfifo @pass(%from, {%to}, 2 : i32) : !aie.objectfifo<memref<1xi32>> = [dense<3> : memref<1xi32>, dense<4> : memref<1xi32>]
  aie.core(%to) {
    %x = aie.objectfifo.acquire @pass(Consume, 1) : memref<1xi32>
    aie.objectfifo.release @pass(Consume, 1)
    aie.end
  }
}
