// The rules of LSC's 2D block messages.

#include "Visa/Model/Slots.h"
#include "Visa/Rules/Families.h"

namespace tileproof::visa {

namespace {

void refuse(const Checker &check, const std::string &message) {
  check.flag(Rule::VisaBlockSize, check.inst.shape.at, message);
}

void checkTyped(const Checker &check) {
  constexpr int64_t widest = 64;
  constexpr int64_t mostBytes = 256;
  const DataShape &shape = check.inst.shape;
  if (shape.width > widest || shape.width * shape.height > mostBytes)
    refuse(check, cat("a typed block is at most ", widest,
                      " bytes wide and holds at most ", mostBytes,
                      ", but this is ", shape.text));
}

void checkRows(const Checker &check, bool widePrefetch) {
  constexpr int64_t widePrefetchBytes = 256;
  const Instruction &inst = check.inst;
  const DataShape &shape = inst.shape;
  int64_t bytes = shape.blocks * shape.width * shape.memoryBytes;
  int64_t mostBytes = inst.is(Trait::Store) ? 512 : 64;
  if (bytes > mostBytes && !(widePrefetch && bytes == widePrefetchBytes))
    refuse(check,
           cat("a row of ", inst.name(), " holds at most ", mostBytes, " bytes",
               widePrefetch ? cat(", or exactly ", widePrefetchBytes) : "",
               ", but one of ", shape.text, " holds ", bytes));

  constexpr int64_t mostStoredRows = 8;
  bool large = check.target.has(Feature::LargeBlocks);
  int64_t rows = shape.transposed ? shape.width : shape.height;
  int64_t mostRows = large ? 64 : 32;
  if (rows > mostRows)
    refuse(check,
           cat("a block has at most ", mostRows, " rows on ",
               check.target.name(), ", but ", shape.text, " has ", rows));
  else if (inst.is(Trait::Store) && rows > mostStoredRows && !large)
    check.flag(Rule::VisaBlockStoreHeight, shape.at,
               cat("the hardware stores at most ", mostStoredRows,
                   " rows at once, but ", shape.text, " has ", rows));
}

void checkBlockCount(const Checker &check, bool widePrefetch) {
  const DataShape &shape = check.inst.shape;
  WordList allowed = shape.memoryBytes == 8 ? "1" : "1 2";
  std::string when = cat(" for d", 8 * shape.memoryBytes);
  if (shape.memoryBytes < 4 || widePrefetch)
    allowed = "1 2 4";
  if (check.inst.is(Trait::Store) || (shape.transposed && !shape.vnni)) {
    allowed = "1";
    when = check.inst.is(Trait::Store) ? "" : " when it transposes";
  }
  check.requireOneOf(Rule::VisaBlockSize, shape.at, "block count", shape.blocks,
                     allowed, when);
}

void checkElements(const Checker &check) {
  const DataShape &shape = check.inst.shape;
  auto refuseShape = [&](std::string_view demand) {
    check.flag(Rule::VisaLscDataShape, shape.at,
               cat(demand, ", but this is ", shape.text));
  };
  if (shape.widens())
    refuseShape("a block is of d8, d16, d32 or d64");
  else if (check.inst.is(Trait::Store) && shape.vnni)
    refuseShape("only a load has the VNNI transform");
  else if (check.inst.is(Trait::Load) && shape.transposed &&
           shape.memoryBytes < 4)
    refuseShape("a transposed block is of d32 or d64");
}

} // namespace

void checkLscBlock(const Checker &check) {
  const Instruction &inst = check.inst;
  const DataShape &shape = inst.shape;
  for (const Operand &operand : inst.operands)
    if (operand.kind == OperandKind::Element &&
        operand.slot != &slot::lscSurface)
      check.forbidNull(operand);
  if (!check.target.has(Feature::NativeBlock2d))
    check.flag(
        Rule::VisaOpcodeNotNative, inst.at,
        check.lacks(Feature::NativeBlock2d, cat("hardware for ", inst.name())));

  size_t before = check.report.findings().size();
  const Operand &data =
      inst.get(inst.is(Trait::Load) ? slot::lscResult : slot::lscData);
  if (shape.layout == DataShape::Layout::TypedBlock) {
    checkTyped(check);
  } else {
    bool widePrefetch = inst.is(Trait::Load) && data.isNull() &&
                        check.target.has(Feature::LargeBlocks);
    checkElements(check);
    checkRows(check, widePrefetch);
    checkBlockCount(check, widePrefetch);
  }
  // Padding between rows and blocks only adds to this.
  if (check.report.findings().size() == before)
    check.warnOfOverrun(Rule::VisaPayloadOverrun, data,
                        data.value + shape.blocks * shape.width * shape.height *
                                         shape.memoryBytes);
}

} // namespace tileproof::visa
