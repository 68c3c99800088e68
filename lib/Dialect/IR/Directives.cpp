#include "Dialect/IR/Directives.h"

#include "Dialect/IR/Queries.h"
#include "Dialect/IR/Unknown.h"
#include "Dialect/Spellings/OldNames.h"

#include "mlir/IR/Builders.h"

using namespace mlir;

namespace tileproof::aie {

ParseResult checkAttributes(OpAsmParser &parser, OperationState &state) {
  return state.name.verifyInherentAttrs(
      state.attributes, [&] { return parser.emitError(parser.getNameLoc()); });
}

ParseResult parseAttributes(OpAsmParser &parser, OperationState &state) {
  return failure(parser.parseOptionalAttrDict(state.attributes) ||
                 checkAttributes(parser, state));
}

ParseResult parseProcedure(OpAsmParser &parser, OperationState &state) {
  StringAttr name;
  if (succeeded(parser.parseOptionalSymbolName(name)))
    state.addAttribute(SymbolTable::getSymbolAttrName(), name);
  SmallVector<OpAsmParser::Argument> arguments;
  Region &body = *state.addRegion();
  if (parser.parseArgumentList(arguments, AsmParser::Delimiter::OptionalParen,
                               /*allowType=*/true, /*allowAttrs=*/true) ||
      parser.parseOptionalAttrDictWithKeyword(state.attributes) ||
      checkAttributes(parser, state) || parser.parseRegion(body, arguments))
    return failure();
  if (body.empty())
    body.emplaceBlock();
  return success();
}

void printProcedure(OpAsmPrinter &printer, Operation *op) {
  Region &body = op->getRegion(0);
  printer << ' ';
  printer.printSymbolName(SymbolTable::getSymbolName(op));
  printer << '(';
  llvm::interleaveComma(body.getArguments(), printer, [&](BlockArgument each) {
    printer.printRegionArgument(each);
  });
  printer << ')';
  printer.printOptionalAttrDictWithKeyword(op->getAttrs(),
                                           SymbolTable::getSymbolAttrName());
  printer << ' ';
  printer.printRegion(body, /*printEntryBlockArgs=*/false);
}

static ParseResult parseInt32(OpAsmParser &parser, IntegerAttr &number) {
  int32_t value = 0;
  if (parser.parseInteger(value))
    return failure();
  number = parser.getBuilder().getI32IntegerAttr(value);
  return success();
}

ParseResult parseCoordinate(OpAsmParser &parser, IntegerAttr &number) {
  if (succeeded(parser.parseOptionalQuestion()))
    return success();
  return parseInt32(parser, number);
}

void printCoordinate(OpAsmPrinter &printer, Operation *, IntegerAttr number) {
  if (number)
    printer << number.getInt();
  else
    printer << '?';
}

ParseResult parseInitialValue(OpAsmParser &parser, Type type,
                              ElementsAttr &value) {
  SMLoc at = parser.getCurrentLocation();
  if (failed(parser.parseOptionalEqual()) ||
      succeeded(parser.parseOptionalKeyword("uninitialized")))
    return success();
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref || !memref.hasStaticShape())
    return parser.emitError(at, "only a memref with a static shape can have "
                                "an initial value");
  return parser.parseAttribute(
      value, RankedTensorType::get(memref.getShape(), memref.getElementType()));
}

void printInitialValue(OpAsmPrinter &printer, Operation *, Type,
                       ElementsAttr value) {
  if (!value)
    return;
  printer << " = ";
  printer.printAttributeWithoutType(value);
}

ParseResult parseChannel(OpAsmParser &parser, IntegerAttr &number,
                         FlatSymbolRefAttr &endpoint) {
  StringAttr name;
  if (failed(parser.parseOptionalSymbolName(name)))
    return parseInt32(parser, number);
  endpoint = FlatSymbolRefAttr::get(name);
  return success();
}

void printChannel(OpAsmPrinter &printer, Operation *, IntegerAttr number,
                  FlatSymbolRefAttr endpoint) {
  if (endpoint)
    printer << endpoint;
  else
    printer << (number ? number.getInt() : 0);
}

ParseResult parsePortPrefix(OpAsmParser &parser, FifoPortAttr &port) {
  SMLoc at = parser.getCurrentLocation();
  std::string word;
  if (failed(parser.parseOptionalKeywordOrString(&word)))
    return success();
  std::optional<FifoPort> found = symbolizeFifoPort(word);
  if (!found)
    return parser.emitError(at, "expected Produce or Consume, not ") << word;
  port = FifoPortAttr::get(parser.getContext(), *found);
  return parser.parseComma();
}

void printPortPrefix(OpAsmPrinter &printer, Operation *, FifoPortAttr port) {
  if (port)
    printer << stringifyFifoPort(port.getValue()) << ", ";
}

