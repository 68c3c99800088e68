// The pieces of syntax that the ops name as `custom<...>`, and those that their
// hand-written parsers share.

#ifndef TILEPROOF_DIALECT_IR_DIRECTIVES_H
#define TILEPROOF_DIALECT_IR_DIRECTIVES_H

#include "Dialect/IR/Dialects.h"

namespace tileproof::aie {

using Operand = mlir::OpAsmParser::UnresolvedOperand;

/// Reads a keyword of an enum, bare or in quotes.
template <typename Enum>
mlir::ParseResult parseKeyword(mlir::OpAsmParser &parser, Enum &value,
                               llvm::StringRef what) {
  llvm::SMLoc at = parser.getCurrentLocation();
  std::string word;
  if (mlir::failed(parser.parseOptionalKeywordOrString(&word)))
    return parser.emitError(at, "expected ") << what;
  std::optional<Enum> found = symbolizeEnum<Enum>(word);
  if (!found)
    return parser.emitError(at, "expected ") << what << ", not " << word;
  value = *found;
  return mlir::success();
}

/// Fails if an attribute of `state` is of the wrong kind for its op, which
/// would otherwise be dropped in silence.
mlir::ParseResult checkAttributes(mlir::OpAsmParser &parser,
                                  mlir::OperationState &state);
/// Reads an optional `{...}` and checks it.
mlir::ParseResult parseAttributes(mlir::OpAsmParser &parser,
                                  mlir::OperationState &state);

/// `@name(%argument: type, ...) attributes {...} { body }`, where the name, the
/// arguments and the attributes may each be left out.
mlir::ParseResult parseProcedure(mlir::OpAsmParser &parser,
                                 mlir::OperationState &state);
void printProcedure(mlir::OpAsmPrinter &printer, mlir::Operation *op);

/// A number, or `?`.
mlir::ParseResult parseCoordinate(mlir::OpAsmParser &parser,
                                  mlir::IntegerAttr &number);
void printCoordinate(mlir::OpAsmPrinter &printer, mlir::Operation *,
                     mlir::IntegerAttr number);

/// An optional `= dense<...>`, whose shape is that of `type`.
mlir::ParseResult parseInitialValue(mlir::OpAsmParser &parser, mlir::Type type,
                                    mlir::ElementsAttr &value);
void printInitialValue(mlir::OpAsmPrinter &printer, mlir::Operation *,
                       mlir::Type, mlir::ElementsAttr value);

/// A number, or `@endpoint`.
mlir::ParseResult parseChannel(mlir::OpAsmParser &parser,
                               mlir::IntegerAttr &number,
                               mlir::FlatSymbolRefAttr &endpoint);
void printChannel(mlir::OpAsmPrinter &printer, mlir::Operation *,
                  mlir::IntegerAttr number, mlir::FlatSymbolRefAttr endpoint);

/// An optional `Produce,` or `Consume,`.
mlir::ParseResult parsePortPrefix(mlir::OpAsmParser &parser,
                                  FifoPortAttr &port);
void printPortPrefix(mlir::OpAsmPrinter &printer, mlir::Operation *,
                     FifoPortAttr port);

/// `%tile dimensionsToStream [...]`.
mlir::ParseResult parseProducer(mlir::OpAsmParser &parser, Operand &tile,
                                DimensionsAttr &dimensions);
void printProducer(mlir::OpAsmPrinter &printer, mlir::Operation *,
                   mlir::Value tile, DimensionsAttr dimensions);

/// `{%tile dimensionsFromStream [...], ...}`.
mlir::ParseResult parseConsumers(mlir::OpAsmParser &parser,
                                 llvm::SmallVectorImpl<Operand> &tiles,
                                 DimensionListsAttr &dimensions);
void printConsumers(mlir::OpAsmPrinter &printer, mlir::Operation *,
                    mlir::OperandRange tiles, DimensionListsAttr dimensions);

/// `@a`, or `[@a, @b]`.
mlir::ParseResult parseSymbols(mlir::OpAsmParser &parser,
                               mlir::ArrayAttr &symbols);
void printSymbols(mlir::OpAsmPrinter &printer, mlir::Operation *,
                  mlir::ArrayAttr symbols);

/// An optional `{ ... }`. The region gets its block either way.
mlir::ParseResult parseSegments(mlir::OpAsmParser &parser, mlir::Region &body);
void printSegments(mlir::OpAsmPrinter &printer, mlir::Operation *,
                   mlir::Region &body);

/// An optional `partition [0, 16)`.
mlir::ParseResult parsePartition(mlir::OpAsmParser &parser,
                                 mlir::IntegerAttr &begin,
                                 mlir::IntegerAttr &end);
void printPartition(mlir::OpAsmPrinter &printer, mlir::Operation *,
                    mlir::IntegerAttr begin, mlir::IntegerAttr end);

mlir::ParseResult parseNumberOrEvent(mlir::OpAsmParser &parser,
                                     mlir::Attribute &value);
void printNumberOrEvent(mlir::OpAsmPrinter &printer, mlir::Operation *,
                        mlir::Attribute value);

mlir::ParseResult parseBundle(mlir::OpAsmParser &parser,
                              WireBundleAttr &bundle);
void printBundle(mlir::OpAsmPrinter &printer, mlir::Operation *,
                 WireBundleAttr bundle);

/// `DMA : 0`.
mlir::ParseResult parsePort(mlir::OpAsmParser &parser, WireBundleAttr &bundle,
                            mlir::IntegerAttr &channel);
void printPort(mlir::OpAsmPrinter &printer, mlir::Operation *,
               WireBundleAttr bundle, mlir::IntegerAttr channel);

/// An optional `via (%tile : South : 0 -> North : 1, ...)`. `ports` holds the
/// bundle and channel by which each hop enters, and those by which it leaves.
mlir::ParseResult parseVia(mlir::OpAsmParser &parser,
                           llvm::SmallVectorImpl<Operand> &tiles,
                           mlir::DenseI32ArrayAttr &ports);
void printVia(mlir::OpAsmPrinter &printer, mlir::Operation *,
              mlir::OperandRange tiles, mlir::DenseI32ArrayAttr ports);

/// `[a, b] [c, d]`. Both are left null where neither is given.
mlir::ParseResult parseLinkOffsets(mlir::OpAsmParser &parser,
                                   mlir::ArrayAttr &sources,
                                   mlir::ArrayAttr &destinations);
void printLinkOffsets(mlir::OpAsmPrinter &printer, mlir::Operation *,
                      mlir::ArrayAttr sources, mlir::ArrayAttr destinations);

mlir::ParseResult parseDeviceName(mlir::OpAsmParser &parser,
                                  DeviceNameAttr &name);
void printDeviceName(mlir::OpAsmPrinter &printer, mlir::Operation *,
                     DeviceNameAttr name);

/// Prints `(%a, %b) {...} : i32, i32`.
void printWords(mlir::OpAsmPrinter &printer, mlir::Operation *op);

/// Prints a literal, or a value with its type unless that has `usualBits`.
void printNumber(mlir::OpAsmPrinter &printer, mlir::OpFoldResult number,
                 unsigned usualBits);
/// Prints `[a, b]`, where values are usually of 64 bits.
void printNumbers(mlir::OpAsmPrinter &printer,
                  llvm::ArrayRef<mlir::OpFoldResult> numbers);

} // namespace tileproof::aie

#endif
