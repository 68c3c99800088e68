// Doubles 16 words from the host's memory, and sends them back, on the first generation.
aie.device(xcvc1902) {
  %shim = aie.tile(2, 0)
  %tile = aie.tile(2, 3)
  %source = aie.external_buffer {sym_name = "source"} : memref<16xi32>
  %result = aie.external_buffer {sym_name = "result"} : memref<16xi32>
  %count = aie.buffer(%tile) {sym_name = "count"} : memref<1xi32> = dense<40>
  %go = aie.lock(%tile, 9) {init = 1 : i32, sym_name = "go"}
  aie.objectfifo @in(%shim, {%tile}, 1 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo @out(%tile, {%shim}, 1 : i32) : !aie.objectfifo<memref<16xi32>>
  aie.objectfifo.register_external_buffers @in(%shim, {%source}) : (memref<16xi32>)
  aie.objectfifo.register_external_buffers @out(%shim, {%result}) : (memref<16xi32>)
  aie.core(%tile) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c16 = arith.constant 16 : index
    %one = arith.constant 1 : i32
    aie.use_lock(%go, Acquire, 1)
    %ins = aie.objectfifo.acquire @in(Consume, 1) : !aie.objectfifosubview<memref<16xi32>>
    %in = aie.objectfifo.subview.access %ins[0] : !aie.objectfifosubview<memref<16xi32>> -> memref<16xi32>
    %outs = aie.objectfifo.acquire @out(Produce, 1) : !aie.objectfifosubview<memref<16xi32>>
    %out = aie.objectfifo.subview.access %outs[0] : !aie.objectfifosubview<memref<16xi32>> -> memref<16xi32>
    scf.for %i = %c0 to %c16 step %c1 {
      %x = memref.load %in[%i] : memref<16xi32>
      %y = arith.addi %x, %x : i32
      memref.store %y, %out[%i] : memref<16xi32>
    }
    %n = memref.load %count[%c0] : memref<1xi32>
    %m = arith.addi %n, %one : i32
    memref.store %m, %count[%c0] : memref<1xi32>
    aie.objectfifo.release @in(Consume, 1)
    aie.objectfifo.release @out(Produce, 1)
    aie.end
  }
}
