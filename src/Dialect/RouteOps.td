// Streams: flows between ports, and the switches that carry them.

include "Dialect/Attributes.td"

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
}
