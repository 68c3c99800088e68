// The attributes of the aie dialect.

#ifndef TILEPROOF_DIALECT_IR_ATTRIBUTES_TD
#define TILEPROOF_DIALECT_IR_ATTRIBUTES_TD

include "Dialect/IR/Base.td"
include "Dialect/IR/Enums.td"

class AieAttr<string name, string spelling> : AttrDef<AieDialect, name> {
  let mnemonic = spelling;
  let assemblyFormat = "`<` struct(params) `>`";
}

def DimensionAttr : AieAttr<"Dimension", "bd_dim_layout"> {
  let summary = "One dimension of an access pattern, in elements";
  let parameters = (ins "uint32_t":$size, "uint32_t":$stride);
  let assemblyFormat = ?;
  let hasCustomAssemblyFormat = 1;
}
def DimensionsAttr : ArrayOfAttr<AieDialect, "Dimensions",
                                 "bd_dim_layout_array", "DimensionAttr"> {
  let summary = "An access pattern, outermost dimension first";
}
def DimensionListsAttr : ArrayOfAttr<AieDialect, "DimensionLists",
    "bd_dim_layout_array_array", "DimensionsAttr"> {
  let summary = "An access pattern for each consumer";
}

def PaddingAttr : AieAttr<"Padding", "bd_pad_layout"> {
  let summary = "Steps of padding before and after one dimension";
  let parameters = (ins "uint16_t":$const_pad_before,
                        "uint16_t":$const_pad_after);
}
def PaddingsAttr : ArrayOfAttr<AieDialect, "Paddings", "bd_pad_layout_array",
                               "PaddingAttr"> {
  let summary = "Padding for each dimension, outermost first";
}

def PaddingListsAttr : ArrayOfAttr<AieDialect, "PaddingLists",
    "bd_pad_layout_array_array", "PaddingsAttr"> {
  let summary = "Padding for each segment of a pool";
}

// Only the newest spelling may leave it out, so it is always printed.
def PacketType : DefaultValuedParameter<"uint16_t", "0"> {
  let comparator = "false";
}
def PacketInfoAttr : AieAttr<"PacketInfo", "packet_info"> {
  let summary = "A packet header; without an id, the compiler picks one";
  let parameters = (ins PacketType:$pkt_type,
                        OptionalParameter<"std::optional<uint16_t>">:$pkt_id);
}

def IterationAttr : AieAttr<"Iteration", "bd_iteration"> {
  let summary = "Run k of a BD starts ((current + k) % size) * stride "
                "elements further on";
  let parameters = (ins "uint32_t":$size, "uint32_t":$stride,
                        "uint32_t":$current);
}

def TransportAttr : AieAttr<"Transport", "transport"> {
  let summary = "The path that an objectFIFO takes";
  let parameters = (ins "TransportMode":$mode,
                        OptionalParameter<"PacketInfoAttr">:$packet);
  let assemblyFormat = "`<` $mode (`,` `packet` `=` qualified($packet)^)? `>`";
}

def EndPortAttr : AieAttr<"EndPort", "end_port"> {
  let summary = "The port at one end of an objectFIFO; its channel may be open";
  let parameters = (ins "WireBundle":$bundle,
                        OptionalParameter<"std::optional<int32_t>">:$channel);
  let assemblyFormat = "`<` $bundle (`:` $channel^)? `>`";
}

def LinkModeAttr : EnumAttr<AieDialect, LinkMode, "link_mode"> {
  let summary = "Whether a link splits each object, or deals out whole ones";
  let assemblyFormat = "`<` $value `>`";
}

def ReleaseStrategyAttr : AieAttr<"ReleaseStrategy", "release_strategy"> {
  let summary = "With `push_queue`, each release of a fifo pushes a task";
  let parameters = (ins StringRefParameter<"a keyword">:$name);
  let assemblyFormat = ?;
  let hasCustomAssemblyFormat = 1;
}

def CorePushAttr : AieAttr<"CorePush", "core_push"> {
  let summary = "The MM2S channel that a core's releases push on, and the "
                "`bd_tag` of each object";
  let parameters = (ins "uint32_t":$channel,
                        ArrayRefParameter<"int32_t">:$bd_tags);
  let assemblyFormat =
      "`<` `channel` `=` $channel `,` `bd_tags` `=` `[` $bd_tags `]` `>`";
}

def TraceEventAttr : AieAttr<"TraceEvent", "trace_event"> {
  let summary = "An event, as `<\"NAME\">` or `<CoreEventAIE2::NAME>`";
  let parameters = (ins StringRefParameter<"the prefix, or empty">:$table,
                        StringRefParameter<"the event">:$name);
  let assemblyFormat = ?;
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{
    /// Without the angle brackets.
    static TraceEventAttr parseBare(::mlir::AsmParser &parser);
    void printBare(::mlir::AsmPrinter &printer) const;
  }];
}

def TraceBufferAttr : AieAttr<"TraceBuffer", "trace_buffer"> {
  let summary = "The bytes of a host argument that receive the trace";
  let parameters = (ins "int64_t":$arg_index, "int64_t":$offset,
      "int64_t":$size, DefaultValuedParameter<"bool", "false">:$dedicated);
}

def TraceSliceAttr : AieAttr<"TraceSlice", "trace_slice"> {
  let summary = "The bytes of a trace buffer that belong to one sequence";
  let parameters = (ins StringRefParameter<>:$device,
      StringRefParameter<>:$sequence, "int64_t":$offset, "int64_t":$size);
}

#endif
