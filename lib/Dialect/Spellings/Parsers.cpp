// The parsers of the ops that have had several spellings. Where an old literal
// is an operand now, it is left as an attribute under its old name, as the old
// generic form has it, and Upgrade.cpp does the rest.

#include "Dialect/IR/Directives.h"
#include "Dialect/IR/DmaOps.h"
#include "Dialect/IR/Queries.h"
#include "Dialect/IR/RegisterOps.h"
#include "Dialect/IR/SequenceOps.h"
#include "Dialect/IR/TraceOps.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace tileproof::aie;
using namespace tileproof::aiex;
using tileproof::Feature;
using tileproof::maxDimensions;

namespace {

/// Reads one op's parts into its state. Each method returns true on failure, so
/// that they chain with MLIR's own.
class OpReader {
public:
  OpReader(OpAsmParser &parser, OperationState &state)
      : parser(parser), state(state), builder(parser.getBuilder()) {}

  bool operand(Type type) {
    Operand value;
    return parser.parseOperand(value) ||
           parser.resolveOperand(value, type, state.operands);
  }

  bool literal(StringRef name, Type type) {
    SMLoc at = parser.getCurrentLocation();
    int64_t value = 0;
    if (parser.parseInteger(value))
      return true;
    unsigned bits = type.getIntOrFloatBitWidth();
    if (!llvm::isUIntN(bits, value) &&
        (type.isUnsignedInteger() || !llvm::isIntN(bits, value)))
      return failed(parser.emitError(at)
                    << value << " does not fit in " << type);
    state.addAttribute(name, builder.getIntegerAttr(type, value));
    return false;
  }

  /// A value of `type`, or the literal that it used to be.
  bool operandOrLiteral(StringRef name, Type type) {
    return atOperand() ? operand(type) : literal(name, type);
  }

  /// A value, whose type follows it unless it is `usual`.
  bool typedOperand(Type usual) {
    Operand value;
    return parser.parseOperand(value) ||
           (succeeded(parser.parseOptionalColon()) &&
            parser.parseType(usual)) ||
           parser.resolveOperand(value, usual, state.operands);
  }

  /// `[1, %n]`.
  bool numbers(SmallVectorImpl<int64_t> &literals, Type usual) {
    return failed(
        parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&] {
          literals.push_back(ShapedType::kDynamic);
          return failure(atOperand()
                             ? typedOperand(usual)
                             : failed(parser.parseInteger(literals.back())));
        }));
  }

  bool numbers(StringRef name) {
    SmallVector<int64_t, 4> literals;
    if (numbers(literals, i64))
      return true;
    state.addAttribute(name, builder.getDenseI64ArrayAttr(literals));
    return false;
  }

  template <typename Attr>
  bool keyword(StringRef name, StringRef what) {
    decltype(Attr().getValue()) value{};
    if (parseKeyword(parser, value, what))
      return true;
    state.addAttribute(name, Attr::get(parser.getContext(), value));
    return false;
  }

  template <typename Attr>
  bool attribute(StringRef name) {
    Attr value;
    if (parser.parseCustomAttributeWithFallback(value))
      return true;
    state.addAttribute(name, value);
    return false;
  }

  bool symbol(StringRef name) {
    StringAttr value;
    if (parser.parseSymbolName(value))
      return true;
    state.addAttribute(name, FlatSymbolRefAttr::get(value));
    return false;
  }

  bool attributes() { return failed(parseAttributes(parser, state)); }

  /// `: i32, i32`, one for each operand.
  bool operandTypes() {
    SMLoc at = parser.getCurrentLocation();
    SmallVector<Type> types;
    if (parser.parseColonTypeList(types))
      return true;
    return !llvm::equal(types, ValueRange(state.operands).getTypes()) &&
           failed(parser.emitError(at, "expected 'i32' for each of the ")
                  << state.operands.size() << " operands");
  }

  bool atOperand() { return next() == '%'; }
  /// The first character of the next token.
  char next() { return *parser.getCurrentLocation().getPointer(); }
  bool comma() { return succeeded(parser.parseOptionalComma()); }
  bool clause(StringRef word) {
    return succeeded(parser.parseOptionalKeyword(word));
  }

  /// Closes a group of operands.
  void endSegment() {
    segments.push_back(static_cast<int32_t>(state.operands.size()) - counted);
    counted += segments.back();
  }
  /// Drops the operands of all later groups.
  void keepFirstSegment() {
    state.operands.truncate(segments.front());
    std::fill(segments.begin() + 1, segments.end(), 0);
  }
  void storeSegments() {
    state.addAttribute("operandSegmentSizes",
                       builder.getDenseI32ArrayAttr(segments));
  }

  /// Moves the op's own attributes into its properties. MLIR would first make a
  /// dictionary of them, which it never frees.
  template <typename Op>
  void storeProperties() {
    // The parser refuses that, if it sees it.
    if (state.attributes.findDuplicate())
      return;
    auto &properties = state.getOrAddProperties<typename Op::Properties>();
    NamedAttrList others;
    for (NamedAttribute each : state.attributes)
      if (llvm::is_contained(state.name.getAttributeNames(), each.getName()))
        Op::setInherentAttr(properties, each.getName(), each.getValue());
      else
        others.push_back(each);
    state.attributes = std::move(others);
  }

  OpAsmParser &parser;
  OperationState &state;
  Builder &builder;
  Type index = builder.getIndexType();
  Type i32 = builder.getI32Type();
  Type i64 = builder.getI64Type();

