// The rules of addr_add.

#include "Visa/Model/Slots.h"
#include "Visa/Rules/Families.h"

namespace tileproof::visa {

void checkAddress(const Checker &check) {
  const Operand &dst = check.inst.get(slot::addressDst);
  // A variable may be shorter than what is written to it: only the registers
  // bound it.
  int64_t end = dst.value + check.inst.lanes;
  if (end > check.target.addressRegisters())
    check.flag(Rule::VisaAddressRegisters, dst,
               cat("addr_add writes addresses ", dst.value, " to ", end - 1,
                   ", but ", check.target.name(), " has ",
                   check.target.addressRegisters(), " address registers"));

  const Operand &base = check.inst.get(slot::addressBase);
  if (base.variable->predefined && base.variable->kind != VariableKind::Sampler)
    check.flag(Rule::VisaAddressOfPredefined, base,
               cat("addr_add takes the address of a declared variable, but ",
                   base.variable->name, " is predefined"));
}

} // namespace tileproof::visa
