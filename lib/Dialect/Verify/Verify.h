// Reports every independent fault of a module in one run: first those of its
// structure, then what breaks the rules of the aie and aiex ops. Whatever needs
// tiles to be placed, or the design to run, is left to later stages.

#ifndef TILEPROOF_DIALECT_VERIFY_VERIFY_H
#define TILEPROOF_DIALECT_VERIFY_VERIFY_H

#include "Diagnostics/Finding.h"
#include "Target/Compiler.h"

#include "mlir/IR/BuiltinOps.h"

namespace tileproof {

enum class Strictness : uint8_t {
  /// Only each op's own rules, which a fragment of a design meets too. This is
  /// `--stop-after=verify`.
  OwnRules,
  /// Also what a compiler would refuse later. Then every symbol is defined and
  /// every operand comes from the right kind of op, as later stages assume.
  Compilable,
};

/// Whether `module` is free of errors, and of ops that are not known.
bool verifyDesign(mlir::ModuleOp module, Strictness strictness,
                  FindingList &report);

/// An error as the warning that only the versions `which` give it, as in
/// "before 2026-08".
Finding refusedBySome(const std::string &which, Finding refusal);

/// For a design that needs `feature`, where `refusal` is the error of a
/// compiler that lacks it. Reports that error, or a warning if only some of
/// `compilers` would, or nothing. False after the error.
bool requireFeature(const Compilers &compilers, Feature feature,
                    Finding refusal, FindingList &report);

} // namespace tileproof

#endif
