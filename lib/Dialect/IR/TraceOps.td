// The settings of the hardware's trace units.

include "Dialect/IR/Attributes.td"

def TraceOp : AieOp<"trace", [InDevice, Symbol, EndsImplicitly]> {
  let summary = "The settings of one trace unit of a tile";
  let description = [{
    A unit records up to eight events, and needs a start and a stop. A core tile
    has two units: `aie.trace.packet type = mem` picks that of its memory.
  }];
  let arguments = (ins Index:$tile, SymbolNameAttr:$sym_name);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$sym_name `(` $tile `)` $body attr-dict";
  let extraClassDeclaration = [{
    /// The module whose unit this is, on a tile of the given kind.
    EventModule getModule(TileKind kind);
  }];
}

class TraceSettingOp<string mnemonic>
    : AieOp<"trace." # mnemonic, [HasParent<"TraceOp">]>;

def TraceModeOp : TraceSettingOp<"mode"> {
  let summary = "Whether a core's unit records times, addresses or branches";
  let arguments = (ins TraceMode:$mode);
  let assemblyFormat = "$mode attr-dict";
}

def TraceEventOp : TraceSettingOp<"event"> {
  let summary = "Records an event in the unit's next slot";
  let arguments = (ins TraceEventAttr:$event, OptionalAttr<StrAttr>:$label);
  let assemblyFormat = "`` $event (`label` `=` $label^)? attr-dict";
}

def TracePacketOp : TraceSettingOp<"packet"> {
  let summary = "The header of the unit's packets";
  let description = "Without an id the compiler picks a free one.";
  let arguments = (ins OptionalAttr<Between<1, 31>>:$id, TracePacketType:$type);
  let assemblyFormat = "(`id` `=` $id^)? `type` `=` $type attr-dict";
}

def TracePortOp : TraceSettingOp<"port"> {
  let summary = "Chooses the port that the `PORT_*_<slot>` events watch";
  let description = [{
    `S2MM` is an output of the switch, and `MM2S` an input.
  }];
  let arguments = (ins Between<0, 7>:$slot, WireBundle:$port, Int32:$channel,
                       ChannelDir:$direction);
  let assemblyFormat = [{
    `<` $slot `>` `port` `=` custom<Bundle>($port) `channel` `=` $channel
    `direction` `=` $direction attr-dict
  }];
}

class TraceTriggerOp<string mnemonic> : TraceSettingOp<mnemonic> {
  let description = "It names a broadcast line or an event, and not both.";
  let arguments = (ins OptionalAttr<Int32>:$broadcast,
                       OptionalAttr<TraceEventAttr>:$event);
  let assemblyFormat = [{
    (`broadcast` `=` $broadcast^)? (`event` `=` $event^)? attr-dict
  }];
}
def TraceStartOp : TraceTriggerOp<"start"> {
  let summary = "What starts the recording";
}
def TraceStopOp : TraceTriggerOp<"stop"> {
  let summary = "What stops the recording";
}

def TraceComboEventOp : TraceSettingOp<"combo_event"> {
  let summary = "Defines `COMBO_EVENT_<slot>` from two events";
  let description = [{
    Slots 0 and 1 take plain events. Slot 2 takes `COMBO_EVENT_0` and
    `COMBO_EVENT_1`, in that order.
  }];
  let arguments = (ins Between<0, 2>:$slot, TraceEventAttr:$eventA,
                       ComboLogic:$logic, TraceEventAttr:$eventB);
  let assemblyFormat = "`<` $slot `>` $eventA $logic $eventB attr-dict";
}

def TraceEdgeEventOp : TraceSettingOp<"edge_event"> {
  let summary = "Defines `EDGE_DETECTION_EVENT_<slot>` from a plain event";
  let arguments = (ins Between<0, 1>:$slot, TraceEventAttr:$event,
                       EdgeTrigger:$trigger);
  let assemblyFormat = [{
    `<` $slot `>` `event` `=` $event `trigger` `=` $trigger attr-dict
  }];
}

def TraceHostConfigOp
    : AieOp<"trace.host_config", [HasParent<"RuntimeSequenceOp">]> {
  let summary = "Where in the host's memory the traces go";
  let description = [{
    `aie.trace.host_config {buffer_size = 8192 : i32}` adds an argument of that
    many bytes to the sequence. With `reuse_output_buffer` the traces follow the
    data of the last argument instead. Only the older spelling has `arg_idx`,
    the argument that receives them.
  }];
  let arguments = (ins Int32:$buffer_size, Flag<>:$reuse_output_buffer,
      OptionalAttr<TraceRouting>:$routing,
      Int32OrZero:$egress_shim_col,
      OptionalAttr<Int32>:$arg_idx);
  let hasCustomAssemblyFormat = 1;
}

def TraceStartConfigOp : AieOp<"trace.start_config"> {
  let summary = "Writes the registers of an `aie.trace` or `aie.trace.config`";
  let arguments = (ins FlatSymbolRefAttr:$trace_config);
  let assemblyFormat = "$trace_config attr-dict";
}

def TraceConfigOp : AieOp<"trace.config", [InDevice, Symbol, EndsImplicitly]> {
  let summary = "An `aie.trace`, lowered to the registers that it sets";
  let arguments = (ins Index:$tile, SymbolNameAttr:$sym_name,
                       OptionalAttr<TracePacketType>:$packet_type);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = [{
    $sym_name `(` $tile `)` (`packet_type` `=` $packet_type^)? $body attr-dict
  }];
}

def TraceRegOp : AieOp<"trace.reg", [HasParent<"TraceConfigOp">]> {
  let summary = "Sets a field of a register, or the bits of a mask";
  let description = "The value is a number or an event.";
  let arguments = (ins StrAttr:$reg_name, OptionalAttr<StrAttr>:$field,
      AnyAttrOf<[Int32, TraceEventAttr, StrAttr]>:$value,
      OptionalAttr<Int32>:$mask, OptionalAttr<StrAttr>:$comment);
  let assemblyFormat = [{
    `register` `=` $reg_name (`field` `=` $field^)?
    `value` `=` custom<NumberOrEvent>($value) (`mask` `=` $mask^)?
    (`comment` `=` $comment^)? attr-dict
  }];
}
