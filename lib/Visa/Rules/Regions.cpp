// The rules of regions: their widths and strides, and the bytes they reach.

#include "Visa/Rules/Families.h"

namespace tileproof::visa {

namespace {

/// Whether the region can be laid over the instruction's lanes.
bool checkShape(const Checker &check, const Operand &operand) {
  const Region &region = operand.region;
  int64_t lanes = check.inst.lanes;
  auto refuse = [&](const auto &...words) {
    check.flag(Rule::VisaRegion, operand, cat(check.roleOf(operand), words...));
    return false;
  };
  if (operand.slot->written)
    return region.horizontal != 0 ||
           refuse(" must have a stride of 1, 2 or 4, but has 0");
  if (region.width == 0 || region.width > lanes)
    return refuse(" must have a width from 1 to the execution size, ", lanes,
                  ", but has ", region.width);
  int64_t addresses = lanes / region.width;
  if (region.shape == Region::Shape::Rows &&
      addresses > check.target.addressRegisters())
    return refuse(" needs ", addresses, " addresses, one for each row, but ",
                  check.target.name(), " has ", check.target.addressRegisters(),
                  " address registers");
  return true;
}

/// From the first byte of the first element to the last byte of the last.
int64_t spanOf(const Operand &operand, int64_t lanes) {
  const Region &region = operand.region;
  int64_t last = region.shape == Region::Shape::Stride
                     ? (lanes - 1) * region.horizontal
                     : (lanes / region.width - 1) * region.vertical +
                           (region.width - 1) * region.horizontal;
  return (last + 1) * sizeOf(operand.type);
}

/// The compiler splits moves, arithmetic, logic and comparisons that reach
/// further, but nothing else.
void checkTwoRegisters(const Checker &check, const Operand &operand,
                       int64_t span) {
  int64_t registerBytes = check.target.registerBytes();
  int64_t begin = operand.variable->root.offset + check.offsetOf(operand);
  int64_t touched =
      (begin + span - 1) / registerBytes - begin / registerBytes + 1;
  if (touched > 2)
    check.flag(Rule::VisaRegionSpan, operand,
               cat(check.roleOf(operand), " may touch 2 registers, but its ",
                   span, " bytes from byte ", begin, " of ",
                   quote(operand.variable->root.variable->name), " touch ",
                   touched));
}

/// Whether the offsets fit the bytes that the compiler keeps them in.
bool checkOffsets(const Checker &check, const Operand &operand) {
  constexpr int64_t span = 256;
  bool byRow = operand.row >= span;
  int64_t offset = byRow ? operand.row : operand.column;
  if (offset >= span)
    check.flag(Rule::VisaOffsetWraps, operand,
               cat("the compiler keeps a ", byRow ? "row" : "column",
                   " offset in 8 bits, so it reads ", offset, " as ",
                   offset % span));
  return offset < span;
}

} // namespace

void checkRegion(const Checker &check, const Operand &operand) {
  const Instruction &inst = check.inst;
  bool direct = operand.kind == OperandKind::Direct;
  if (!direct && operand.kind != OperandKind::Indirect &&
      operand.kind != OperandKind::Element)
    return;
  // These read a scalar, or a layout of their own, whatever the region says.
  bool ignored = operand.kind == OperandKind::Element ||
                 inst.opcode->family == Family::Dataport ||
                 inst.name() == "plane";
  if (!ignored && !checkShape(check, operand))
    return;
  if (operand.kind == OperandKind::Indirect || !checkOffsets(check, operand) ||
      operand.variable->predefined)
    return;

  int64_t span = ignored ? sizeOf(operand.type) : spanOf(operand, inst.lanes);
  if (!ignored && !inst.opcode->isAlu())
    checkTwoRegisters(check, operand, span);
  // The high halves of the products start at the next register.
  if (int64_t registerBytes = check.target.registerBytes();
      inst.name() == "madw" && operand.slot->written)
    span += (span + registerBytes - 1) / registerBytes * registerBytes;
  check.warnOfOverrun(Rule::VisaRegionOverrun, operand,
                      check.offsetOf(operand) + span);
}

} // namespace tileproof::visa
