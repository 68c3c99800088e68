// RUN: tileproof opt --split-input-file --verify-diagnostics --tileproof-fit %s

aie.device(npu2) {
  %shim = aie.tile(0, 0)
  // expected-error@below {{core tile (0, 2) needs 66560 bytes of memory, but has 65536}}
  %full = aie.tile(0, 2)
  // expected-note@below {{@table takes 16384 bytes}}
  %table = aie.buffer(%full) {sym_name = "table"} : memref<4096xi32>
  // expected-note@below {{@in takes 49152 bytes, as 3 objects}}
  aie.objectfifo @in(%shim, {%full}, 2 : i32) : !aie.objectfifo<memref<4096xi32>>
  // expected-note@below {{the core's stack takes 1024 bytes}}
  aie.core(%full) {
    %a, %b = aie.objectfifo.acquire @in(Consume, 2) : memref<4096xi32>, memref<4096xi32>
    aie.end
  }

  // To the last byte.
  %exact = aie.tile(0, 3)
  %most = aie.buffer(%exact) : memref<64512xi8>
  aie.core(%exact) { aie.end }

  %pinned = aie.tile(0, 4)
  // expected-note@below {{the core's stack takes bytes 0 to 2047}}
  aie.core(%pinned) { aie.end } {stack_size = 2048 : i32}
  // expected-error@below {{@low takes bytes 1024 to 1055 and so overlaps the core's stack}}
  %low = aie.buffer(%pinned) {sym_name = "low", address = 1024 : i32} : memref<8xi32>
  // expected-note@below {{@a takes bytes 4096 to 4351}}
  %a = aie.buffer(%pinned) {sym_name = "a", address = 4096 : i32} : memref<64xi32>
  // expected-error@below {{@b takes bytes 4224 to 4479 and so overlaps @a}}
  %b = aie.buffer(%pinned) {sym_name = "b", address = 4224 : i32} : memref<64xi32>
  // expected-error@below {{@c asks for bank 1, but address 8192 is in bank 0}}
  %c = aie.buffer(%pinned) {sym_name = "c", address = 8192 : i32, mem_bank = 1 : i32} : memref<64xi32>
  // expected-error@below {{@high takes bytes 65504 to 65759, but core tile (0, 4) has only 65536}}
  %high = aie.buffer(%pinned) {sym_name = "high", address = 65504 : i32} : memref<64xi32>

  // The stack is elsewhere, so the first bytes are free.
  %moved = aie.tile(0, 5)
  aie.core(%moved) { aie.end } {stack_address = 32768 : i32}
  %zero = aie.buffer(%moved) {address = 0 : i32} : memref<8xi32>

  %banked = aie.tile(1, 2)
  // expected-note@below {{@inside takes bytes 20000 to 20031}}
  %inside = aie.buffer(%banked) {sym_name = "inside", address = 20000 : i32} : memref<8xi32>
  // expected-error@below {{@whole needs 16384 bytes of bank 1, and they are not free among its 16384}}
  %whole = aie.buffer(%banked) {sym_name = "whole", mem_bank = 1 : i32} : memref<4096xi32>
  %fifth = aie.tile(1, 3)
  // expected-error@below {{@beyond asks for bank 4, but core tile (1, 3) has banks 0 to 3}}
  %beyond = aie.buffer(%fifth) {sym_name = "beyond", mem_bank = 4 : i32} : memref<8xi32>
  // expected-error@below {{core tile (1, 4) needs 20000 bytes of memory, and its 'bank-aware' scheme cannot share them out among 4 banks of 16384}}
  %strict = aie.tile(1, 4) {allocation_scheme = "bank-aware"}
  // expected-note@below {{@large takes 20000 bytes}}
  %large = aie.buffer(%strict) {sym_name = "large"} : memref<5000xi32>
}