private:
  SmallVector<int32_t, 6> segments;
  int32_t counted = 0;
};

} // namespace

/// `(%a, %b) {...} : i32, i32`, or only attributes.
static ParseResult parseWords(OpAsmParser &parser, OperationState &state) {
  OpReader in(parser, state);
  if (in.next() != '(')
    return failure(in.attributes());
  return failure(parser.parseCommaSeparatedList(
                     AsmParser::Delimiter::Paren,
                     [&] { return failure(in.operand(in.i32)); }) ||
                 in.attributes() || in.operandTypes());
}

ParseResult tileproof::aie::parseLinkOffsets(OpAsmParser &parser,
                                             ArrayAttr &sources,
                                             ArrayAttr &destinations) {
  OptionalParseResult first = parser.parseOptionalAttribute(sources);
  return failure(first.has_value() &&
                 (*first || parser.parseAttribute(destinations)));
}

ParseResult UseLockOp::parse(OpAsmParser &parser, OperationState &result) {
  OpReader in(parser, result);
  if (parser.parseLParen() || in.operand(in.index) || parser.parseComma() ||
      in.keyword<LockActionAttr>("action",
                                 "Acquire, AcquireGreaterEqual or Release"))
    return failure();
  bool more = in.comma();
  if (more && !llvm::isAlpha(in.next())) {
    if (in.operandOrLiteral("value", in.i32))
      return failure();
    more = in.comma();
  }
  return failure((more && in.keyword<LockBlockingAttr>(
                              "blocking", "Blocking or NonBlocking")) ||
                 parser.parseRParen() || in.attributes());
}

/// `, offset, length, [dimensions], [padding], pad_value = 0`, as far as given.
static bool readPositionalBd(OpReader &in) {
  if (!in.comma())
    return false;
  compilersOf(in.parser.getContext())
      .noteSpellingBefore(Feature::NumbersAsOperands);
  if (in.literal("static_offset", in.i32))
    return true;
  if (!in.comma())
    return false;
  if (in.literal("static_len", in.i32))
    return true;
  if (!in.comma())
    return false;
  if (in.attribute<DimensionsAttr>("dimensions"))
    return true;
  if (!in.comma())
    return false;
  if (in.attribute<PaddingsAttr>("pad_dimensions"))
    return true;
  return in.comma() &&
         (in.parser.parseKeyword("pad_value") || in.parser.parseEqual() ||
          in.literal("pad_value", in.i32));
}

