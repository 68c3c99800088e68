// Turns the ops of a runtime sequence into the host's instructions.

#ifndef TILEPROOF_ELABORATE_TRANSLATOR_H
#define TILEPROOF_ELABORATE_TRANSLATOR_H

#include "Dialect/SequenceOps.h"
#include "Elaborate/Evaluator.h"

namespace tileproof {

class Translator final : public Evaluator {
public:
  using Evaluator::Evaluator;

  Sequence sequence;

private:
  struct PlannedTask {
    Position at;
    /// Empty if it could not be configured.
    std::optional<Push> push;
    std::vector<uint32_t> descriptors = {};
  };

  bool translate(mlir::Operation *op) override;
  template <typename Action>
  void emit(mlir::Operation *op, Action action) {
    sequence.instructions.push_back({positionOf(op), std::move(action)});
  }
  std::optional<NamedChannel> named(llvm::StringRef name,
                                    mlir::Operation *user);
  /// Reports a tile or a channel that the device lacks.
  std::optional<Coord> tileAt(int64_t column, int64_t row, mlir::Operation *op);
  std::optional<Port> channelAt(int64_t column, int64_t row,
                                Direction direction, int64_t number,
                                mlir::Operation *op);

  // Sequence.cpp
  void copy(aiex::MemcpyNdOp op);
  void sync(aiex::SyncOp op);
  void writeParameter(aiex::RtpWriteOp op);
  void setLock(aiex::SetLockOp op);

  // Tasks.cpp
  bool translateTask(mlir::Operation *op);
  void configure(mlir::Operation *op, std::optional<NamedChannel> channel,
                 mlir::Region &body, mlir::OpFoldResult repeats, bool token);
  PlannedTask *taskOf(mlir::Value handle, mlir::Operation *user);
  void start(aiex::StartTaskOp op);
  void release(PlannedTask &task);

  std::vector<PlannedTask> tasks;
};

} // namespace tileproof

#endif
