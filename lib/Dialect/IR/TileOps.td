// A device, its tiles and what they hold: cores, buffers and locks.

include "Dialect/IR/Attributes.td"

def DeviceOp : AieOp<"device", [
    HasParent<"::mlir::ModuleOp">, IsolatedFromAbove, Symbol, SymbolTable,
    EndsImplicitly]> {
  let summary = "One configuration of a chip";
  let description = [{
    Holds a whole design. A module may have several; one without a name is
    `@main`. `five_columns` marks the `npu1` of before June 2025, whose first
    column has no shim DMA.
  }];
  let arguments = (ins DeviceName:$device,
      DefaultValuedStrAttr<SymbolNameAttr, "main">:$sym_name,
      UnitAttr:$five_columns);
  let regions = (region SizedRegion<1>:$body_region);
  let assemblyFormat = [{
    `(` custom<DeviceName>($device) `)` ($sym_name^)? $body_region attr-dict
  }];
  let extraClassDeclaration = [{
    /// The chip. Every device of a design that was read has one.
    const TargetModel &getTarget();
  }];
}

def EndOp : AieOp<"end", [Terminator]> {
  let summary = "Ends a core, a chain of BDs or a list of ops";
  let assemblyFormat = "attr-dict";
}

def TileOp : AieOp<"tile", [Pure]> {
  let summary = "The tile at a column and a row";
  let description = [{
    Row 0 holds the shim tiles, then come the mem tiles, then the cores. The
    tile must be on the device.
  }];
  let arguments = (ins Natural:$col, Natural:$row,
                       OptionalAttr<StrAttr>:$allocation_scheme);
  let results = (outs Index:$result);
  let assemblyFormat = "`(` $col `,` $row `)` attr-dict";
  let extraClassDeclaration = [{
    Coord getCoord() { return {getCol(), getRow()}; }
  }];
}

def LogicalTileOp : AieOp<"logical_tile"> {
  let summary = "A tile of some kind that is still to be placed";
  let description = [{
    `aie.logical_tile<CoreTile>(1, ?)` is any core tile of column 1. The device
    must have a tile of that kind where the given coordinates allow.
  }];
  let arguments = (ins TileType:$tile_type, OptionalAttr<Natural>:$col,
      OptionalAttr<Natural>:$row, OptionalAttr<StrAttr>:$allocation_scheme);
  let results = (outs Index:$result);
  let assemblyFormat = [{
    `<` $tile_type `>` `(` custom<Coordinate>($col) `,`
    custom<Coordinate>($row) `)` attr-dict
  }];
  let extraClassDeclaration = [{
    TileKind getKind();
  }];
}

def CoreOp : AieOp<"core", [AutomaticAllocationScope]> {
  let summary = "The program of a core tile";
  let description = [{
    The body runs once, from when the device is configured until `aie.end`. It
    may have several blocks. If it holds only `aie.end` and there is an
    `elf_file`, the program is in that file.
  }];
  let arguments = (ins Index:$tile, OptionalAttr<Positive>:$stack_size,
      OptionalAttr<StrAttr>:$link_with, OptionalAttr<StrArrayAttr>:$link_files,
      OptionalAttr<StrArrayAttr>:$link_merge_files,
      OptionalAttr<StrAttr>:$elf_file,
      OptionalAttr<BoolAttr>:$dynamic_objfifo_lowering,
      OptionalAttr<BoolAttr>:$emit_parameter_sync_preamble);
  let results = (outs Index:$result);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "`(` $tile `)` $body attr-dict";
}

def BufferOp : AieOp<"buffer"> {
  let summary = "Storage in a tile's memory";
  let description = [{
    The shape is static. `address` and `mem_bank` pin the buffer, and
    `= dense<...>` after the type gives its first contents.
  }];
  let arguments = (ins Index:$tile, OptionalAttr<StrAttr>:$sym_name,
      OptionalAttr<Int32>:$address, OptionalAttr<ElementsAttr>:$initial_value,
      OptionalAttr<Int32>:$mem_bank, Flag<"true">:$aligned);
  let results = (outs AnyStaticShapeMemRef:$buffer);
  let assemblyFormat = [{
    `(` $tile `)` attr-dict `:` type($buffer) ``
    custom<InitialValue>(ref(type($buffer)), $initial_value)
  }];
}

def ExternalBufferOp : AieOp<"external_buffer"> {
  let summary = "Storage in the host's memory, for a shim tile's BDs";
  let arguments = (ins OptionalAttr<StrAttr>:$sym_name,
                       OptionalAttr<Int64>:$address);
  let results = (outs AnyMemRef:$buffer);
  let assemblyFormat = "attr-dict `:` type($buffer)";
}

