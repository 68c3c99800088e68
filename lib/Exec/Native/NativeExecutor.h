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
  bool expect(CoreProgram &program, std::span<const Holding> holdings) override;
  void catchUp() override;
  size_t resumeBatch(std::span<CoreProgram *const> programs,
                     std::span<Request> requests,
                     std::span<const Holding> holdings) override;

  /// Lets the cores compute while the array goes on, if they share nothing with
  /// each other and with DMAs but objects that locks guard, once these
  /// instructions have run too. Without a race, that changes no result.
  /// Tells whether they do.
  bool overlapArray(std::span<const Instruction> instructions);
  /// After that, lets each core copy for itself what is broadcast to it, and
  /// postpone its calls.
  void copyLazily();
  /// Undoes both, between two runs.
  void keepInStep();
  /// Waits for the cores that compute, and lets their threads go.
  void rest();

  CoreMemory memory;

private:
  bool sharesOnlyObjects(std::span<const Instruction> instructions) const;

  const Configuration &configuration;
  std::deque<NativeCore> &cores;
  DataMemory &data;
  bool overlapsArray = false;
  /// Whether the batch has a program that must not overlap it.
  bool mustWait = false;
  bool postponesCalls = false;
  /// Whether any core may have calls that are not made.
  bool isBehind = false;
  CorePool pool;
};

} // namespace tileproof

#endif
