#include "Diagnostics/Characters.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ConvertUTF.h"

namespace tileproof {

static size_t countIn(const std::vector<const char *> &places,
                      llvm::StringRef part) {
  return llvm::lower_bound(places, part.end()) -
         llvm::lower_bound(places, part.begin());
}

Characters::Characters(llvm::StringRef text) {
  for (const char &byte : text)
    if ((byte & 0xC0) == 0x80)
      continuations.push_back(&byte);
    else if ((byte & 0x80) != 0 && llvm::getNumBytesForUTF8(byte) == 4)
      pairs.push_back(&byte);
}

size_t Characters::codePoints(llvm::StringRef part) const {
  return part.size() - countIn(continuations, part);
}

size_t Characters::utf16Units(llvm::StringRef part) const {
  return codePoints(part) + countIn(pairs, part);
}

} // namespace tileproof
