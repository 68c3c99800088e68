// The rules of cmp. Its form already keeps the destination direct.

#include "Visa/Model/Forms.h"
#include "Visa/Rules/Families.h"

namespace tileproof::visa {

void checkCompare(const Checker &check) {
  const Instruction &inst = check.inst;
  if (!inst.find(suffix::relation))
    check.flag(Rule::VisaCmpWithoutRelation, inst.at,
               cat("cmp has no relation; write ",
                   either(suffix::relation.words, "cmp.")));

  const Operand &left = inst.get(slot::src0);
  const Operand &right = inst.get(slot::src1);
  if (types::anyIntegers.has(left.type) != types::anyIntegers.has(right.type) &&
      !isBfMixedMode(inst))
    check.flag(Rule::VisaCmpMixedTypes, right,
               cat("cmp compares a float with an integer: ",
                   Checker::typeOf(left), " and ", Checker::typeOf(right)));
}

} // namespace tileproof::visa
