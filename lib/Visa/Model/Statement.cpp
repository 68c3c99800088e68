#include "Visa/Model/Statement.h"

namespace tileproof::visa {

const SuffixValue *Instruction::find(const Suffix &suffix) const {
  for (const SuffixValue &value : suffixes)
    if (value.suffix == &suffix)
      return &value;
  return nullptr;
}

const Operand *Instruction::find(const Slot &slot) const {
  for (const Operand &operand : operands)
    if (operand.slot == &slot)
      return &operand;
  return nullptr;
}

} // namespace tileproof::visa
