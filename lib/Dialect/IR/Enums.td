// The keywords of both dialects. The generic form spells them as these numbers.

#ifndef TILEPROOF_DIALECT_IR_ENUMS_TD
#define TILEPROOF_DIALECT_IR_ENUMS_TD

include "mlir/IR/EnumAttr.td"

class Case<string name, int number, string spelling = name>
    : I32EnumAttrCase<name, number, spelling>;
class Keyword<string name, string what, list<I32EnumAttrCase> cases>
    : I32EnumAttr<name, what # " (" # !interleave(
          !foreach(each, cases, each.str), ", ") # ")", cases> {
  let cppNamespace = "::tileproof::aie";
}

def DeviceName : Keyword<"DeviceName", "a device", [
  Case<"Xcvc1902", 1, "xcvc1902">, Case<"Xcve2302", 2, "xcve2302">,
  Case<"Xcve2802", 3, "xcve2802">, Case<"Npu1", 4, "npu1">,
  Case<"Npu1x1", 5, "npu1_1col">, Case<"Npu1x2", 6, "npu1_2col">,
  Case<"Npu1x3", 7, "npu1_3col">, Case<"Npu2", 8, "npu2">,
  Case<"Npu2x1", 9, "npu2_1col">, Case<"Npu2x2", 10, "npu2_2col">,
  Case<"Npu2x3", 11, "npu2_3col">, Case<"Npu2x4", 12, "npu2_4col">,
  Case<"Npu2x5", 13, "npu2_5col">, Case<"Npu2x6", 14, "npu2_6col">,
  Case<"Npu2x7", 15, "npu2_7col">, Case<"Xcve3858", 16, "xcve3858">]>;

def TileType : Keyword<"TileType", "a kind of tile", [
  Case<"CoreTile", 0>, Case<"MemTile", 1>, Case<"ShimNOCTile", 2>,
  Case<"ShimPLTile", 3>]>;

def WireBundle : Keyword<"WireBundle", "a group of a switch's ports", [
  Case<"Core", 0>, Case<"DMA", 1>, Case<"FIFO", 2>, Case<"South", 3>,
  Case<"West", 4>, Case<"North", 5>, Case<"East", 6>, Case<"PLIO", 7>,
  Case<"NOC", 8>, Case<"Trace", 9>, Case<"TileControl", 10>,
  Case<"Controller32", 11>]>;

def CascadeDir : Keyword<"CascadeDir", "a side of a core", [
  Case<"South", 3>, Case<"West", 4>, Case<"North", 5>, Case<"East", 6>]>;

def LockAction : Keyword<"LockAction", "what is done to a lock", [
  Case<"Acquire", 0>, Case<"Release", 1>, Case<"AcquireGreaterEqual", 2>]>;

def LockBlocking : Keyword<"LockBlocking", "whether an acquire waits", [
  Case<"NonBlocking", 0>, Case<"Blocking", 1>]>;

def ChannelDir : Keyword<"ChannelDir", "a DMA channel's direction", [
  Case<"S2MM", 0>, Case<"MM2S", 1>]>;

def FifoPort : Keyword<"FifoPort", "an end of an objectFIFO", [
  Case<"Produce", 0>, Case<"Consume", 1>]>;

def PoolRole : Keyword<"PoolRole", "what an endpoint does to its pool", [
  Case<"Fills", 0, "fills">, Case<"Drains", 1, "drains">]>;

def TraceMode : Keyword<"TraceMode", "what a trace unit records", [
  Case<"EventTime", 0, "Event-Time">, Case<"EventPC", 1, "Event-PC">,
  Case<"Execution", 2>]>;

def TracePacketType : Keyword<"TracePacketType", "a kind of trace unit", [
  Case<"Core", 0, "core">, Case<"Mem", 1, "mem">,
  Case<"ShimTile", 2, "shimtile">, Case<"MemTile", 3, "memtile">]>;

def ComboLogic : Keyword<"ComboLogic", "how two events combine", [
  Case<"And", 0, "AND">, Case<"AndNot", 1, "AND_NOT">, Case<"Or", 2, "OR">,
  Case<"OrNot", 3, "OR_NOT">]>;

def EdgeTrigger : Keyword<"EdgeTrigger", "the edges that are detected", [
  Case<"Rising", 1, "RISING">, Case<"Falling", 2, "FALLING">,
  Case<"Both", 3, "BOTH">]>;

def TraceRouting : Keyword<"TraceRouting", "how traces leave the array", [
  Case<"Single", 0, "single">]>;

def ExpandMode : Keyword<"ExpandMode", "how a configuration is loaded", [
  Case<"None", 0, "none">, Case<"Write32", 1, "write32">,
  Case<"ControlPacket", 2, "ctrlpkt">]>;

def ScratchpadFunction : Keyword<"ScratchpadFunction", "a firmware update", [
  Case<"Mul", 0, "mul">, Case<"Incr", 1, "incr">, Case<"Decr", 2, "decr">]>;

def ParameterKind : Keyword<"ParameterKind", "who reads a parameter", [
  Case<"Core", 0, "core">, Case<"Addr", 1, "addr">]>;

let genSpecializedAttr = 0 in {
def TransportMode : Keyword<"TransportMode", "an objectFIFO's path", [
  Case<"Auto", 0, "auto">, Case<"SharedMem", 1, "shared_mem">,
  Case<"Dma", 2, "dma">]>;

def LinkMode : Keyword<"LinkMode", "how a link shares out objects", [
  Case<"Space", 0, "space">, Case<"Time", 1, "time">]>;
}

#endif
