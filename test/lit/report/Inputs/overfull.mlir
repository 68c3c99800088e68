// Core (0, 2) needs 75 KiB. Its neighbour, with which it shares @sums, has room.
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %first = aie.tile(0, 2)
  %second = aie.tile(0, 3)
  %weights = aie.buffer(%first) {sym_name = "weights"} : memref<2048xi32>
  aie.objectfifo @rows(%shim, {%first}, 2 : i32) : !aie.objectfifo<memref<8192xi32>>
  aie.objectfifo @sums(%first, {%second}, 2 : i32) : !aie.objectfifo<memref<256xi32>>
  aie.objectfifo @out(%second, {%shim}, 2 : i32) : !aie.objectfifo<memref<256xi32>>
  aie.core(%first) {
    %row = aie.objectfifo.acquire @rows(Consume, 1) : memref<8192xi32>
    %sum = aie.objectfifo.acquire @sums(Produce, 1) : memref<256xi32>
    aie.objectfifo.release @rows(Consume, 1)
    aie.objectfifo.release @sums(Produce, 1)
    aie.end
  }
  aie.core(%second) {
    %sum = aie.objectfifo.acquire @sums(Consume, 1) : memref<256xi32>
    %out = aie.objectfifo.acquire @out(Produce, 1) : memref<256xi32>
    aie.objectfifo.release @sums(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    aie.end
  }
}
