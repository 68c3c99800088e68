// The rules of LSC messages: shapes, atomics, addresses and fences.
// LscBlock.cpp has those of 2D blocks, and LscCaches.cpp those of cache
// controls.

#include "Visa/Model/Forms.h"
#include "Visa/Rules/Families.h"

#include <algorithm>

namespace tileproof::visa {

namespace {

void refuseShape(const Checker &check, const std::string &demand) {
  const DataShape &shape = check.inst.shape;
  check.flag(Rule::VisaLscDataShape, shape.at,
             cat(demand, ", but this is ", shape.text));
}

/// Whether the elements are arranged as the message can move them.
bool checkLayout(const Checker &check) {
  const Instruction &inst = check.inst;
  const DataShape &shape = inst.shape;
  size_t before = check.report.findings().size();
  if (shape.transposed)
    check.requireLanes("1", " for transposed data");
  if (inst.is(Trait::Atomic)) {
    bool word = shape.widens() && shape.memoryBytes == 2 && !shape.high;
    if (shape.transposed || shape.length != 1 ||
        (shape.memoryBytes < 4 && !word))
      refuseShape(
          check,
          "an atomic takes one untransposed element of d16u32, d32 or d64");
  } else if (inst.is(Trait::Quad)) {
    bool mayHaveGaps = !inst.is(form::lscStore) ||
                       (check.target.inMode64() && inst.unit() != "tgm");
    if (shape.transposed)
      refuseShape(check, "a quad message is not transposed");
    else if (!mayHaveGaps &&
             !std::string_view("xyzw").starts_with(shape.channels))
      check.flag(Rule::VisaChannels, shape.at,
                 cat("a quad store writes x, xy, xyz or xyzw, but this writes ",
                     shape.channels));
  } else if (shape.length > 1 && shape.widens()) {
    refuseShape(check, "a widening type takes no vector");
  } else if (shape.length > 1 && !shape.transposed) {
    if (shape.memoryBytes < 4)
      refuseShape(check, "a vector for each lane must be of d32 or d64");
    check.requireOneOf(Rule::VisaLscDataShape, shape.at, "vector length",
                       shape.length,
                       inst.unit() == "ugml" ? "1 2 4" : "1 2 3 4 8",
                       cat(" on .", inst.unit(), " unless it is transposed"));
  }
  return check.report.findings().size() == before;
}

void checkDataSize(const Checker &check, const Operand &data) {
  constexpr int64_t mostRegisters = 8;
  const Instruction &inst = check.inst;
  const DataShape &shape = inst.shape;
  int64_t registerBytes = check.target.registerBytes();
  // Each element of a lane's vector starts a register.
  int64_t rows = shape.transposed ? 1 : shape.length;
  int64_t rowBytes =
      (shape.transposed ? shape.length : inst.lanes) * shape.registerBytes;
  int64_t rowRegisters = std::max<int64_t>(1, rowBytes / registerBytes);
  int64_t registers = rows * rowRegisters;
  if (registers > mostRegisters) {
    check.flag(Rule::VisaLscDataShape, shape.at,
               cat("a message moves at most ", mostRegisters,
                   " registers, but ", counted(inst.lanes, "lane"), " of ",
                   shape.text, " fill ", registers));
    return;
  }
  if (inst.is(Trait::Status) || data.variable->underlying.variable)
    return;

  // The compiler refuses a result that is short by whole registers, in the
  // cases where it looks; it allows 32 lanes half of what they need.
  const Variable &root = *data.variable->root.variable;
  int64_t room = std::max<int64_t>(1, root.bytes() / registerBytes) *
                 (inst.lanes == 32 ? 2 : 1);
  bool looks = data.slot->written && inst.lanes >= check.target.nativeLanes() &&
               inst.unit() != "tgm" && !check.target.inMode64();
  if (looks && room < registers)
    noteDeclaration(
        check.flag(Rule::VisaLscResultSize, data.at,
                   cat(counted(inst.lanes, "lane"), " of ", shape.text,
                       " fill ", registers * registerBytes, " bytes, but ",
                       quote(root.name), " has ", root.bytes())),
        root);
  else
    check.warnOfOverrun(Rule::VisaPayloadOverrun, data,
                        data.value + (rows - 1) * rowRegisters * registerBytes +
                            rowBytes);
}

void checkAppendCounter(const Checker &check) {
  const Instruction &inst = check.inst;
  if (inst.unit() != "ugm")
    check.flag(
        Rule::VisaLscUnit, inst.suffixes.front().at,
        cat("an append counter is on .ugm, but this is on .", inst.unit()));
  if (inst.shape.memoryBytes != 4)
    refuseShape(check, "an append counter is d32");
  if (!inst.address.isStateful())
    check.flag(
        Rule::VisaLscAddressModel, inst.address.at,
        cat("an append counter belongs to a surface, so its address cannot be ",
            inst.address.model));
}

void checkLscAtomic(const Checker &check) {
  const Instruction &inst = check.inst;
  std::string_view unit = inst.unit();
  if (unit == "slm" && inst.shape.memoryBytes == 8 &&
      inst.name() != "lsc_atomic_icas")
    refuseShape(check, "on .slm only lsc_atomic_icas takes 64 bits");
  if (inst.is(Trait::FloatAdd) && unit != "ugm") {
    Feature needed =
        unit == "slm" ? Feature::FloatAddOnSlm : Feature::FloatAddOnUgml;
    check.requireFeature(unit == "tgm" ? Feature::FloatAddOnTgm : needed,
                         inst.suffixes.front().at,
                         cat(inst.name(), " on .", unit));
  }
  if (inst.is(Trait::AppendCounter))
    checkAppendCounter(check);

  auto checkData = [&](const Operand *data, bool used) {
    if (data && used)
      check.forbidNull(*data);
    else if (data)
      check.requireNull(*data);
  };
  checkData(inst.find(slot::atomicData), !inst.is(Trait::NoData));
  checkData(inst.find(slot::atomicSecondData), inst.is(Trait::TwoData));
  checkData(inst.find(slot::counterSecondData), false);
}

void checkModel(const Checker &check) {
  const Instruction &inst = check.inst;
  const LscAddress &address = inst.address;
  const Operand *surface = inst.find(slot::lscSurface);
  bool mustBeFlat = inst.unit() == "slm" || inst.is(form::cacheControl) ||
                    (inst.is(Trait::Block2d) && inst.unit() != "tgm");
  if (address.isStateful()) {
    check.forbidNull(*surface);
    if (mustBeFlat)
      check.flag(Rule::VisaLscAddressModel, address.at,
                 cat("the address of ", inst.name(), ".", inst.unit(),
                     " must be flat, but is ", address.model));
  } else if (inst.unit() == "tgm") {
    check.flag(Rule::VisaLscAddressModel, address.at,
               cat("an address on .tgm must be bti, ss, bss or surf, but is ",
                   address.model));
  } else if (surface && !surface->isNull() &&
             (surface->variable || surface->value != 0)) {
    check.requireMode64(surface->at, "a flat address with a base");
  }
}

void checkAddressSize(const Checker &check) {
  constexpr int64_t largestShortOffset = 0x7FFF;
  const Instruction &inst = check.inst;
  const LscAddress &address = inst.address;
  WordList allowed = inst.unit() == "slm" ? "16 32" : "32 64";
  if (inst.unit() == "tgm")
    allowed = "32";
  if (inst.is(form::cacheControl))
    allowed = "64";
  if (!isAmong(cat(address.bits), allowed)) {
    check.flag(Rule::VisaLscAddressSize, address.bitsAt,
               cat("the addresses of ", inst.name(), ".", inst.unit(),
                   " must be ", either(allowed, ":a"), ", but are :a",
                   address.bits));
    return;
  }
  const Operand *addresses = inst.find(slot::addresses);
  if (!addresses)
    return;
  if (address.bits == 16)
    check.requireRange(address.at, "offset to a 16-bit address", address.offset,
                       -largestShortOffset, largestShortOffset);
  else if (!check.requireType(
               *addresses, address.bits == 64 ? types::qwords : types::dwords,
               address.bits == 64 ? " for :a64" : " for :a32"))
    return;
  if (!inst.shape.transposed && !inst.is(Trait::Strided))
    check.warnOfOverrun(Rule::VisaPayloadOverrun, *addresses,
                        addresses->value + inst.lanes * address.bits / 8);
}

void checkAddresses(const Checker &check) {
  constexpr int64_t largestStride = 0xFFFF;
  const Instruction &inst = check.inst;
  checkModel(check);
  if (inst.address.bits != 0)
    checkAddressSize(check);
  if (inst.address.scale != 1)
    check.requireMode64(inst.address.at,
                        cat("an address scaled by ", inst.address.scale));
  if (const Operand *u = inst.find(slot::u))
    check.forbidNull(*u);
  if (const Operand *stride = inst.find(slot::stride);
      stride && check.forbidNull(*stride))
    check.requireRange(*stride, 0, largestStride);
}

void checkUnit(const Checker &check) {
  const Instruction &inst = check.inst;
  Position at = inst.suffixes.front().at;
  if (inst.is(form::cacheControl)) {
    check.requireMode64(inst.at, inst.name());
    if (inst.unit() != "ugm")
      check.flag(
          Rule::VisaLscUnit, at,
          cat(inst.name(), " is for .ugm, but this is on .", inst.unit()));
  } else if (inst.unit() == "tgm" &&
             (inst.is(form::lscLoad) || inst.is(form::lscStore)) &&
             !inst.is(Trait::Quad)) {
    check.flag(Rule::VisaLscUnit, at,
               cat(".tgm takes lsc_load_quad and lsc_store_quad, but not ",
                   inst.name()));
  }
}

void checkFence(const Checker &check) {
  const SuffixValue &operation = check.inst.get(suffix::fenceOperation);
  const SuffixValue &scope = check.inst.get(suffix::fenceScope);
  if (check.inst.unit() == "slm" &&
      (operation.text != "none" || scope.text != "group"))
    check.flag(Rule::VisaLscFence,
               operation.text != "none" ? operation.at : scope.at,
               cat("a fence on .slm must be .none.group, but is .",
                   operation.text, ".", scope.text));
}

} // namespace

void checkLsc(const Checker &check) {
  const Instruction &inst = check.inst;
  if (inst.is(form::lscFence)) {
    checkFence(check);
    return;
  }
  checkUnit(check);
  checkLscCaches(check);
  checkAddresses(check);
  if (inst.is(Trait::Atomic))
    checkLscAtomic(check);

  const Operand *data =
      inst.find(inst.is(Trait::Load) || inst.is(Trait::Atomic) ? slot::lscResult
                                                               : slot::lscData);
  if (!data)
    return;
  if (inst.is(Trait::Store))
    check.forbidNull(*data);
  if (inst.is(Trait::Block2d))
    checkLscBlock(check);
  else if (checkLayout(check))
    checkDataSize(check, *data);
}

} // namespace tileproof::visa
