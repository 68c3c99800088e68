// Turns the ops of a runtime sequence into the host's instructions.

#ifndef TILEPROOF_ELABORATE_SEQUENCE_TRANSLATOR_H
#define TILEPROOF_ELABORATE_SEQUENCE_TRANSLATOR_H

#include "Dialect/IR/RegisterOps.h"
#include "Dialect/IR/SequenceOps.h"
#include "Elaborate/Sequence/Evaluator.h"
#include "Elaborate/Sequence/TaskQueues.h"

namespace tileproof {

class Loads;

class Translator final : public Evaluator {
public:
  /// Without `loads` it only finds what a compiler would refuse.
  Translator(Elaboration &work, Sequence &sequence, Loads *loads,
             Translator *outer = nullptr)
      : Evaluator(work, outer), sequence(sequence),
        queues(work.device, sequence), loads(loads),
        depth(outer ? outer->depth + 1 : 0), configured(work.descriptorsTaken) {
    if (!work.compilers.has(Feature::TasksAvoidStaticBds))
      work.descriptorsTaken.clear();
  }
  Translator(const Translator &) = delete;
  Translator &operator=(const Translator &) = delete;
  /// Each sequence starts from the BDs that the configuration takes.
  ~Translator() override {
    queues.flush();
    work.descriptorsTaken = std::move(configured);
  }

  void runSequence(aie::RuntimeSequenceOp op, llvm::ArrayRef<Known> arguments);

protected:
  bool translate(mlir::Operation *op) override;

private:
  struct PlannedTask {
    OpId at;
    /// Empty if it could not be configured.
    std::optional<Push> push;
    Coord tile = {};
    std::vector<uint32_t> descriptors = {};
    /// As written.
    int64_t runs = 1;
    /// So many runs of the chain stand for so many as written.
    int64_t runsIssued = 1;
    int64_t runsWritten = 1;
    /// Set if its pieces are no chain.
    std::shared_ptr<SplitTask> split = {};
  };

  void emit(mlir::Operation *op, Action action) {
    queues.add(idOf(op), std::move(action));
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
  void copyInPieces(aiex::MemcpyNdOp op, const Port &channel, Pieces pieces,
                    int64_t passes);
  void clear(aiex::BufferClearOp op);
  void sync(aiex::SyncOp op);
  void writeRtp(aiex::RtpWriteOp op);
  void setLock(aiex::SetLockOp op);
  void passParameters(mlir::Operation *op);

  // Tasks.cpp
  bool translateTask(mlir::Operation *op);
  void configure(mlir::Operation *op, std::optional<NamedChannel> channel,
                 mlir::Region &body, mlir::OpFoldResult repeats, bool tct);
  /// The BDs of a task's chain, which may take further numbers. Empty if they
  /// cannot be written, or are the pieces of `task.split`.
  std::vector<BufferDescriptor> describeChain(PlannedTask &task,
                                              const NamedChannel &channel,
                                              const Chain &chain);
  /// Adds free BDs until there are `count`. False if there are too few.
  bool takeMore(std::vector<uint32_t> &descriptors, size_t count,
                const Port &channel, mlir::Operation *op);
  /// Whether a start can run so often. `isLate` if only the host knows that.
  bool checkTaskRuns(mlir::Operation *op, int64_t runs, bool isLate);
  void launch(mlir::Operation *op, PlannedTask &task, int64_t runs, bool tct);
  void claim(const PlannedTask &task, aie::DmaBdOp transfer);
  PlannedTask *taskOf(mlir::Value handle, mlir::Operation *user);
  void start(aiex::StartTaskOp op);
  /// Also for a task that could not be configured.
  void release(mlir::Value handle);
  void pop(aiex::BdPoolPopOp op);

  // RegisterSequence.cpp
  bool translateRegisters(mlir::Operation *op);
  std::optional<TileAddress> absolute(int64_t address, mlir::Operation *op);
  template <typename Op>
  std::optional<TileAddress> addressOf(Op op, std::optional<int64_t> address);
  std::optional<uint32_t> wordOf(mlir::Value value, mlir::Operation *user);
  void write(mlir::Operation *op, std::optional<TileAddress> first,
             mlir::ValueRange values, std::optional<uint32_t> mask = ~0U);
  void writeBlock(aiex::BlockWriteOp op);
  void writeDescriptor(aiex::WriteBdOp op);
  void patch(aiex::AddressPatchOp op);
  void update(aiex::UpdateFromScratchpadOp op);
  void push(aiex::PushQueueOp op);

  // Reconfiguration.cpp
  bool translateReconfiguration(mlir::Operation *op);
  /// Null if it is passed over. With no name, nothing is left on the array.
  Elaboration *load(mlir::Operation *op, mlir::FlatSymbolRefAttr device);
  void runOther(aiex::RunOp op);
  void rearm(aiex::ChannelResetForOp op);

  // Tracing.cpp
  void writeAll(mlir::Operation *op,
                llvm::ArrayRef<trace::RegisterWrite> writes);
  void startTrace(aie::TraceStartConfigOp op);
  void startHostTrace();

  Sequence &sequence;
  TaskQueues queues;
  /// Null unless a sequence with traces is being run.
  const Tracing *tracing = nullptr;
  Loads *loads;
  unsigned depth;
  /// Where to give up, once the sequence is sure to have too many.
  size_t lastInstruction = SIZE_MAX;
  llvm::SmallVector<Known> sequenceArguments;
  std::vector<PlannedTask> tasks;
  /// The BDs of the split transfers that have a channel and an `id`.
  std::map<std::pair<Port, int64_t>, std::vector<uint32_t>> borrowed;
  /// The BDs that tasks hold by a `bd_id` of their own.
  std::map<std::pair<Coord, uint32_t>, aie::DmaBdOp> claimed;
  /// Each has a bit for each BD: those of the configuration, and those
  /// that are out of the run-time free list.
  std::map<Coord, uint64_t> configured;
  std::map<Coord, uint64_t> popped;
};

} // namespace tileproof

#endif
