// Loads objects as `tileproof run` does: one library for each core.

#ifndef TILEPROOF_TEST_UNIT_KERNEL_CORES_H
#define TILEPROOF_TEST_UNIT_KERNEL_CORES_H

#include "Exec/Kernel/NativeCode.h"

#include "llvm/ExecutionEngine/Orc/LLJIT.h"

namespace tileproof {

class Cores {
public:
  Cores() {
    // For the registration of the host's target.
    llvm::cantFail(createHostMachine());
    jit = llvm::cantFail(llvm::orc::LLJITBuilder().create());
  }

  void load(const std::string &core, const llvm::MemoryBuffer &object) {
    llvm::orc::JITDylib *library = jit->getJITDylibByName(core);
    if (!library)
      library = &llvm::cantFail(jit->createJITDylib(core));
    llvm::cantFail(jit->addObjectFile(
        *library, llvm::MemoryBuffer::getMemBufferCopy(object.getBuffer())));
  }

  template <typename Signature>
  Signature *function(const std::string &core, const std::string &name) {
    auto address = jit->lookup(*jit->getJITDylibByName(core), name);
    if (!address)
      llvm::report_fatal_error(address.takeError());
    return address->toPtr<Signature>();
  }

private:
  std::unique_ptr<llvm::orc::LLJIT> jit;
};

} // namespace tileproof

#endif
