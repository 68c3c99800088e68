#include "Exec/Kernel/ZeroVectors.h"

#include "Exec/Kernel/SourceTokens.h"
#include "Support/Wording.h"

#include "llvm/ADT/ArrayRef.h"

#include <optional>

using namespace llvm;

namespace tileproof {
namespace {

/// Such as v16int32 or v32accfloat.
bool isNativeVector(StringRef name) {
  unsigned lanes = 0;
  return name.consume_front("v") && !name.consumeInteger(10, lanes) &&
         is_contained({"int", "uint", "acc", "float", "bfloat", "accfloat"},
                      name.rtrim("0123456789"));
}

/// What stands between the braces, if the tokens after a type clear it.
std::optional<StringRef> zeroListIn(ArrayRef<StringRef> rest) {
  auto skip = [&](StringRef token) {
    bool found = !rest.empty() && rest.front() == token;
    rest = rest.drop_front(found ? 1 : 0);
    return found;
  };
  if (!rest.empty() && isWordCharacter(rest.front()[0])) {
    rest = rest.drop_front();
    skip("=");
  }
  ArrayRef<StringRef> list = rest;
  if (!skip("{"))
    return std::nullopt;
  StringRef inside = skip("0") ? list[1] : list[0].substr(1);
  return skip("}") ? std::optional(inside) : std::nullopt;
}

} // namespace

std::string spellZeroVectors(StringRef source) {
  SourceRewriter rewriter(source);
  std::vector<StringRef> tokens = tokenizeSource(source);
  // In `v16int32 v8int32{}`, both names would claim the braces.
  const char *last = nullptr;
  for (auto [index, token] : enumerate(tokens))
    if (isNativeVector(token))
      if (auto inside = zeroListIn(ArrayRef(tokens).slice(index + 1));
          inside && std::exchange(last, inside->data()) != inside->data())
        rewriter.replace(*inside, cat("null_", token, "()"));
  return rewriter.result();
}

} // namespace tileproof
