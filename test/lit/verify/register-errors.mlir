// RUN: tileproof opt --split-input-file --verify-diagnostics --strict %s

// expected-note@below {{it is this aiex.scratchpad_parameter}}
aiex.scratchpad_parameter @gain : f32
aie.device(npu2) @full {
  %tile = aie.tile(0, 2)
}
aie.device(npu2) {
  %tile = aie.tile(0, 2)
  %zero = arith.constant 0 : i32
  %large = arith.constant 300 : i32
  // expected-note@below {{it is this memref.global}}
  memref.global "private" constant @words : memref<1xi32> = dense<0>
  aie.core(%tile) {
    // expected-error@below {{a parameter loses its top two bits, so it cannot be f32}}
    %gain = aiex.read_scratchpad_parameter @gain : f32
    // expected-error@below {{@offset is not defined; it should be a scratchpad parameter of the module}}
    %none = aiex.read_scratchpad_parameter @offset : i32
    // expected-error@below {{aiex.npu.sync is an instruction for the host, and not for a core}}
    aiex.npu.sync(%zero, %zero, %zero, %zero, %zero, %zero) : i32, i32, i32, i32, i32, i32
    // expected-error@below {{aiex.npu.preempt is an instruction for the host, and not for a core}}
    aiex.npu.preempt {level = 1 : ui8}
    aie.end
  }
  aie.runtime_sequence() {
    // expected-error@below {{npu2 has no tile (8, 0): it has 8 columns and 6 rows}}
    aiex.npu.write32(%zero, %zero) {column = 8 : i32, row = 0 : i32} : i32, i32
    // expected-error@below {{@absent is not defined; it should be an aie.buffer}}
    aiex.npu.maskwrite32(%zero, %zero, %zero) {buffer = @absent} : i32, i32, i32
    // expected-error@below {{npu2 has no tile (0, 6): it has 8 columns and 6 rows}}
    aiex.npu.maskpoll(%zero, %zero, %zero) {column = 0 : i32, row = 6 : i32} : i32, i32, i32
    %words = memref.get_global @words : memref<1xi32>
    // expected-error@below {{@words is not an aie.buffer}}
    aiex.npu.blockwrite(%words) {address = 0 : ui32, buffer = @words} : memref<1xi32>
    // expected-error@below {{@absent is not defined; it should be an aie.buffer}}
    aiex.npu.blockwrite_values(%zero : i32) values %zero {buffer = @absent} : i32
    // expected-error@below {{@absent is not defined; it should be an aie.buffer}}
    aiex.npu.rtp_write(@absent, 0, %zero) : i32
    // expected-error@below {{on a core tile, d0_size is 0 to 255, and not 256}}
    aiex.npu.writebd {column = 0 : i32, row = 2 : i32, bd_id = 0 : i32, buffer_length = 8 : i32, buffer_offset = 0 : i32, enable_packet = 0 : i32, out_of_order_id = 0 : i32, packet_id = 0 : i32, packet_type = 0 : i32, d0_size = 256 : i32, d0_stride = 0 : i32, d1_size = 0 : i32, d1_stride = 0 : i32, d2_stride = 0 : i32, iteration_current = 0 : i32, iteration_size = 0 : i32, iteration_stride = 0 : i32, next_bd = 0 : i32, use_next_bd = 0 : i32, valid_bd = 1 : i32, lock_rel_val = 0 : i32, lock_rel_id = 0 : i32, lock_acq_enable = 0 : i32, lock_acq_val = 0 : i32, lock_acq_id = 0 : i32}
    // expected-error@below {{a patch needs an 'arg_idx' or a buffer}}
    aiex.npu.address_patch(%zero : i32) {addr = 4 : ui32}
    // expected-error@below {{on a shim tile, bd_id is 0 to 15, and not 300}}
    aiex.npu.push_queue(0, 0, MM2S : 0) bd_id %large repeat %zero {issue_token = false} : i32, i32
    // expected-error@below {{a task can repeat 0 to 255 times, and not 300}}
    aiex.npu.push_queue(0, 0, MM2S : 0) bd_id %zero repeat %large {issue_token = false} : i32, i32
    // expected-note@below {{the other is made here}}
    aiex.npu.create_scratchpad {size = 8 : ui32}
    // expected-error@below {{the scratchpad has 2 words, and no word 2}}
    aiex.npu.update_from_scratchpad {state_table_idx = 2 : ui8, address = 0 : ui32}
    // expected-error@below {{a sequence can have only one scratchpad}}
    aiex.npu.create_scratchpad {size = 8 : ui32}
    // expected-error@below {{@absent is not defined; it should be an aie.device}}
    aiex.npu.load_pdi {device_ref = @absent}
    // expected-error@below {{aiex.npu.write_config needs a reset array, so a load_pdi of an empty device must come before it}}
    aiex.npu.write_config @full
    // expected-error@below {{@gain is not an aie.device}}
    aiex.npu.write_teardown @gain
  }
}
