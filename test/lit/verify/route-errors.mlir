// RUN: tileproof opt --split-input-file --verify-diagnostics --strict %s

aie.device(npu1) {
  %shim = aie.tile(0, 0)
  %mem = aie.tile(0, 1)
  // expected-note@below {{the tile is defined here}}
  %tile = aie.tile(0, 2)
  // expected-error@below {{core tile (0, 2) has 2 channels in each direction, and no channel 2}}
  aie.flow(%tile, DMA : 2, %mem, DMA : 0)
  // expected-error@below {{mem tile (0, 1) has no output Core : 0}}
  aie.flow(%tile, DMA : 0, %mem, Core : 0)
  // expected-error@below {{a packet flow needs an aie.packet_source}}
  aie.packet_flow(1) { aie.packet_dest<%tile, DMA : 0> }
  // expected-error@below {{a packet's id is 0 to 31, and not 32}}
  aie.packet_flow(32) {
    // expected-error@below {{core tile (0, 2) has no input Core : 1}}
    aie.packet_source<%tile, Core : 1>
    // expected-error@below {{mem tile (0, 1) has 6 channels in each direction, and no channel 6}}
    aie.packet_dest<%mem, DMA : 6>
  }
  // expected-note@below {{the other is here}}
  aie.switchbox(%tile) {
    // expected-error@below {{output West : 0 of core tile (0, 2) faces the edge of the array}}
    aie.connect<DMA : 0, West : 0>
    // expected-error@below {{the switch of core tile (0, 2) cannot join input Core : 0 to output Core : 0}}
    aie.connect<Core : 0, Core : 0>
    // expected-note@below {{the other driver is here}}
    // expected-note@below {{it is used here too}}
    aie.connect<South : 0, North : 0>
    // expected-error@below {{output North : 0 is driven twice}}
    aie.connect<South : 1, North : 0>
    // expected-error@below {{a switch has arbiters 0 to 5, each with select values 0 to 3}}
    %none = aie.amsel<6> (0)
    %a = aie.amsel<0> (0)
    %b = aie.amsel<1> (0)
    // expected-error@below {{an output listens to one arbiter, and is given 2}}
    aie.masterset(North : 1, %a, %b)
    // expected-error@below {{input South : 0 can have one set of packet rules, or circuits, and not more}}
    aie.packet_rules(South : 0) { aie.rule(31, 1, %a) }
    // expected-error@below {{an input has 4 slots for rules, and this needs 5}}
    aie.packet_rules(South : 2) {
      aie.rule(31, 1, %a)
      aie.rule(31, 2, %a)
      aie.rule(31, 3, %a)
      aie.rule(31, 4, %a)
      // expected-error@below {{aie.rule needs a value that comes from aie.amsel}}
      aie.rule(31, 5, %tile)
    }
  }
  // expected-error@below {{core tile (0, 2) can have only one aie.switchbox}}
  aie.switchbox(%tile) {}
  aie.switchbox(%mem) {
    // expected-error@below {{the switch of mem tile (0, 1) cannot join input South : 0 to output North : 1}}
    aie.connect<South : 0, North : 1>
  }
  // expected-error@below {{aie.shim_mux needs a shim tile, and is given mem tile (0, 1)}}
  aie.shim_mux(%mem) {}
  aie.shim_switchbox(1) {
    // expected-error@below {{aie.event cannot be inside aie.shim_switchbox}}
    aie.event(0)
  }
  // expected-error@below {{an endpoint is a DMA, PLIO or Core port}}
  aie.route_endpoint @side(%tile) North
  // expected-error@below {{@missing is not defined; it should be an endpoint}}
  aie.route from @missing to [@side]
  aiex.multicast(%tile, DMA : 0) {
    // expected-error@below {{aie.event cannot be inside aiex.multicast}}
    aie.event(0)
  }
  aiex.broadcast_packet(%tile, DMA : 0) {
    // expected-error@below {{aie.event cannot be inside aiex.broadcast_packet}}
    aie.event(0)
  }
}