/// `, offset, length>, 0, [dimensions]`, as in 2023. The 0, or an A, picks the
/// first of two buffers; nothing ever used the second.
static bool readBracketedBd(OpReader &in, Type buffer, OperationState &state) {
  if (in.parser.parseComma())
    return true;
  // Every compiler that reads this form counts the offset in bytes.
  compilersOf(in.parser.getContext())
      .noteSpellingBefore(Feature::OffsetsInElements);
  SMLoc at = in.parser.getCurrentLocation();
  int32_t bytes = 0;
  if (in.parser.parseInteger(bytes))
    return true;
  auto unit = static_cast<int32_t>(
      isa<BaseMemRefType>(buffer) ? std::max(elementBytes(buffer), 1U) : 1);
  if (bytes % unit != 0)
    return failed(in.parser.emitError(at)
                  << "in this form the offset counts bytes, and " << bytes
                  << " is inside an element of " << unit);
  state.addAttribute("static_offset", IntegerAttr::get(in.i32, bytes / unit));
  int64_t unused = 0;
  return in.parser.parseComma() || in.literal("static_len", in.i32) ||
         in.parser.parseGreater() || in.parser.parseComma() ||
         (in.parser.parseOptionalKeyword("A") &&
          in.parser.parseInteger(unused)) ||
         (in.comma() && in.attribute<DimensionsAttr>("dimensions"));
}

ParseResult DmaBdOp::parse(OpAsmParser &parser, OperationState &result) {
  OpReader in(parser, result);
  Operand buffer;
  Type type;
  if (parser.parseLParen())
    return failure();
  bool bracketed = succeeded(parser.parseOptionalLess());
  if (parser.parseOperand(buffer) || parser.parseColonType(type) ||
      parser.resolveOperand(buffer, type, result.operands) ||
      (bracketed ? readBracketedBd(in, type, result) : readPositionalBd(in)))
    return failure();
  in.endSegment();
  for (auto [word, name] :
       {std::pair{"offset", "static_offset"}, {"len", "static_len"}}) {
    if (in.clause(word) &&
        (parser.parseEqual() ||
         (in.atOperand() ? in.typedOperand(in.i32) : in.literal(name, in.i32))))
      return failure();
    in.endSegment();
  }
  for (auto [word, name] :
       {std::pair{"sizes", "static_sizes"}, {"strides", "static_strides"}}) {
    if (in.clause(word) && (parser.parseEqual() || in.numbers(name)))
      return failure();
    in.endSegment();
  }
  if ((in.clause("pad") && in.attribute<PaddingsAttr>("pad_dimensions")) ||
      parser.parseRParen() ||
      (in.clause("bd_id_val") && in.typedOperand(in.i32)))
    return failure();
  in.endSegment();
  in.storeSegments();
  if (in.attributes())
    return failure();
  in.storeProperties<DmaBdOp>();
  return success();
}

ParseResult ShimDmaAllocationOp::parse(OpAsmParser &parser,
                                       OperationState &result) {
  OpReader in(parser, result);
  StringAttr name;
  if (parser.parseSymbolName(name, "sym_name", result.attributes) ||
      parser.parseLParen())
    return failure();
  bool namesTile = in.atOperand();
  return failure(
      (namesTile && (in.operand(in.index) || parser.parseComma())) ||
      in.keyword<ChannelDirAttr>("channel_dir", "S2MM or MM2S") ||
      parser.parseComma() || in.literal("channel_index", in.i64) ||
      (!namesTile && (parser.parseComma() || in.literal("col", in.i64))) ||
      (in.comma() && in.attribute<PacketInfoAttr>("packet")) ||
      parser.parseRParen() || in.attributes());
}

/// `(i32, i32, memref<...>, [i32, ...], [i32, ...], [i32, ...])`, as in 2023.
static bool readMemrefAmongTypes(OpReader &in, Type &memref) {
  AsmParser &parser = in.parser;
  Type unused;
  if (parser.parseLParen() || parser.parseType(unused) || parser.parseComma() ||
      parser.parseType(unused) || parser.parseComma() ||
      parser.parseType(memref))
    return true;
  while (in.comma())
    if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&] {
          return parser.parseType(unused);
        }))
      return true;
  return failed(parser.parseRParen());
}

