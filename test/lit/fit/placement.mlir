// RUN: tileproof opt --split-input-file --tileproof-place --tileproof-fit %s | FileCheck %s

// Cores fill a column in order, and what serves them goes to their column.
// CHECK: aie.objectfifo @in(%tile_2_0, {%tile_2_1}
// CHECK: aie.objectfifo @on(%tile_2_1, {%tile_2_2, %tile_2_3}
// CHECK: aie.core(%tile_0_2)
aie.device(npu2) {
  %shim = aie.logical_tile<ShimNOCTile>(?, ?)
  %mem = aie.logical_tile<MemTile>(?, ?)
  %free = aie.logical_tile<CoreTile>(?, ?)
  %a = aie.logical_tile<CoreTile>(2, ?)
  %b = aie.logical_tile<CoreTile>(2, ?)
  aie.objectfifo @in(%shim, {%mem}, 2 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @on(%mem, {%a, %b}, 2 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.core(%free) { aie.end }
}

// -----

// A cascade leads south or east, whatever the order of the text.
// CHECK: aie.cascade_flow(%tile_0_2, %tile_1_2)
aie.device(npu2) {
  %first = aie.logical_tile<CoreTile>(?, ?)
  %second = aie.logical_tile<CoreTile>(?, ?)
  aie.cascade_flow(%first, %second)
}

// -----

// Both channels of the sink are taken, so its two feeders must be its neighbours.
// CHECK: aie.objectfifo @x(%tile_0_2, {%tile_0_3}
// CHECK: aie.objectfifo @y(%tile_0_4, {%tile_0_3}
!fifo = !aie.objectfifo<memref<8xi32>>
aie.device(npu1_1col) {
  %mem = aie.tile(0, 1)
  %x = aie.logical_tile<CoreTile>(?, ?)
  %y = aie.logical_tile<CoreTile>(?, ?)
  %sink = aie.logical_tile<CoreTile>(?, ?)
  aie.objectfifo @a(%mem, {%sink}, 2 : i32) : !fifo
  aie.objectfifo @b(%mem, {%sink}, 2 : i32) : !fifo
  aie.objectfifo @x(%x, {%sink}, 2 : i32) : !fifo
  aie.objectfifo @y(%y, {%sink}, 2 : i32) : !fifo
}
