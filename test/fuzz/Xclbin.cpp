// What an XRT program hands over for the tests' ring.mlir: an xclbin, the name
// of a kernel in an ELF, or instructions.

#include "Fuzz.h"

#include "Driver/ForeignInstructions.h"
#include "Host/Xrt/Kernels.h"
#include "tileproof/Session.h"

namespace tileproof {

void fuzz(llvm::StringRef bytes) {
  static Session session = [] {
    SessionOptions options;
    options.budget = 1;
    return Session::open(TILEPROOF_RING_DESIGN, options);
  }();
  static const npu::KernelTable kernels =
      llvm::cantFail(npu::KernelTable::create(session.internal(), {}));
  llvm::consumeError(kernels.readXclbin(bytes).takeError());
  llvm::consumeError(kernels.findSequence(bytes).takeError());
  // This takes far longer, so it is kept for what starts as instructions do.
  if (bytes.starts_with(llvm::StringRef("\0\1", 2)))
    compareInstructions(session.internal(), "main", bytes, "");
}

} // namespace tileproof
