// A core's own functions are copied into it, so that each acquire and release
// belongs to one core.

#include "Elaborate/Steps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace tileproof {
namespace {

/// Recursion, and calls that double at every level, end at these.
constexpr unsigned deepestCall = 64;
constexpr size_t mostOpsCopied = size_t{1} << 19;
constexpr const char *advice =
    "write the calls as a loop, or move what only computes into a kernel";

Operation *expand(func::CallOp call, func::FuncOp callee) {
  call.getContext()->loadDialect<scf::SCFDialect>();
  OpBuilder builder(call);
  auto body = scf::ExecuteRegionOp::create(builder, call.getLoc(),
                                           call.getResultTypes());
  IRMapping mapping;
  mapping.map(callee.getArguments(), call.getOperands());
  callee.getBody().cloneInto(&body.getRegion(), mapping);
  for (Block &block : body.getRegion())
    if (auto exit = dyn_cast<func::ReturnOp>(block.back())) {
      builder.setInsertionPoint(exit);
      scf::YieldOp::create(builder, exit.getLoc(), exit.getOperands());
      exit.erase();
    }
  call.replaceAllUsesWith(body.getResults());
  call.erase();
  return body;
}

} // namespace

void inlineFunctions(Elaboration &work) {
  std::vector<std::pair<func::CallOp, unsigned>> pending;
  size_t opsSeen = 0;
  auto collect = [&](Operation *root, unsigned depth) {
    root->walk([&](Operation *op) {
      opsSeen += depth > 0;
      if (auto call = dyn_cast<func::CallOp>(op))
        pending.emplace_back(call, depth);
    });
  };
  for (auto core : work.design.device.getOps<aie::CoreOp>())
    collect(core, 0);
  while (!pending.empty()) {
    auto [call, depth] = pending.back();
    pending.pop_back();
    auto callee = work.symbols.lookupNearestSymbolFrom<func::FuncOp>(
        work.design.device, call.getCalleeAttr());
    if (!callee || callee.isExternal())
      continue;
    if (depth == deepestCall)
      return work.markUnsupported(
          call,
          cat("recursion, or calls nested more than ", deepestCall, " deep"),
          advice);
    if (opsSeen > mostOpsCopied)
      return work.markUnsupported(
          call, cat("calls that come to over ", mostOpsCopied, " ops"), advice);
    collect(expand(call, callee), depth + 1);
  }
}

} // namespace tileproof