def LockOp : AieOp<"lock"> {
  let summary = "One of a tile's locks";
  let description = [{
    Without a number the compiler picks a free one. The lock starts at `init`,
    or at 0.
  }];
  let arguments = (ins Index:$tile, OptionalAttr<Natural>:$lockID,
      OptionalAttr<Int32>:$init, OptionalAttr<StrAttr>:$sym_name);
  let results = (outs Index:$result);
  let assemblyFormat = "`(` $tile (`,` $lockID^)? `)` attr-dict";
}

def UseLockOp : AieOp<"use_lock"> {
  let summary = "Acquires or releases a lock";
  let description = [{
    `aie.use_lock(%lock, AcquireGreaterEqual, %n)` waits until the lock holds
    at least `n` and takes that much; `Acquire` waits for exactly `n`;
    `Release` adds `n`. The first generation's locks are held with a value of
    0 or 1 instead. In a BD the amount is a constant, and
    `acq_en = false` turns the acquire off.
  }];
  let arguments = (ins Index:$lock, LockAction:$action, I32:$value,
      OptionalAttr<LockBlocking>:$blocking, Flag<"true">:$acq_en);
  let hasCustomAssemblyFormat = 1;
}

def EventOp : AieOp<"event"> {
  let summary = "Raises `INSTR_EVENT_0` or `INSTR_EVENT_1`, for a trace";
  let arguments = (ins Between<0, 1>:$val);
  let assemblyFormat = "`(` $val `)` attr-dict";
}

def DebugOp : AieOp<"debug"> {
  let summary = "Shows a value in a simulator";
  let arguments = (ins AnyType:$arg);
  let assemblyFormat = "`(` $arg `:` type($arg) `)` attr-dict";
}

def StreamValue : AnyTypeOf<[F32, I32, I<128>]>;

def GetStreamOp : AieOp<"get_stream"> {
  let summary = "Waits for a value on one of the core's stream ports";
  let arguments = (ins AnyInteger:$channel);
  let results = (outs StreamValue:$stream_value);
  let assemblyFormat = [{
    `(` $channel `:` type($channel) `)` attr-dict `:` type($stream_value)
  }];
}

def PutStreamOp : AieOp<"put_stream"> {
  let summary = "Sends a value from one of the core's stream ports";
  let arguments = (ins AnyInteger:$channel, StreamValue:$stream_value);
  let assemblyFormat = [{
    `(` $channel `:` type($channel) `,` $stream_value `:` type($stream_value)
    `)` attr-dict
  }];
}

def CascadeFlowOp : AieOp<"cascade_flow"> {
  let summary = "Joins the cascades of two neighbouring cores";
  let arguments = (ins Index:$source_tile, Index:$dest_tile);
  let assemblyFormat = "`(` $source_tile `,` $dest_tile `)` attr-dict";
}

def ConfigureCascadeOp : AieOp<"configure_cascade", [InDevice]> {
  let summary = "Chooses the sides on which a core's cascade enters and leaves";
  let description = [{
    It enters from `North` or `West`, and leaves to `South` or `East`.
  }];
  let arguments = (ins Index:$tile, CascadeDir:$inputDir,
                       CascadeDir:$outputDir);
  let assemblyFormat = "`(` $tile `,` $inputDir `,` $outputDir `)` attr-dict";
}

def GetCascadeOp : AieOp<"get_cascade"> {
  let summary = "Waits for a value, as wide as the cascade, from a neighbour";
  let results = (outs AnyType:$cascade_value);
  let assemblyFormat = "`(` `)` attr-dict `:` type($cascade_value)";
}

def PutCascadeOp : AieOp<"put_cascade"> {
  let summary = "Sends a value, as wide as the cascade, to a neighbour";
  let arguments = (ins AnyType:$cascade_value);
  let assemblyFormat = [{
    `(` $cascade_value `:` type($cascade_value) `)` attr-dict
  }];
}

def RuntimeSequenceOp
    : AieOp<"runtime_sequence", [InDevice, NoTerminator, Symbol]> {
  let summary = "What the host does on each dispatch";
  let description = [{
    `aie.runtime_sequence @name(%in: memref<64xi32>, %n: i32) { ... }`. The
    arguments are the host's buffers and scalars. One without a name is
    `@sequence`. The body always has an entry block.
  }];
  let arguments = (ins
      DefaultValuedStrAttr<SymbolNameAttr, "sequence">:$sym_name,
      OptionalAttr<BoolAttr>:$emit_parameter_sync_preamble);
  let regions = (region MinSizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
}
