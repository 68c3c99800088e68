// RUN: tileproof opt --split-input-file --verify-diagnostics --strict %s

!object = memref<16xi32>
!fifo = !aie.objectfifo<!object>
aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  // expected-error@below {{the list of depths needs 2 whole numbers: the producer's, then each consumer's}}
  aie.objectfifo @depths(%a, {%b}, [1, 2, 3]) : !fifo
  // expected-error@below {{objects of memref<16xi32> do not divide into objects of memref<5xi32>}}
  aie.objectfifo @uneven(%a, {%b}, 2 : i32) : !fifo -> !aie.objectfifo<memref<5xi32>>
  // expected-error@below {{the end of a fifo on a shim tile cannot have a repeat_count}}
  aie.objectfifo @again(%shim, {%a}, 2 : i32) {repeat_count = 2 : i32} : !fifo
  // expected-error@below {{mem tile (0, 1) has no core, and so no Core port}}
  aie.objectfifo @port(%mem, {%a}, 2 : i32) {prod_port = #aie.end_port<Core : 0>} : !fifo
  // expected-error@below {{the producer has 2 objects, and there is 1 initial value}}
  aie.objectfifo @filled(%a, {%b}, 2 : i32) : !fifo = [dense<0> : !object]
  // expected-note@below {{the other is defined here}}
  aie.objectfifo @pinned(%a, {%mem}, 2 : i32) {prod_dma_channel = 1 : i32} : !fifo
  // expected-error@below {{two fifos ask for MM2S channel 1 of core tile (0, 2)}}
  aie.objectfifo @clash(%a, {%mem}, 2 : i32) {prod_dma_channel = 1 : i32} : !fifo

  aie.objectfifo @in(%shim, {%mem}, 2 : i32) : !fifo
  // expected-note@below {{it is defined here}}
  aie.objectfifo @left(%mem, {%a}, 2 : i32) : !fifo
  aie.objectfifo @right(%mem, {%b}, 2 : i32) : !fifo
  // expected-note@below {{it is defined here}}
  aie.objectfifo @both(%mem, {%a, %b}, 2 : i32) : !fifo
  // expected-error@below {{@inn is not defined; it should be an aie.objectfifo; the nearest name is @in}}
  aie.objectfifo.link [@inn] -> [@left] ([] [])
  // expected-error@below {{linked fifos meet on one tile, but @right starts on mem tile (0, 1) and @left does not end there}}
  aie.objectfifo.link [@left] -> [@right] ([] [])
  // expected-error@below {{this link needs 0 offsets in its first list and 2 in its second, and has 0 and 1}}
  aie.objectfifo.link [@in] -> [@left, @right] ([] [0])
  // expected-error@below {{aie.objectfifo.allocate needs a fifo in shared memory, but @both has several consumers}}
  aie.objectfifo.allocate @both(%a)
  %host = aie.external_buffer : !object
  // expected-error@below {{aie.objectfifo.register_external_buffers needs a shim tile, and is given mem tile (0, 1)}}
  aie.objectfifo.register_external_buffers @in(%mem, {%host}) : (!object)
  %pattern = arith.constant dense<1> : tensor<1xi32>
  // expected-error@below {{@absent is not defined; it should be an aie.objectfifo}}
  aie.objectfifo.register_process @absent(Produce, %pattern : tensor<1xi32>, %pattern : tensor<1xi32>, @step, %a)
  // expected-error@below {{each list needs one entry for each channel or lock}}
  aie.objectfifo_rearm_binding @rearm channels(%a : index) locks() {channel_dirs = array<i32: 0, 1>, channel_indices = array<i32: 0>, lock_inits = array<i32>}
  // expected-error@below {{aie.objectfifo.release must be inside an aie.core}}
  aie.objectfifo.release @left(Consume, 1)
}

// -----

!object = memref<16xi32>
aie.device(npu2) {
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  // expected-note@below {{it is this aie.objectfifo}}
  // expected-note@below {{the fifo is defined here}}
  aie.objectfifo @pass(%a, {%b}, 2 : i32) : !aie.objectfifo<!object>
  // expected-error@below {{a pool of depth 2 lists that many buffers or locks, and not 1}}
  aie.objectfifo.pool @pool(%a) {depth = 2 : i32, buffers = [@only]} : !object {
    // expected-error@below {{the segment ends at element 17, and the pool's objects have 16}}
    aie.objectfifo.segment @long {offset = 8 : i32, size = 9 : i32}
  }
  // expected-error@below {{@pass is not an aie.objectfifo.pool}}
  aie.objectfifo.core_endpoint @reader(%a) drains @pass
  // expected-error@below {{@poool is not defined; it should be an aie.objectfifo.pool; the nearest name is @pool}}
  aie.objectfifo.dma_endpoint @filler(%a) fills @poool
  // expected-note@below {{it runs on core tile (0, 2)}}
  aie.core(%a) {
    // expected-error@below {{this core is not a consumer of @pass}}
    %x = aie.objectfifo.acquire @pass(Consume, 1) : !object
    // This has the same cause.
    aie.objectfifo.release @pass(Consume, 1)
    // expected-error@below {{an acquire of 2 objects needs a result for each, and has 1}}
    %y = aie.objectfifo.acquire @pass(Produce, 2) : !object
    // expected-error@below {{the objects of @pass are memref<16xi32>, and not memref<8xi32>}}
    %z = aie.objectfifo.acquire @pass(Produce, 1) : memref<8xi32>
    // expected-error@below {{@pass is not a core endpoint, as it has neither Produce nor Consume}}
    aie.objectfifo.release @pass(1)
    aie.end
  }
}

// -----

// Lengths are divided by the size of an element.
aie.device(npu2) {
  %mem = aie.tile(0, 1)
  // expected-error@below {{the elements of memref<64xi0> have no known size}}
  aie.objectfifo.pool @empty(%mem) {depth = 2 : i32} : memref<64xi0> {
    aie.objectfifo.segment @all {offset = 0 : i32, size = 16 : i32}
  }
  // expected-error@below {{the elements of memref<64xmemref<4xi32>> have no known size}}
  %outside = aie.external_buffer : memref<64xmemref<4xi32>>
}
