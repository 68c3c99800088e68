// Runs compiled cores, each on a fiber, and those that compute side by side.

#ifndef TILEPROOF_EXEC_NATIVE_NATIVEEXECUTOR_H
#define TILEPROOF_EXEC_NATIVE_NATIVEEXECUTOR_H

#include "Exec/Native/NativeProgram.h"

#include <chrono>
#include <deque>

namespace tileproof {

class NativeExecutor final : public CoreExecutor {
public:
  NativeExecutor(const Configuration &configuration,
                 std::deque<NativeCore> &cores, DataMemory &data);

  std::unique_ptr<CoreProgram> start(uint32_t core) override;
  bool batches() const override { return cores.size() > 1; }
  void resumeAll(std::span<CoreProgram *const> programs,
                 std::span<Request> requests,
                 std::span<const Holding> holdings) override;

  CoreMemory memory;

private:
  const Configuration &configuration;
  std::deque<NativeCore> &cores;
  /// What a core's computing has lately taken.
  std::chrono::nanoseconds usualTime{0};
};

} // namespace tileproof

#endif
