// JSON, as options, as a saved call's tileproof.json, and as what an XRT
// program is handed. Options that are read must come back the same once saved.

#include "Fuzz.h"

#include "Driver/SavedCall.h"
#include "Host/Xrt/Handover.h"
#include "Support/Files/TemporaryFolder.h"
#include "tileproof/SavedOptions.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FileSystem.h"

namespace tileproof {

static void readSavedCall(llvm::StringRef bytes) {
  static const TemporaryFolder folder =
      llvm::cantFail(TemporaryFolder::create());
  [[maybe_unused]] static const std::error_code linked =
      llvm::sys::fs::create_link(fileOf(""), folder.pathOf("tileproof.json"));
  fileOf(bytes);
  SavedOptions options;
  llvm::consumeError(
      takeSavedCall(folder.path(), options.session, options.load).takeError());
}

void fuzz(llvm::StringRef bytes) {
  readSavedCall(bytes);
  std::string saved;
  try {
    llvm::consumeError(npu::Handover::fromJson(bytes).takeError());
    saved = SavedOptions::fromJson(bytes).json();
  } catch (const UsageError &) {
    return;
  }
  if (SavedOptions::fromJson(saved).json() != saved)
    llvm::reportFatalInternalError("the saved options differ");
}

} // namespace tileproof
