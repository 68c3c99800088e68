// Works out the numbers and host buffers of a runtime sequence, and follows its
// loops and branches.

#ifndef TILEPROOF_ELABORATE_SEQUENCE_EVALUATOR_H
#define TILEPROOF_ELABORATE_SEQUENCE_EVALUATOR_H

#include "Elaborate/Dma/Chains.h"

#include <variant>

namespace mlir::scf {
class ForOp;
class WhileOp;
} // namespace mlir::scf

namespace tileproof {

class Evaluator : public ChainScope {
public:
  /// The first element of a view of a host buffer.
  struct HostView {
    uint64_t address = 0;
  };
  struct TaskHandle {
    size_t index = 0;
  };
  /// A value stands for itself if it is a tile, a lock or a buffer.
  using Known = std::variant<std::monostate, mlir::Attribute, HostView,
                             TaskHandle, mlir::Value>;

  /// It sees the values of `outer`, and shares its budget.
  Evaluator(Elaboration &work, Evaluator *outer)
      : work(work), outer(outer), opsRun(outer ? outer->opsRun : ownOpsRun) {
    inTask = true;
  }

  /// Runs a region on its arguments, and gives what it yields.
  llvm::SmallVector<Known> run(mlir::Region &region,
                               llvm::ArrayRef<Known> arguments);

  Known lookUp(mlir::Value value);
  void bind(mlir::Value value, Known known) { values[value] = known; }

  std::optional<int64_t> numberOf(mlir::OpFoldResult value,
                                  mlir::Operation *user) override;
  mlir::Value resolve(mlir::Value value) override;
  std::optional<uint64_t> hostAddressOf(mlir::Value memref) override;

protected:
  /// Takes the ops that act on the array. False for an op it does not know.
  virtual bool translate(mlir::Operation *op) = 0;
  /// Evaluates the ops of a BD's block that only compute.
  void computeIn(mlir::Block &block);
  /// A run that is sure to pass a limit goes on for so many more ops or
  /// instructions, in which most faults of its loop show.
  static constexpr uint64_t lastLook = uint64_t{1} << 16;

  /// A sum over the ops that a loop is sure to run, if it starts now.
  uint64_t leastCostOf(mlir::scf::ForOp loop,
                       llvm::function_ref<uint64_t(mlir::Operation *)> costOf,
                       mlir::Operation *outermost = nullptr);
  /// Ends the run at a limit, which `excess` names.
  void giveUp(mlir::Operation *op, const std::string &excess);

  llvm::SmallVector<Known> lookUp(mlir::ValueRange range);

  Elaboration &work;

private:
  /// For a loop that has made a round: whether it makes so many more.
  bool isSureToRepeat(mlir::scf::WhileOp loop, llvm::ArrayRef<Known> carried,
                      uint64_t rounds);
  void repeatWhile(mlir::scf::WhileOp loop);
  bool followControl(mlir::Operation *op);
  bool compute(mlir::Operation *op);
  bool view(mlir::Operation *op);
  void bind(mlir::ValueRange range, llvm::ArrayRef<Known> known);
  bool spend(mlir::Operation *op);

  llvm::DenseMap<mlir::Value, Known> values;
  Evaluator *outer;
  uint64_t ownOpsRun = 0;
  uint64_t &opsRun;
};

} // namespace tileproof

#endif
