// Decides which findings are one fault that several like ops have.

#ifndef TILEPROOF_DRIVER_REPEATS_H
#define TILEPROOF_DRIVER_REPEATS_H

#include "Diagnostics/Finding.h"
#include "Dialect/Reader/OpTable.h"

namespace tileproof {

/// Gives the same `repeatKey` to those findings with `repeatsInLikeOps` that
/// have the same message id and like ops. Two ops are alike if they have the
/// same kind, types and sizes. In a core they must also stand at the same place
/// of like bodies. No name, tile or line counts. The table is made only if it
/// is needed.
void markRepeats(llvm::function_ref<OpTable()> makeTable, FindingList &report);

} // namespace tileproof

#endif