static ParseResult parseFifoEnd(OpAsmParser &parser, StringRef keyword,
                                Operand &tile, DimensionsAttr &dimensions) {
  if (parser.parseOperand(tile))
    return failure();
  SMLoc at = parser.getCurrentLocation();
  StringRef word;
  if (failed(parser.parseOptionalKeyword(&word))) {
    dimensions = DimensionsAttr::get(parser.getContext(), {});
    return success();
  }
  if (newestKeyword(word) != keyword)
    return parser.emitError(at, "expected ") << keyword << ", not " << word;
  return parser.parseCustomAttributeWithFallback(dimensions);
}

static void printFifoEnd(OpAsmPrinter &printer, StringRef keyword, Value tile,
                         DimensionsAttr dimensions) {
  printer << tile;
  if (!dimensions || dimensions.empty())
    return;
  printer << ' ' << keyword << ' ';
  printer.printStrippedAttrOrType(dimensions);
}

ParseResult parseProducer(OpAsmParser &parser, Operand &tile,
                          DimensionsAttr &dimensions) {
  return parseFifoEnd(parser, "dimensionsToStream", tile, dimensions);
}

void printProducer(OpAsmPrinter &printer, Operation *, Value tile,
                   DimensionsAttr dimensions) {
  printFifoEnd(printer, "dimensionsToStream", tile, dimensions);
}

ParseResult parseConsumers(OpAsmParser &parser, SmallVectorImpl<Operand> &tiles,
                           DimensionListsAttr &dimensions) {
  SmallVector<DimensionsAttr> lists;
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Braces, [&] {
        return parseFifoEnd(parser, "dimensionsFromStream",
                            tiles.emplace_back(), lists.emplace_back());
      }))
    return failure();
  dimensions = DimensionListsAttr::get(parser.getContext(), lists);
  return success();
}

void printConsumers(OpAsmPrinter &printer, Operation *, OperandRange tiles,
                    DimensionListsAttr dimensions) {
  printer << '{';
  llvm::interleaveComma(llvm::seq(tiles.size()), printer, [&](size_t i) {
    printFifoEnd(printer, "dimensionsFromStream", tiles[i],
                 i < dimensions.size() ? dimensions[i] : nullptr);
  });
  printer << '}';
}

ParseResult parseSymbols(OpAsmParser &parser, ArrayAttr &symbols) {
  StringAttr only;
  if (failed(parser.parseOptionalSymbolName(only)))
    return parser.parseAttribute(symbols);
  symbols = parser.getBuilder().getArrayAttr(FlatSymbolRefAttr::get(only));
  return success();
}

void printSymbols(OpAsmPrinter &printer, Operation *, ArrayAttr symbols) {
  printer << symbols;
}

ParseResult parseSegments(OpAsmParser &parser, Region &body) {
  OptionalParseResult given = parser.parseOptionalRegion(body);
  if (body.empty())
    body.emplaceBlock();
  return given.has_value() ? *given : success();
}

void printSegments(OpAsmPrinter &printer, Operation *, Region &body) {
  printer.printRegion(body);
}

ParseResult parsePartition(OpAsmParser &parser, IntegerAttr &begin,
                           IntegerAttr &end) {
  if (failed(parser.parseOptionalKeyword("partition")))
    return success();
  return failure(parser.parseLSquare() || parseInt32(parser, begin) ||
                 parser.parseComma() || parseInt32(parser, end) ||
                 parser.parseRParen());
}

void printPartition(OpAsmPrinter &printer, Operation *, IntegerAttr begin,
                    IntegerAttr end) {
  if (begin && end)
    printer << " partition [" << begin.getInt() << ", " << end.getInt() << ')';
}

ParseResult parseNumberOrEvent(OpAsmParser &parser, Attribute &value) {
  char first = *parser.getCurrentLocation().getPointer();
  if (first == '-' || llvm::isDigit(first))
    return parser.parseAttribute(value, parser.getBuilder().getI32Type());
  value = TraceEventAttr::parseBare(parser);
  return success(value != nullptr);
}

void printNumberOrEvent(OpAsmPrinter &printer, Operation *, Attribute value) {
  if (auto event = dyn_cast<TraceEventAttr>(value))
    event.printBare(printer);
  else
    printer.printAttributeWithoutType(value);
}

ParseResult parseBundle(OpAsmParser &parser, WireBundleAttr &bundle) {
  SMLoc at = parser.getCurrentLocation();
  std::string word;
  if (failed(parser.parseOptionalKeywordOrString(&word)))
    return parser.emitError(at, "expected a kind of port, such as DMA");
  std::optional<WireBundle> found = symbolizeWireBundle(newestKeyword(word));
  if (!found)
    return parser.emitError(at, "a switch has no ports called ") << word;
  bundle = WireBundleAttr::get(parser.getContext(), *found);
  return success();
}

