// Computes 3 * A - B in tiles of 4 by 8, on two cores.
!tile = memref<4x8xi32>
!matrix = memref<16x16xi32>
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %first = aie.tile(0, 2)
  %second = aie.tile(0, 4)
  aie.objectfifo @rows(%shim, {%mem}, 2 : i32) : !aie.objectfifo<memref<4x16xi32>>
  aie.objectfifo @a(%mem dimensionsToStream [<size = 2, stride = 8>, <size = 4, stride = 16>, <size = 8, stride = 1>], {%first}, 2 : i32) : !aie.objectfifo<!tile>
  aie.objectfifo.link [@rows] -> [@a]([] [])
  aie.objectfifo @scaled(%first, {%second}, 2 : i32) : !aie.objectfifo<!tile>
  aie.objectfifo @b(%shim, {%second}, 2 : i32) : !aie.objectfifo<!tile>
  aie.objectfifo @c(%second, {%shim}, 2 : i32) : !aie.objectfifo<!tile>
  func.func private @scale(!tile, !tile, i32)
  func.func private @subtract(!tile, !tile, !tile)

  aie.core(%first) {
    %length = arith.constant 32 : i32
    cf.br ^again
  ^again:
    %a = aie.objectfifo.acquire @a(Consume, 1) : !tile
    %scaled = aie.objectfifo.acquire @scaled(Produce, 1) : !tile
    func.call @scale(%a, %scaled, %length) : (!tile, !tile, i32) -> ()
    aie.objectfifo.release @a(Consume, 1)
    aie.objectfifo.release @scaled(Produce, 1)
    cf.br ^again
  }

  aie.core(%second) {
    cf.br ^again
  ^again:
    %scaled = aie.objectfifo.acquire @scaled(Consume, 1) : !tile
    %b = aie.objectfifo.acquire @b(Consume, 1) : !tile
    %c = aie.objectfifo.acquire @c(Produce, 1) : !tile
    func.call @subtract(%scaled, %b, %c) : (!tile, !tile, !tile) -> ()
    aie.objectfifo.release @scaled(Consume, 1)
    aie.objectfifo.release @b(Consume, 1)
    aie.objectfifo.release @c(Produce, 1)
    cf.br ^again
  }

  aie.runtime_sequence(%A : !matrix, %B : !matrix, %C : !matrix) {
    aiex.npu.dma_memcpy_nd(%A[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 0 : i64, metadata = @rows} : !matrix
    aiex.npu.dma_memcpy_nd(%B[0, 0, 0, 0][4, 2, 4, 8][64, 8, 16, 1]) {id = 1 : i64, metadata = @b} : !matrix
    aiex.npu.dma_memcpy_nd(%C[0, 0, 0, 0][4, 2, 4, 8][64, 8, 16, 1]) {id = 2 : i64, metadata = @c} : !matrix
    aiex.npu.dma_wait {symbol = @c}
  }
}
