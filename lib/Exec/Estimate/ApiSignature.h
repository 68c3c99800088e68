// What the name of one of the AIE API's functions says about it. The API's
// bodies are written for the host, and say nothing about the chip.

#ifndef TILEPROOF_EXEC_ESTIMATE_APISIGNATURE_H
#define TILEPROOF_EXEC_ESTIMATE_APISIGNATURE_H

#include "Exec/Estimate/Steps.h"

#include "llvm/ADT/StringRef.h"

namespace tileproof::estimate {

/// A parameter, or the object of a member function.
struct Operand {
  enum Kind : uint8_t { Other, Vector, Accumulator };

  Kind kind = Other;
  Element element = {};
  double lanes = 1;

  double bytes() const { return lanes * element.bytes(); }
};

struct ApiSignature {
  /// Nothing unless it is the mangled name of a function.
  static std::optional<ApiSignature> parse(llvm::StringRef mangled);

  /// With no scope and no template arguments.
  std::string name;
  std::vector<std::string> arguments;
  /// The class or namespace that it is in, as "aie::mmul".
  std::string scope;
  std::vector<std::string> scopeArguments;
  Operand object;
  std::vector<Operand> parameters;
  /// Whether it is a member function that may change its object.
  bool changesObject = false;
};

/// For a template's argument.
Element elementOf(llvm::StringRef type);
double numberOf(llvm::StringRef argument);

} // namespace tileproof::estimate

#endif
