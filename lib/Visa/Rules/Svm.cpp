// The rules of shared-virtual-memory messages.

#include "Visa/Model/Forms.h"
#include "Visa/Rules/Families.h"

namespace tileproof::visa {

void checkSvm(const Checker &check) {
  const Instruction &inst = check.inst;
  if (inst.is(form::svmBlock))
    check.requireOneOf(Rule::VisaBlockSize, inst.lanesAt, "count of owords",
                       inst.owords, "1 2 4 8 16");
  else if (!inst.is(Trait::Atomic))
    check.requireLanes("1 2 4 8 16");
  else if (inst.lanes == 32)
    check.flag(Rule::VisaMessageTooWide, inst.lanesAt,
               "an SVM message runs at most 16 lanes, but this runs 32");
}

} // namespace tileproof::visa
