// MLIR's parser forgets the names of values, and %tile_0_2 reads better than
// %3.

#include "Transforms/Passes/Passes.h"

#include "Dialect/IR/Queries.h"
#include "Support/Wording.h"

using namespace mlir;
using namespace tileproof::aie;

namespace tileproof::opt {
namespace {

template <typename Op>
struct Namer : OpAsmOpInterface::ExternalModel<Namer<Op>, Op> {
  void getAsmResultNames(Operation *op, OpAsmSetValueNameFn setName) const {
    if (auto symbol = op->getAttrOfType<StringAttr>("sym_name")) {
      setName(op->getResult(0), symbol);
      return;
    }
    std::string name = op->getName().stripDialect().str();
    std::optional<TileInfo> tile = tileInfo(
        op->getNumOperands() == 0 ? op->getResult(0) : op->getOperand(0));
    if (tile && tile->coord())
      name += cat("_", *tile->column, "_", *tile->row);
    setName(op->getResult(0), name);
  }
};

template <typename... Ops>
void attachNamers(MLIRContext &context) {
  (Ops::template attachInterface<Namer<Ops>>(context), ...);
}

} // namespace

void registerValueNames(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, AieDialect *) {
    attachNamers<TileOp, LogicalTileOp, CoreOp, BufferOp, ExternalBufferOp,
                 LockOp>(*context);
  });
}

} // namespace tileproof::opt
