// The names that a kernel has declared so far.

#ifndef TILEPROOF_VISA_PARSE_SCOPES_H
#define TILEPROOF_VISA_PARSE_SCOPES_H

#include "Visa/Model/Variable.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"

#include <bitset>
#include <deque>
#include <memory>

namespace tileproof::visa {

class Scopes {
public:
  Scopes();

  /// Forgets all that was declared.
  void beginKernel() { kernel = std::make_unique<Kernel>(); }
  /// Decides which variables are predefined. As 100 x major + minor.
  void setVersion(int64_t number) { version = number; }

  /// Null if the name means nothing here.
  const Variable *find(std::string_view name) const;
  /// What a declaration of this name would clash with, or null.
  const Variable *findClash(std::string_view name) const;
  /// The variable lives until the next kernel begins.
  Variable &add(const Variable &variable);

  void open(Position brace);
  /// False if no scope is open.
  bool close();
  /// The brace of the innermost open scope; line 0 if there is none.
  Position innermost() const;

  /// The value of %DispatchSimd, once the SimdSize attribute has given one.
  std::optional<int64_t> &dispatchLanes() { return kernel->dispatchLanes; }

private:
  struct Binding {
    const Variable *variable = nullptr;
    size_t depth = 0;
  };
  struct Scope {
    Position brace;
    /// What its declarations hid.
    std::vector<std::pair<std::string_view, Binding>> hidden = {};
  };
  struct Kernel {
    std::deque<Variable> variables;
    llvm::StringMap<Binding, llvm::BumpPtrAllocator> names;
    std::vector<Scope> scopes;
    std::optional<int64_t> dispatchLanes;
  };

  const Variable *findPredefined(std::string_view name) const;

  std::vector<Variable> predefined;
  /// The characters that their names start with.
  std::bitset<256> initials;
  int64_t version = 0;
  std::unique_ptr<Kernel> kernel = std::make_unique<Kernel>();
};

} // namespace tileproof::visa

#endif
