// Streams: flows between ports, and the switches that carry them.

include "Dialect/IR/Attributes.td"

def FlowOp : AieOp<"flow"> {
  let summary = "A circuit-switched stream from one port to another";
  let description = [{
    Flows with one source broadcast. A trailing
    `via (%tile : South : 0 -> North : 1, ...)` pins switch ports on the way.
  }];
  let arguments = (ins Index:$source, WireBundle:$source_bundle,
      Natural:$source_channel, Index:$dest, WireBundle:$dest_bundle,
      Natural:$dest_channel, Variadic<Index>:$via_tiles,
      OptionalAttr<DenseI32ArrayAttr>:$via_ports);
  let assemblyFormat = [{
    `(` $source `,` custom<Port>($source_bundle, $source_channel) `,`
    $dest `,` custom<Port>($dest_bundle, $dest_channel) `)` ``
    custom<Via>($via_tiles, $via_ports) attr-dict
  }];
  let hasVerifier = 1;
}

def PacketFlowOp : AieOp<"packet_flow", [EndsImplicitly]> {
  let summary = "A route for the packets with one id";
  let description = [{
    The body lists at least one source and one destination. With `mask`, the
    flow takes every id that equals its own in the masked bits.
  }];
  let arguments = (ins Int8:$ID, OptionalAttr<Int8>:$mask,
      OptionalAttr<BoolAttr>:$keep_pkt_header,
      OptionalAttr<BoolAttr>:$priority_route, Variadic<Index>:$via_tiles,
      OptionalAttr<DenseI32ArrayAttr>:$via_ports);
  let regions = (region SizedRegion<1>:$ports);
  let assemblyFormat = [{
    `(` $ID (`,` `mask` `=` $mask^)? `)` $ports ``
    custom<Via>($via_tiles, $via_ports) attr-dict
  }];
  let hasVerifier = 1;
}

class PacketEndOp<string mnemonic>
    : AieOp<mnemonic, [HasParent<"PacketFlowOp">]> {
  let arguments = (ins Index:$tile, WireBundle:$bundle, Natural:$channel);
  let assemblyFormat = [{
    `<` $tile `,` custom<Port>($bundle, $channel) `>` attr-dict
  }];
}
def PacketSourceOp : PacketEndOp<"packet_source"> {
  let summary = "A port that sends a packet flow's packets";
}
def PacketDestOp : PacketEndOp<"packet_dest"> {
  let summary = "A port that receives a packet flow's packets";
}

class InterconnectOp<string mnemonic> : AieOp<mnemonic, [EndsImplicitly]> {
  let arguments = (ins Index:$tile);
  let results = (outs Index:$result);
  let regions = (region SizedRegion<1>:$connections);
  let assemblyFormat = "`(` $tile `)` $connections attr-dict";
}
def SwitchboxOp : InterconnectOp<"switchbox"> {
  let summary = "The settings of a tile's stream switch";
  let description = [{
    Each output has one driver: an `aie.connect` or an `aie.masterset`. An input
    is either circuit-switched or has `aie.packet_rules`.
  }];
}
def ShimMuxOp : InterconnectOp<"shim_mux"> {
  let summary = "What the South ports of a shim tile's switch lead to";
}

def ShimSwitchboxOp : AieOp<"shim_switchbox", [EndsImplicitly]> {
  let summary = "The switch of a shim tile, named by its column";
  let description = "mlir-aie removed this op in July 2026.";
  let arguments = (ins Int32:$col);
  let results = (outs Index:$result);
  let regions = (region SizedRegion<1>:$connections);
  let assemblyFormat = "`(` $col `)` $connections attr-dict";
}

def ConnectOp : AieOp<"connect",
    [ParentOneOf<["SwitchboxOp", "ShimMuxOp", "ShimSwitchboxOp"]>]> {
  let summary = "Joins an input of a switch to an output";
  let arguments = (ins WireBundle:$source_bundle, Natural:$source_channel,
                       WireBundle:$dest_bundle, Natural:$dest_channel);
  let assemblyFormat = [{
    `<` custom<Port>($source_bundle, $source_channel) `,`
    custom<Port>($dest_bundle, $dest_channel) `>` attr-dict
  }];
}

