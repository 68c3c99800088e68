// RUN: tileproof opt --split-input-file --verify-diagnostics --strict %s

aie.device(npu2) {
  // expected-error@below {{operand #0 is used where it may not have been defined yet}}
  %early = aie.lock(%tile, 0)
  // expected-note@below {{it is defined here}}
  %tile = aie.tile(0, 2)
  %other = aie.tile(0, 3)
  %third = aie.tile(0, 4)
  // expected-note@below {{the first definition is here}}
  %a = aie.buffer(%tile) {sym_name = "data"} : memref<4xi32>
  // expected-error@below {{@data is defined twice}}
  %b = aie.buffer(%tile) {sym_name = "data"} : memref<4xi32>
  aie.core(%tile) {
    // expected-error@below {{func.call 'absent' does not reference a valid function}}
    func.call @absent() : () -> ()
    %true = arith.constant true
    cf.cond_br %true, ^left, ^right
  ^left:
    // expected-note@below {{it is defined here}}
    %only = arith.constant 1 : i32
    cf.br ^right
  ^right:
    // expected-error@below {{operand #0 is used where it may not have been defined yet}}
    aie.debug(%only : i32)
    aie.end
  }
  aie.core(%other) {
    // expected-error@below {{the block ends here without a terminator, such as aie.end, aie.next_bd or return}}
    aie.event(0)
  }
  aie.core(%third) {
    // expected-error@below {{aie.end must be the last operation in the parent block}}
    aie.end
    aie.event(0)
  }
  // An op's own rules are checked in the same run.
  // expected-error@below {{core tile (0, 2) has locks 0 to 15, and no lock 99}}
  %late = aie.lock(%tile, 99)
}

// -----

// Operands, lists and regions that later checks would index blindly.
aie.device(npu2) {
  %tile = aie.tile(0, 2)
  %data = aie.buffer(%tile) : memref<8xi32>
  // expected-error@below {{aie.core requires a single operand}}
  "aie.core"() ({ aie.end }) : () -> index
  // expected-error@below {{aie.mem needs a body without arguments that ends with aie.end}}
  "aie.mem"(%tile) ({}) : (index) -> index
  // expected-error@below {{aie.lock: operand #0 must be index, but got 'memref<8xi32>'}}
  "aie.lock"(%data) : (memref<8xi32>) -> index
  // expected-error@below {{aie.tile: attribute 'col' must be an i32 of 0 or more}}
  "aie.tile"() <{col = "west", row = 2 : i32}> : () -> index
  // expected-error@below {{an objectFIFO needs a consumer}}
  "aie.objectfifo"(%tile) <{sym_name = "alone", elemNumber = 2 : i32, elemType = !aie.objectfifo<memref<8xi32>>, dimensionsToStream = #aie<bd_dim_layout_array[]>, dimensionsFromStreamPerConsumer = #aie<bd_dim_layout_array_array[]>}> : (index) -> ()
  // expected-error@below {{aie.dma_bd needs a stride for each size, and has 1 for 2}}
  "aie.dma_bd"(%data) <{static_sizes = array<i64: 2, 4>, static_strides = array<i64: 1>}> : (memref<8xi32>) -> ()
  // expected-error@below {{aie.flow needs two ports for each tile that it goes via}}
  "aie.flow"(%tile, %tile, %tile) <{source_bundle = 1 : i32, source_channel = 0 : i32, dest_bundle = 1 : i32, dest_channel = 0 : i32}> : (index, index, index) -> ()
  // expected-error@below {{there is no op 'aie.no_such_op'}}
  "aie.no_such_op"() : () -> ()
}
