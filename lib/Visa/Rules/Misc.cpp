// The rules of raw sends, URB writes and motion estimation. Matrix.cpp has
// those of dpas, which Intel counts among these.

#include "Visa/Model/Forms.h"
#include "Visa/Rules/Families.h"

namespace tileproof::visa {

namespace {

void checkSend(const Checker &check) {
  const Operand &source = check.inst.get(slot::sourceLength);
  const Operand &result = check.inst.get(slot::resultLength);
  const Operand &descriptor = check.inst.get(slot::descriptor);
  auto checkLength = [&](const Operand &length, int64_t low, int64_t high,
                         int64_t asked) {
    if (check.requireRange(length, low, high) &&
        descriptor.kind == OperandKind::Immediate && asked > length.value)
      check.flag(Rule::VisaDescriptor, descriptor,
                 cat("the descriptor has a ", length.slot->role, " of ",
                     counted(asked, "register"), ", but ", check.inst.name(),
                     " gives ", length.value));
  };
  checkLength(source, 1, 15, descriptor.value >> 25 & 0xF);
  checkLength(result, 0, 16, descriptor.value >> 20 & 0x1F);
}

void checkSplitSend(const Checker &check) {
  constexpr int64_t mostRegisters = 32;
  std::span<const SuffixValue> lengths = std::span(check.inst.suffixes).last(3);
  check.requireRange(lengths[0].at, slot::sourceLength.role, lengths[0].number,
                     1, mostRegisters);
  check.requireRange(lengths[1].at, slot::secondLength.role, lengths[1].number,
                     0, mostRegisters);
  check.requireRange(lengths[2].at, slot::resultLength.role, lengths[2].number,
                     0, mostRegisters);
}

void checkSendg(const Checker &check) {
  constexpr int descriptorBits = 47;
  const Instruction &inst = check.inst;
  check.requireMode64(inst.at, inst.name());
  const SuffixValue &unit = inst.get(suffix::sendUnit);
  check.requireRange(unit.at, suffix::sendUnit.role, unit.number, 0, 15);
  // These lengths count bytes.
  int64_t registerBytes = check.target.registerBytes();
  check.requireRange(inst.get(slot::resultLength), 0, 32 * registerBytes);
  check.requireRange(inst.get(slot::sourceLength), 0, 31 * registerBytes);
  check.requireRange(inst.get(slot::secondLength), 0, 31 * registerBytes);
  const Operand &descriptor = inst.get(slot::descriptorNumber);
  if (descriptor.value >> descriptorBits != 0)
    check.flag(Rule::VisaDescriptor, descriptor,
               cat("the descriptor of ", inst.name(), " has bits 0 to ",
                   descriptorBits - 1, ", but this sets a higher one"));
}

void checkUrbWrite(const Checker &check) {
  check.requireLanes("1 8");
  check.requireRange(check.inst.get(slot::outputCount), 1, 8);
  check.requireRange(check.inst.get(slot::globalOffset), 0, 2047);
}

void checkMotionSearch(const Checker &check) {
  check.requireRange(check.inst.get(slot::streamMode), 0, 3);
  const Operand &control = check.inst.get(slot::searchControl);
  check.requireOneOf(Rule::VisaOutOfRange, control.at, control.slot->role,
                     control.value, "0 1 3 7");
}

} // namespace

void checkMisc(const Checker &check) {
  const Instruction &inst = check.inst;
  if (inst.is(form::send))
    checkSend(check);
  else if (inst.is(form::splitSend) || inst.is(form::conditionalSplitSend))
    checkSplitSend(check);
  else if (inst.is(form::sendg))
    checkSendg(check);
  else if (inst.is(form::urbWrite))
    checkUrbWrite(check);
  else if (inst.is(form::vmeIme))
    checkMotionSearch(check);
}

} // namespace tileproof::visa