def AmselOp : AieOp<"amsel", [HasParent<"SwitchboxOp">]> {
  let summary = "An arbiter of a switch, and one of its select values";
  let arguments = (ins Int8:$arbiterID, Int8:$msel);
  let results = (outs Index:$result);
  let assemblyFormat = "`<` $arbiterID `>` `(` $msel `)` attr-dict";
}

def MasterSetOp : AieOp<"masterset", [HasParent<"SwitchboxOp">]> {
  let summary = "Gives an output the packets of select values of one arbiter";
  let arguments = (ins WireBundle:$dest_bundle, Natural:$dest_channel,
      Variadic<Index>:$amsels, OptionalAttr<BoolAttr>:$keep_pkt_header);
  let results = (outs Index:$result);
  let assemblyFormat = [{
    `(` custom<Port>($dest_bundle, $dest_channel) `,` $amsels `)` attr-dict
  }];
}

def PacketRulesOp : AieOp<"packet_rules", [EndsImplicitly]> {
  let summary = "Makes an input of a switch route packets by their ids";
  let arguments = (ins WireBundle:$source_bundle, Natural:$source_channel);
  let regions = (region SizedRegion<1>:$rules);
  let assemblyFormat = [{
    `(` custom<Port>($source_bundle, $source_channel) `)` $rules attr-dict
  }];
}

def PacketRuleOp : AieOp<"rule", [HasParent<"PacketRulesOp">]> {
  let summary = "Sends the ids that equal `value` under `mask` to an arbiter";
  let arguments = (ins Int8:$mask, Int8:$value, Index:$amsel);
  let assemblyFormat = "`(` $mask `,` $value `,` $amsel `)` attr-dict";
}

def WireOp : AieOp<"wire"> {
  let summary = "Records that two bundles of ports are wired together";
  let description = "The wiring is fixed, so this op changes nothing.";
  let arguments = (ins Index:$source, WireBundle:$source_bundle, Index:$dest,
                       WireBundle:$dest_bundle);
  let assemblyFormat = [{
    `(` $source `:` custom<Bundle>($source_bundle) `,` $dest `:`
    custom<Bundle>($dest_bundle) `)` attr-dict
  }];
}

def PlioOp : AieOp<"plio"> {
  let summary = "The interface to programmable logic below a column";
  let arguments = (ins Int32:$col);
  let results = (outs Index:$result);
  let assemblyFormat = "`(` $col `)` attr-dict";
}

def RouteEndpointOp : AieOp<"route_endpoint", [InDevice, Symbol]> {
  let summary = "Names a port whose channel the compiler may choose";
  let arguments = (ins SymbolNameAttr:$sym_name, Index:$tile,
      WireBundle:$bundle, OptionalAttr<Int32>:$channelIndex,
      OptionalAttr<PacketInfoAttr>:$packet, OptionalAttr<StrAttr>:$fifoName);
  let assemblyFormat = [{
    $sym_name `(` $tile `)` custom<Bundle>($bundle) attr-dict
  }];
}

def RouteOp : AieOp<"route", [InDevice]> {
  let summary = "A stream between endpoints: `aie.route from @a to [@b, @c]`";
  let description = [{
    The ends are `aie.route_endpoint` or `aie.objectfifo.dma_endpoint` ops.
    Several sources, in brackets, merge.
  }];
  let arguments = (ins FlatSymbolRefArrayAttr:$sources,
      FlatSymbolRefArrayAttr:$destinations,
      OptionalAttr<PacketInfoAttr>:$packet);
  let assemblyFormat = [{
    `from` custom<Symbols>($sources) `to` custom<Symbols>($destinations)
    attr-dict
  }];
}
