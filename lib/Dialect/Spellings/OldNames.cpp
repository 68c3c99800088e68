#include "Dialect/Spellings/OldNames.h"

#include "Dialect/IR/Directives.h"
#include "Dialect/IR/FifoOps.h"
#include "Dialect/IR/Unknown.h"

#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace tileproof::aie {

StringRef newestKeyword(StringRef word) {
  return llvm::StringSwitch<StringRef>(word)
      .Cases({"Ctrl", "CTRL"}, "TileControl")
      // IREE writes its bundles in capitals.
      .Case("CORE", "Core")
      .Case("SOUTH", "South")
      .Case("WEST", "West")
      .Case("NORTH", "North")
      .Case("EAST", "East")
      .Case("TRACE", "Trace")
      .Case("toStream", "dimensionsToStream")
      .Case("fromStream", "dimensionsFromStream")
      .Cases({"ipu", "npu", "npu1_4col"}, "npu1")
      .Default(word);
}

ArrayRef<StringRef> oldAttributeNames(Operation *op) {
  static constexpr auto ofFifo = std::to_array<StringRef>(
      {"via_DMA", "via_shared_mem", "memtile_repeat", "aie_stream",
       "aie_stream_port", "prod_dma_channel", "cons_dma_channels", "packet",
       "packet_id"});
  return isa<FifoOp>(op) ? ArrayRef(ofFifo) : ArrayRef<StringRef>();
}

/// `AIE.useLock` and `aie.use_lock` are both "aie.uselock".
static std::string folded(StringRef name) {
  std::string text = name.lower();
  std::erase(text, '_');
  return text;
}

/// The name under which an op of 2023 is known now, if it is.
static std::optional<StringRef> findFolded(MLIRContext *context,
                                           const std::string &name) {
  std::string wanted = folded(name);
  if (wanted == folded(subviewAccessName))
    return subviewAccessName;
  for (OperationName known : context->getRegisteredOperations())
    if (known.getStringRef().starts_with("aie") &&
        folded(known.getStringRef()) == wanted)
      return known.getStringRef();
  return std::nullopt;
}

OperationName newestOpName(OperationName name) {
  MLIRContext *context = name.getContext();
  StringRef dialect = name.getDialectNamespace();
  std::string prefix = dialect.lower() + ".";
  StringRef rest = name.stripDialect();
  if (rest.consume_front("ipu."))
    prefix += "npu.";
  std::string text = prefix + rest.str();
  text = llvm::StringSwitch<StringRef>(text)
             .Case("aiex.runtime_sequence", "aie.runtime_sequence")
             .Case("aiex.npu.shimtile_push_queue", "aiex.npu.push_queue")
             .Case("aiex.npu.writebd_shimtile", "aiex.npu.writebd")
             .Default(text)
             .str();
  if (llvm::isUpper(dialect.front()) &&
      !RegisteredOperationName::lookup(text, context))
    text = findFolded(context, text).value_or(text).str();
  return {text, context};
}

/// `%subview[1] : !aie.objectfifosubview<T> -> T`.
static ParseResult parseSubviewAccess(OpAsmParser &parser,
                                      OperationState &state) {
  Operand subview;
  int32_t index = 0;
  Type from;
  Type to;
  if (parser.parseOperand(subview) || parser.parseLSquare() ||
      parser.parseInteger(index) || parser.parseRSquare() ||
      parser.parseOptionalAttrDict(state.attributes) ||
      parser.parseColonType(from) || parser.parseArrow() ||
      parser.parseType(to))
    return failure();
  state.attributes.set("index", parser.getBuilder().getI32IntegerAttr(index));
  state.addTypes(to);
  return parser.resolveOperand(subview, from, state.operands);
}

/// Parses an op that is not registered under the name that the file gives it.
static ParseResult parseRenamed(OpAsmParser &parser, OperationState &state) {
  if (state.name.getStringRef() == subviewAccessName)
    return parseSubviewAccess(parser, state);
  OperationName newest = newestOpName(state.name);
  if (newest.getStringRef() == subviewAccessName) {
    state.name = newest;
    return parseSubviewAccess(parser, state);
  }
  if (!newest.isRegistered())
    return refuseOp(
        mlir::emitError(parser.getEncodedSourceLoc(parser.getNameLoc())),
        newest);
  state.addAttribute(renamedMark, state.name.getIdentifier());
  state.name = newest;
  return newest.getParseAssemblyFn()(parser, state);
}

std::optional<Dialect::ParseOpHook>
AieDialect::getParseOperationHook(StringRef) const {
  return ParseOpHook(parseRenamed);
}

/// A subview is read as a fifo's type, which no value has in the newest form.
Type AieDialect::parseType(DialectAsmParser &parser) const {
  SMLoc at = parser.getCurrentLocation();
  StringRef name;
  if (parser.parseKeyword(&name))
    return {};
  if (name.equals_insensitive("objectfifo") ||
      name.equals_insensitive("objectfifosubview"))
    return FifoType::parse(parser);
  parser.emitError(at, "the aie dialect has no type '") << name << "'";
  return {};
}

namespace {

/// Passes everything on to the dialect that has the name in lower case.
template <typename Self>
class OldDialect : public Dialect {
public:
  explicit OldDialect(MLIRContext *context) // NOLINT(*-crtp-constructor-*)
      : Dialect(Self::getDialectNamespace(), context, TypeID::get<Self>()) {
    allowUnknownOperations();
    context->loadDialect<aiex::AiexDialect>();
  }

  std::optional<ParseOpHook> getParseOperationHook(StringRef) const override {
    return ParseOpHook(parseRenamed);
  }
  Type parseType(DialectAsmParser &parser) const override {
    return newest()->parseType(parser);
  }
  Attribute parseAttribute(DialectAsmParser &parser, Type type) const override {
    return newest()->parseAttribute(parser, type);
  }

private:
  Dialect *newest() const {
    return getContext()->getLoadedDialect(getNamespace().lower());
  }
};

struct OldAieDialect : OldDialect<OldAieDialect> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(OldAieDialect)
  using OldDialect::OldDialect;
  static constexpr llvm::StringLiteral getDialectNamespace() { return "AIE"; }
};

struct OldAiexDialect : OldDialect<OldAiexDialect> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(OldAiexDialect)
  using OldDialect::OldDialect;
  static constexpr llvm::StringLiteral getDialectNamespace() { return "AIEX"; }
};

} // namespace

void registerOldDialects(DialectRegistry &registry) {
  registry.insert<OldAieDialect, OldAiexDialect>();
}

} // namespace tileproof::aie

std::optional<Dialect::ParseOpHook>
tileproof::aiex::AiexDialect::getParseOperationHook(StringRef) const {
  return ParseOpHook(aie::parseRenamed);
}
