// Options as JSON. What is read must come back the same once saved.

#include "Fuzz.h"

#include "tileproof/SavedOptions.h"

#include "llvm/Support/ErrorHandling.h"

namespace tileproof {

void fuzz(llvm::StringRef bytes) {
  std::string saved;
  try {
    saved = SavedOptions::fromJson(bytes).json();
  } catch (const UsageError &) {
    return;
  }
  if (SavedOptions::fromJson(saved).json() != saved)
    llvm::reportFatalInternalError("the saved options differ");
}

} // namespace tileproof