void printBundle(OpAsmPrinter &printer, Operation *, WireBundleAttr bundle) {
  printer << stringifyWireBundle(bundle.getValue());
}

ParseResult parsePort(OpAsmParser &parser, WireBundleAttr &bundle,
                      IntegerAttr &channel) {
  return failure(parseBundle(parser, bundle) || parser.parseColon() ||
                 parseInt32(parser, channel));
}

void printPort(OpAsmPrinter &printer, Operation *, WireBundleAttr bundle,
               IntegerAttr channel) {
  printer << stringifyWireBundle(bundle.getValue()) << " : "
          << channel.getInt();
}

ParseResult parseVia(OpAsmParser &parser, SmallVectorImpl<Operand> &tiles,
                     DenseI32ArrayAttr &ports) {
  if (failed(parser.parseOptionalKeyword("via")))
    return success();
  SmallVector<int32_t> numbers;
  auto parseOnePort = [&]() -> ParseResult {
    WireBundleAttr bundle;
    IntegerAttr channel;
    if (parsePort(parser, bundle, channel))
      return failure();
    numbers.push_back(static_cast<int32_t>(bundle.getValue()));
    numbers.push_back(static_cast<int32_t>(channel.getInt()));
    return success();
  };
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, [&] {
        return failure(parser.parseOperand(tiles.emplace_back()) ||
                       parser.parseColon() || parseOnePort() ||
                       parser.parseArrow() || parseOnePort());
      }))
    return failure();
  if (!tiles.empty())
    ports = parser.getBuilder().getDenseI32ArrayAttr(numbers);
  return success();
}

void printVia(OpAsmPrinter &printer, Operation *, OperandRange tiles,
              DenseI32ArrayAttr ports) {
  if (tiles.empty())
    return;
  ArrayRef<int32_t> rest = ports;
  auto printOnePort = [&] {
    printer << stringifyWireBundle(static_cast<WireBundle>(rest[0])) << " : "
            << rest[1];
    rest = rest.drop_front(2);
  };
  printer << " via (";
  llvm::interleaveComma(tiles, printer, [&](Value tile) {
    printer << tile << " : ";
    printOnePort();
    printer << " -> ";
    printOnePort();
  });
  printer << ')';
}

void printLinkOffsets(OpAsmPrinter &printer, Operation *, ArrayAttr sources,
                      ArrayAttr destinations) {
  printer << sources << ' ' << destinations;
}

ParseResult parseDeviceName(OpAsmParser &parser, DeviceNameAttr &name) {
  SMLoc at = parser.getCurrentLocation();
  std::string word;
  if (parser.parseKeywordOrString(&word))
    return failure();
  std::optional<DeviceName> found = symbolizeDeviceName(newestKeyword(word));
  if (StringRef(word).starts_with("npu3"))
    return notModelled(parser.emitError(at), "the AIE4 array of " + word);
  if (found && word != newestKeyword(word))
    compilersOf(parser.getContext())
        .noteSpellingBefore(word == "ipu" ? Feature::NpuNames
                                          : Feature::FourColumnNpu1);
  if (!found) {
    InFlightDiagnostic error = parser.emitError(at, "there is no device '");
    error << word << "'; there are ";
    llvm::interleaveComma(
        allTargetModels(), error,
        [&](const TargetModel &device) { error << StringRef(device.name); });
    return error;
  }
  name = DeviceNameAttr::get(parser.getContext(), *found);
  return success();
}

void printDeviceName(OpAsmPrinter &printer, Operation *, DeviceNameAttr name) {
  printer << stringifyDeviceName(name.getValue());
}

void printWords(OpAsmPrinter &printer, Operation *op) {
  printer << '(' << op->getOperands() << ')';
  printer.printOptionalAttrDict(op->getAttrs());
  printer << " : " << op->getOperandTypes();
}

void printNumber(OpAsmPrinter &printer, OpFoldResult number,
                 unsigned usualBits) {
  auto value = dyn_cast<Value>(number);
  if (!value) {
    printer << cast<IntegerAttr>(cast<Attribute>(number)).getInt();
    return;
  }
  printer << value;
  if (!value.getType().isInteger(usualBits))
    printer << " : " << value.getType();
}

void printNumbers(OpAsmPrinter &printer, ArrayRef<OpFoldResult> numbers) {
  printer << '[';
  llvm::interleaveComma(numbers, printer, [&](OpFoldResult number) {
    printNumber(printer, number, 64);
  });
  printer << ']';
}

} // namespace tileproof::aie