/// The offsets, sizes and strides of a transfer, outermost first.
using TransferLists = std::array<SmallVector<int64_t, 4>, 3>;

/// With three strides, the offsets were indices into the memref, and a stride
/// of 0 meant that the dimension inside it did not wrap. If all are constants,
/// gives them today's meaning as literals.
static bool restateThreeStrides(TransferLists &lists, ArrayRef<Value> values,
                                Type buffer) {
  TransferLists numbers = lists;
  for (auto &list : numbers)
    for (int64_t &number : list) {
      if (ShapedType::isDynamic(number) && !values.empty())
        number = getConstantIntValue(values.consume_front()).value_or(-1);
      if (list.size() != maxDimensions || !llvm::isUInt<31>(number))
        return false;
    }
  auto memref = dyn_cast<MemRefType>(buffer);
  if (!memref || !memref.hasStaticShape() ||
      llvm::any_of(numbers, [](auto &list) { return list.empty(); }))
    return false;
  auto &[offsets, sizes, strides] = numbers;
  uint64_t start = 0;
  uint64_t step = 1;
  for (auto [offset, extent] :
       llvm::zip(llvm::reverse(offsets), llvm::reverse(memref.getShape()))) {
    start = llvm::SaturatingMultiplyAdd<uint64_t>(offset, step, start);
    step = llvm::SaturatingMultiply<uint64_t>(step, extent);
  }
  offsets = {0, 0, 0,
             static_cast<int64_t>(std::min<uint64_t>(start, INT64_MAX))};
  bool isLinear = strides[2] == 0;
  int64_t rowStride = isLinear ? sizes[3] : strides[2];
  if (sizes[2] > 1)
    strides[2] = rowStride;
  if (sizes[1] > 1 && (isLinear || strides[1] == 0))
    strides[1] = sizes[2] * rowStride;
  lists = std::move(numbers);
  return true;
}

ParseResult MemcpyNdOp::parse(OpAsmParser &parser, OperationState &result) {
  OpReader in(parser, result);
  // A column and a row used to come first, as literals, and before that as
  // values. They never had an effect.
  int64_t unused = 0;
  Operand memref;
  if (parser.parseLParen() ||
      (!in.atOperand() &&
       (parser.parseInteger(unused) || parser.parseComma() ||
        parser.parseInteger(unused) || parser.parseComma())) ||
      parser.parseOperand(memref))
    return failure();
  bool allValues = in.comma();
  if (allValues && (parser.parseOperand(memref) || parser.parseComma() ||
                    parser.parseOperand(memref)))
    return failure();

  // The buffer's type comes last, so its place is kept.
  result.operands.emplace_back();
  in.endSegment();
  TransferLists lists;
  for (SmallVector<int64_t, 4> &literals : lists) {
    if (in.numbers(literals, allValues ? in.i32 : in.i64))
      return failure();
    in.endSegment();
  }
  bool hasThreeStrides = lists.back().size() == 3;
  if (hasThreeStrides)
    lists.back().push_back(1);
  if ((in.comma() && (parser.parseKeyword("packet") || parser.parseEqual() ||
                      in.attribute<PacketInfoAttr>("packet"))) ||
      parser.parseRParen() || parser.parseOptionalAttrDict(result.attributes))
    return failure();
  if (auto id = dyn_cast_or_null<IntegerAttr>(result.attributes.get("id"));
      id && id.getType() == in.i32)
    result.attributes.set("id", in.builder.getI64IntegerAttr(id.getInt()));

  Type type;
  SmallVector<Value, 1> resolved;
  if (parser.parseColon() ||
      (allValues ? readMemrefAmongTypes(in, type)
                 : failed(parser.parseType(type))) ||
      parser.resolveOperand(memref, type, resolved))
    return failure();
  result.operands[0] = resolved[0];
  if (hasThreeStrides &&
      restateThreeStrides(lists, ArrayRef(result.operands).drop_front(), type))
    in.keepFirstSegment();
  in.storeSegments();
  for (auto [name, literals] :
       llvm::zip(std::array{"static_offsets", "static_sizes", "static_strides"},
                 lists))
    result.addAttribute(name, in.builder.getDenseI64ArrayAttr(literals));
  if (checkAttributes(parser, result))
    return failure();
  in.storeProperties<MemcpyNdOp>();
  return success();
}

