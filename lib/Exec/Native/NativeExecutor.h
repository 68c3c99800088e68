// Runs compiled cores, each on a fiber, and those that compute side by side.

#ifndef TILEPROOF_EXEC_NATIVE_NATIVEEXECUTOR_H
#define TILEPROOF_EXEC_NATIVE_NATIVEEXECUTOR_H

#include "Exec/Native/CorePool.h"
#include "Exec/Native/NativeProgram.h"

#include <deque>

namespace tileproof {

class NativeExecutor final : public CoreExecutor {
public:
  NativeExecutor(const Configuration &configuration,
                 std::deque<NativeCore> &cores, DataMemory &data);

  std::unique_ptr<CoreProgram> start(uint32_t core) override;
  bool batches() const override { return cores.size() > 1; }
  void expect(CoreProgram &program, std::span<const Holding> holdings) override;
  void resumeAll(std::span<CoreProgram *const> programs,
                 std::span<Request> requests,
                 std::span<const Holding> holdings) override;

  /// Whether the cores share nothing with each other and with DMAs but objects
  /// that locks guard, once these instructions have run too.
  bool sharesOnlyObjects(std::span<const Instruction> instructions) const;
  /// Waits for the cores that compute, and lets their threads go.
  void rest() { pool.stop(); }

  CoreMemory memory;
  /// Whether cores may compute while the array goes on. It changes no result
  /// if they share only objects, and have no race.
  bool overlapsArray = false;

private:
  const Configuration &configuration;
  std::deque<NativeCore> &cores;
  CorePool pool;
};

} // namespace tileproof

#endif
