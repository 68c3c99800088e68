// RUN: tileproof opt --split-input-file --verify-diagnostics --strict %s

aie.device(npu1) {
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  // expected-error@below {{a trace unit records 8 events, and @core has 9}}
  aie.trace @core(%tile) {
    // expected-error@below {{aie.trace.packet: attribute 'id' must be an i32 from 1 to 31}}
    aie.trace.packet id = 32 type = core
    // expected-error@below {{a core of npu1 has no event LOCK_STAL; the nearest name is LOCK_STALL}}
    aie.trace.event<"LOCK_STAL">
    // expected-error@below {{a core of npu1 has no event DMA_S2MM_0_START_TASK; the tile's memory module does, which 'aie.trace.packet type = mem' selects}}
    aie.trace.event<"DMA_S2MM_0_START_TASK">
    // expected-error@below {{core tile (0, 2) of npu1 has the CoreEventAIE2 events, and not those of CoreEventAIE2P}}
    aie.trace.event<CoreEventAIE2P::LOCK_STALL>
    // expected-error@below {{CoreEventAIE2 has no event LOCK_STAL; the nearest name is LOCK_STALL}}
    aie.trace.event<CoreEventAIE2::LOCK_STAL>
    // expected-error@below {{there is no table of events called CoreEvents; that of this unit is CoreEventAIE2}}
    aie.trace.event<CoreEvents::LOCK_STALL>
    // expected-error@below {{an event needs a name}}
    aie.trace.event<"">
    aie.trace.event<"TRUE">
    aie.trace.event<"TRUE">
    // expected-note@below {{this is the first that does not fit}}
    aie.trace.event<"TRUE">
    // expected-error@below {{aie.trace.port: attribute 'slot' must be an i32 from 0 to 7}}
    aie.trace.port<8> port = DMA channel = 0 direction = S2MM
    // expected-error@below {{the switch of core tile (0, 2) has no output DMA : 2}}
    aie.trace.port<0> port = DMA channel = 2 direction = S2MM
    // expected-note@below {{it is first set here}}
    aie.trace.port<1> port = DMA channel = 0 direction = S2MM
    // expected-error@below {{port slot 1 is set twice}}
    aie.trace.port<1> port = DMA channel = 1 direction = MM2S
    // expected-error@below {{combo slot 0 takes plain events; only slot 2 takes other combos}}
    aie.trace.combo_event<0> <"COMBO_EVENT_1"> AND <"TRUE">
    // expected-error@below {{combo slot 2 takes COMBO_EVENT_0 and then COMBO_EVENT_1, and not COMBO_EVENT_1 and COMBO_EVENT_0}}
    aie.trace.combo_event<2> <"COMBO_EVENT_1"> OR <"COMBO_EVENT_0">
    // expected-error@below {{an edge detector takes a plain event, and not COMBO_EVENT_0}}
    aie.trace.edge_event<0> event = <"COMBO_EVENT_0"> trigger = BOTH
    // expected-error@below {{there is no broadcast line 16}}
    aie.trace.start broadcast = 16
    // expected-error@below {{aie.trace.stop needs a broadcast or an event, and not both}}
    aie.trace.stop broadcast = 14 event = <"TRUE">
  }
  // expected-error@below {{@endless needs an aie.trace.stop}}
  aie.trace @endless(%mem) {
    // expected-error@below {{a mem tile of npu1 has no event INSTR_EVENT_0; the nearest name is USER_EVENT_0}}
    aie.trace.start event = <"INSTR_EVENT_0">
  }
  // expected-note@below {{the value comes from here}}
  %number = arith.constant 0 : index
  // expected-error@below {{aie.trace.config needs a tile that comes from aie.tile or aie.logical_tile}}
  aie.trace.config @nowhere(%number) {}
  // expected-error@below {{aie.trace.mode expects parent op 'aie.trace'}}
  aie.trace.mode "Event-Time"
  // expected-error@below {{aie.trace.reg expects parent op 'aie.trace.config'}}
  aie.trace.reg register = "Trace_Control0" value = 0
  aie.runtime_sequence() {
    // expected-error@below {{buffer_size must be more than 0 bytes, and is 0}}
    aie.trace.host_config {buffer_size = 0 : i32}
    // expected-error@below {{@cor is not defined; it should be an aie.trace; the nearest name is @core}}
    aie.trace.start_config @cor
  }
}

// -----

aie.device(npu2) {
  %tile = aie.tile(0, 2)
  // expected-note@below {{the other trace is here}}
  // expected-note@below {{a trace is defined here}}
  aie.trace @a(%tile) {
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  // expected-error@below {{@b sets a trace unit that another trace sets differently}}
  aie.trace @b(%tile) {
    aie.trace.start broadcast = 13
    aie.trace.stop broadcast = 14
  }
  // expected-error@below {{the sequence needs an aie.trace.host_config, which says where the traces go}}
  aie.runtime_sequence() {}
}

// -----

aie.device(npu2) {
  aie.runtime_sequence @far() {
    // expected-error@below {{traces cannot leave by column 8, as npu2 has 8 columns}}
    aie.trace.host_config {buffer_size = 64 : i32, egress_shim_col = 8 : i32}
  }
  aie.runtime_sequence @bare() {
    // expected-error@below {{reuse_output_buffer puts the traces in the sequence's last argument, and it has none}}
    aie.trace.host_config {buffer_size = 64 : i32, reuse_output_buffer = true}
  }
}