ParseResult SyncOp::parse(OpAsmParser &parser, OperationState &result) {
  return parseWords(parser, result);
}

ParseResult Write32Op::parse(OpAsmParser &parser, OperationState &result) {
  return parseWords(parser, result);
}

ParseResult MaskWrite32Op::parse(OpAsmParser &parser, OperationState &result) {
  return parseWords(parser, result);
}

ParseResult RtpWriteOp::parse(OpAsmParser &parser, OperationState &result) {
  OpReader in(parser, result);
  // A column and a row used to stand in the buffer's place.
  int64_t unused = 0;
  return failure(parser.parseLParen() ||
                 (in.next() == '@'
                      ? in.symbol("buffer")
                      : parser.parseInteger(unused) || parser.parseComma() ||
                            parser.parseInteger(unused)) ||
                 parser.parseComma() ||
                 in.literal("index", in.builder.getIntegerType(32, false)) ||
                 parser.parseComma() || in.operandOrLiteral("value", in.i32) ||
                 parser.parseRParen() || in.attributes() ||
                 (!result.operands.empty() && in.operandTypes()));
}

ParseResult PushQueueOp::parse(OpAsmParser &parser, OperationState &result) {
  OpReader in(parser, result);
  if (in.next() == '{')
    return failure(in.attributes());
  if (parser.parseLParen() || in.literal("column", in.i32) ||
      parser.parseComma() || in.literal("row", in.i32) || parser.parseComma() ||
      in.keyword<ChannelDirAttr>("direction", "S2MM or MM2S") ||
      parser.parseColon() || in.literal("channel", in.i32) ||
      parser.parseRParen())
    return failure();
  if (!in.clause("bd_id"))
    return failure(in.attributes());
  if (in.operand(in.i32) || parser.parseKeyword("repeat") || in.operand(in.i32))
    return failure();
  std::swap(result.operands[0], result.operands[1]);
  return failure(in.attributes() || in.operandTypes());
}

ParseResult AddressPatchOp::parse(OpAsmParser &parser, OperationState &result) {
  OpReader in(parser, result);
  if (in.next() != '(')
    return failure(in.attributes());
  if (parser.parseLParen() || in.typedOperand(in.i32) || parser.parseRParen())
    return failure();
  bool hasAddress = in.clause("addr");
  if (hasAddress && in.typedOperand(in.i32))
    return failure();
  std::ranges::reverse(result.operands);
  bool hasBuffer = in.clause("buffer");
  result.addAttribute("operandSegmentSizes", in.builder.getDenseI32ArrayAttr(
                                                 {hasAddress, 1, hasBuffer}));
  return failure((hasBuffer && in.typedOperand(in.i32)) || in.attributes());
}

ParseResult TraceHostConfigOp::parse(OpAsmParser &parser,
                                     OperationState &result) {
  OpReader in(parser, result);
  auto number = [&](StringRef name) {
    return in.clause(name) && (parser.parseEqual() || in.literal(name, in.i32));
  };
  bool keywords = llvm::isAlpha(in.next());
  if (number("buffer_size") || number("arg_idx") ||
      (in.clause("routing") &&
       (parser.parseEqual() ||
        in.keyword<TraceRoutingAttr>("routing", "the routing 'single'"))) ||
      number("egress_shim_col") || in.attributes())
    return failure();
  constexpr int32_t usualArgument = 4;
  if (keywords && !result.attributes.get("arg_idx"))
    result.addAttribute("arg_idx", in.builder.getI32IntegerAttr(usualArgument));
  return success();
}

ParseResult SetLockOp::parse(OpAsmParser &parser, OperationState &result) {
  OpReader in(parser, result);
  return failure(parser.parseLParen() || in.operand(in.index) ||
                 parser.parseComma() || in.operandOrLiteral("value", in.i32) ||
                 parser.parseRParen() || in.attributes());
}
