// What the rules remember about a kernel from one statement to the next.

#ifndef TILEPROOF_VISA_RULES_FACTS_H
#define TILEPROOF_VISA_RULES_FACTS_H

#include "Visa/Model/Statement.h"

#include <map>
#include <unordered_map>
#include <unordered_set>

namespace tileproof::visa {

struct Facts {
  // The header.
  /// As NumGRF gives it; 0 leaves the choice to the compiler.
  int64_t registerCount = Target::defaultRegisterCount;
  std::unordered_map<std::string_view, Position> singleAttributes;
  /// By offset. None overlaps another.
  std::map<int64_t, Input> placedInputs;
  std::unordered_map<const Variable *, Input> inputs;

  // Labels.
  struct Jump {
    std::string_view mnemonic;
    std::string_view label;
    Position at;
  };
  std::unordered_map<std::string_view, Position> labels;
  std::unordered_map<std::string_view, Position> functions;
  /// Those whose targets have not been looked up yet.
  std::vector<Jump> jumps;

  // Findings that a later instruction may confirm or excuse.
  /// They stand if any sampler message shows that the newer syntax is in use.
  std::vector<Finding> pairedSurfaces;
  bool newSamplerSyntax = false;
  /// Each stands unless the compiler realigns its variable.
  std::vector<std::pair<const Variable *, Finding>> misalignedRoots;
  std::unordered_set<const Variable *> realigned;
};

/// What every rule is given.
struct Context {
  const Target &target;
  FindingList &report;
  Facts &facts;
};

} // namespace tileproof::visa

#endif
