// Every kind of structured op, in a row and nested, is lowered to blocks.

// RUN: %computes 8 'a * 2 + [1, 2, 3, 3, 3, 3, 3, 3] + 10 * (a > 0) + 300' %s

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @in(%shim, {%tile}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  aie.objectfifo @out(%tile, {%shim}, 1 : i32) : !aie.objectfifo<memref<8xi32>>
  func.func @add(%to: memref<8xi32>, %i: index, %amount: i32) {
    %old = memref.load %to[%i] : memref<8xi32>
    %new = arith.addi %old, %amount : i32
    memref.store %new, %to[%i] : memref<8xi32>
    return
  }
  aie.core(%tile) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c8 = arith.constant 8 : index
    %zero = arith.constant 0 : i32
    %ten = arith.constant 10 : i32
    %hundred = arith.constant 100 : i32
    %forever = arith.constant 4294967295 : index
    scf.for %turn = %c0 to %forever step %c1 {
      %in = aie.objectfifo.acquire @in(Consume, 1) : memref<8xi32>
      %out = aie.objectfifo.acquire @out(Produce, 1) : memref<8xi32>
      affine.parallel (%i) = (0) to (8) {
        %x = affine.load %in[%i] : memref<8xi32>
        %twice = arith.addi %x, %x : i32
        affine.store %twice, %out[%i] : memref<8xi32>
      }
      scf.forall (%i) in (8) {
        %amount = scf.index_switch %i -> i32
        case 0 {
          %one = arith.constant 1 : i32
          scf.yield %one : i32
        }
        case 1 {
          %two = arith.constant 2 : i32
          scf.yield %two : i32
        }
        default {
          %three = arith.constant 3 : i32
          scf.yield %three : i32
        }
        func.call @add(%out, %i, %amount) : (memref<8xi32>, index, i32) -> ()
      }
      scf.parallel (%i) = (%c0) to (%c8) step (%c1) {
        %x = memref.load %in[%i] : memref<8xi32>
        %positive = arith.cmpi sgt, %x, %zero : i32
        scf.if %positive {
          func.call @add(%out, %i, %ten) : (memref<8xi32>, index, i32) -> ()
        }
      }
      %rounds = scf.while (%n = %c0) : (index) -> index {
        %more = arith.cmpi ult, %n, %c3 : index
        scf.condition(%more) %n : index
      } do {
      ^body(%n: index):
        affine.for %i = 0 to 8 {
          func.call @add(%out, %i, %hundred) : (memref<8xi32>, index, i32) -> ()
        }
        %next = arith.addi %n, %c1 : index
        scf.yield %next : index
      }
      aie.objectfifo.release @in(Consume, 1)
      aie.objectfifo.release @out(Produce, 1)
    }
    aie.end
  }
  aie.runtime_sequence(%a: memref<8xi32>, %b: memref<8xi32>) {
    aiex.npu.dma_memcpy_nd(%a[0, 0, 0, 0][1, 1, 1, 8][0, 0, 0, 1]) {id = 0 : i64, metadata = @in} : memref<8xi32>
    aiex.npu.dma_memcpy_nd(%b[0, 0, 0, 0][1, 1, 1, 8][0, 0, 0, 1]) {id = 1 : i64, metadata = @out} : memref<8xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}
