// RUN: %expect %s --stop-after=fit

aie.device(npu1_1col) {
  %mem = aie.tile(0, 1)
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  %c = aie.tile(0, 4)
  // expected-note@below {{this circuit from DMA 0 of tile (0, 2) needs one}}
  aie.flow(%a, DMA : 0, %mem, DMA : 0)
  aie.flow(%a, DMA : 1, %mem, DMA : 1)
  aie.flow(%b, DMA : 0, %mem, DMA : 2)
  aie.flow(%b, DMA : 1, %mem, DMA : 3)
  // expected-error@below {{5 streams must enter tiles (0, 0) to (0, 1), but the only links are the 4 South ports of tile (0, 2)}}
  aie.flow(%c, DMA : 0, %mem, DMA : 4)
}

// -----

// With a second column, the fifth goes round through the shims.
aie.device(npu1_2col) {
  %mem = aie.tile(0, 1)
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  %c = aie.tile(0, 4)
  aie.flow(%a, DMA : 0, %mem, DMA : 0)
  aie.flow(%a, DMA : 1, %mem, DMA : 1)
  aie.flow(%b, DMA : 0, %mem, DMA : 2)
  aie.flow(%b, DMA : 1, %mem, DMA : 3)
  aie.flow(%c, DMA : 0, %mem, DMA : 4)
}

// -----

// The receivers of a broadcast share a link, and so do all packets.
aie.device(npu1_1col) {
  %mem = aie.tile(0, 1)
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  %c = aie.tile(0, 4)
  aie.flow(%a, DMA : 0, %mem, DMA : 0)
  aie.flow(%a, DMA : 1, %mem, DMA : 1)
  aie.flow(%b, DMA : 0, %mem, DMA : 2)
  aie.flow(%b, DMA : 0, %mem, DMA : 3)
  aie.packet_flow(1) {
    aie.packet_source<%c, DMA : 0>
    aie.packet_dest<%mem, DMA : 4>
  }
  aie.packet_flow(2) {
    aie.packet_source<%c, DMA : 1>
    aie.packet_dest<%mem, DMA : 5>
  }
}

// -----

aie.device(npu1_1col) {
  %mem = aie.tile(0, 1)
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  %c = aie.tile(0, 4)
  aie.flow(%a, DMA : 0, %mem, DMA : 0)
  aie.flow(%a, DMA : 1, %mem, DMA : 1)
  aie.flow(%b, DMA : 0, %mem, DMA : 2)
  aie.flow(%b, DMA : 1, %mem, DMA : 3)
  // expected-error@below {{5 streams must enter}}
  aie.packet_flow(1) {
    aie.packet_source<%c, DMA : 0>
    aie.packet_dest<%mem, DMA : 4>
  }
}

// -----

aie.device(npu2) {
  %mem = aie.tile(0, 1)
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  %c = aie.tile(0, 4)
  // expected-note@below {{this is the circuit}}
  aie.flow(%a, DMA : 0, %mem, DMA : 0)
  // expected-error@below {{these packets end at DMA 0 of tile (0, 1), but a port that has a circuit takes no packets}}
  aie.packet_flow(1) {
    aie.packet_source<%c, DMA : 0>
    aie.packet_dest<%mem, DMA : 0>
  }
}

// -----

// Wherever these cores go, they are north of the mem tile.
!fifo = !aie.objectfifo<memref<8xi32>>
aie.device(npu2_1col) {
  %mem = aie.logical_tile<MemTile>(?, ?)
  %a = aie.logical_tile<CoreTile>(?, ?)
  %b = aie.logical_tile<CoreTile>(?, ?)
  %c = aie.logical_tile<CoreTile>(?, ?)
  aie.objectfifo @a0(%a, {%mem}, 2 : i32) : !fifo
  aie.objectfifo @a1(%a, {%mem}, 2 : i32) : !fifo
  aie.objectfifo @b0(%b, {%mem}, 2 : i32) : !fifo
  aie.objectfifo @b1(%b, {%mem}, 2 : i32) : !fifo
  // expected-error@below {{5 streams must enter}}
  aie.objectfifo @c0(%c, {%mem}, 2 : i32) : !fifo
}

// -----

// options: --packet-sw-objFifos
!fifo = !aie.objectfifo<memref<8xi32>>
aie.device(npu2_1col) {
  %mem = aie.tile(0, 1)
  %a = aie.tile(0, 2)
  %b = aie.tile(0, 3)
  %c = aie.tile(0, 4)
  aie.objectfifo @a0(%a, {%mem}, 2 : i32) : !fifo
  aie.objectfifo @a1(%a, {%mem}, 2 : i32) : !fifo
  aie.objectfifo @b0(%b, {%mem}, 2 : i32) : !fifo
  aie.objectfifo @b1(%b, {%mem}, 2 : i32) : !fifo
  aie.objectfifo @c0(%c, {%mem}, 2 : i32) : !fifo
}

// -----

// options: --generate-ctrl-pkt-overlay
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  // expected-error@below {{this circuit takes MM2S 0 of tile (0, 0), which --generate-ctrl-pkt-overlay needs}}
  aie.flow(%shim, DMA : 0, %tile, DMA : 0)
}

// -----

// Ends in the programmable logic are numbered as channels are.
!fifo = !aie.objectfifo<memref<8xi32>>
aie.device(xcve2802) {
  %shim = aie.tile(4, 0)
  %tile = aie.tile(4, 3)
  aie.objectfifo @first(%tile, {%shim}, 2 : i32) {plio = true} : !fifo
  aie.objectfifo @second(%tile, {%shim}, 2 : i32) {plio = true} : !fifo
}
