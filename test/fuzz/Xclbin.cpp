// An xclbin, as an XRT program hands it over, for the tests' ring.mlir.

#include "Fuzz.h"

#include "Host/Xrt/Kernels.h"
#include "tileproof/Session.h"

namespace tileproof {

void fuzz(llvm::StringRef bytes) {
  static const Session session = Session::open(TILEPROOF_RING_DESIGN);
  static const npu::KernelTable kernels =
      llvm::cantFail(npu::KernelTable::create(session.internal(), {}));
  llvm::consumeError(kernels.readXclbin(bytes).takeError());
}

} // namespace tileproof
