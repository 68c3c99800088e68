// Runs compiled cores, each on a fiber, and those that compute side by side.

#ifndef TILEPROOF_RUN_NATIVEEXECUTOR_H
#define TILEPROOF_RUN_NATIVEEXECUTOR_H

#include "Array/CoreProgram.h"
#include "Run/DataMemory.h"
#include "Run/Linker.h"

#include <chrono>

namespace tileproof {

struct NativeCore {
  struct Call {
    std::string kernel;
    Position at;
  };

  LinkedCore code;
  /// As Runtime.h numbers them.
  std::vector<uint32_t> buffers;
  std::vector<Call> calls;
};

class NativeExecutor final : public CoreExecutor {
public:
  NativeExecutor(const Configuration &configuration,
                 std::span<const NativeCore> cores, DataMemory &memory);

  /// What compiled cores and kernels call.
  static Linker::Symbols symbols();

  std::unique_ptr<CoreProgram> start(uint32_t core) override;
  bool batches() const override { return cores.size() > 1; }
  void resumeAll(std::span<CoreProgram *const> programs,
                 std::span<Request> requests,
                 std::span<const Holding> holdings) override;

private:
  const Configuration &configuration;
  std::span<const NativeCore> cores;
  /// Indexed as the buffers are.
  std::vector<std::byte *> addresses;
  /// What a core's computing has lately taken.
  std::chrono::nanoseconds usualTime{0};
};

} // namespace tileproof

#endif
