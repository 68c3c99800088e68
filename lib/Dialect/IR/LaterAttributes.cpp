#include "Dialect/IR/LaterAttributes.h"

#include "Dialect/IR/Dialects.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace tileproof::aie {

SmallVector<StringRef> laterAttributeNames(Operation *op) {
  SmallVector<StringRef> names;
  llvm::SplitString(
      llvm::StringSwitch<StringRef>(op->getName().getStringRef())
          .Case("aie.core", "data_size measured_data_size measured_stack_size "
                            "processor_bus stack_address stack_bank")
          .Case("aie.dma_bd", "bd_tag")
          .Cases({"aie.dma_start", "aie.dma"}, "core_pushes")
          .Cases({"aie.objectfifo", "aie.objectfifo.dma_endpoint"},
                 "out_of_order release_strategy")
          .Case("aie.objectfifo.core_endpoint", "core_push")
          .Case("aie.objectfifo.release", "assume_queue_space")
          .Default(""),
      names);
  return names;
}

std::optional<uint32_t> laterNumber(Operation *op, StringRef name) {
  auto given = op->getAttrOfType<IntegerAttr>(name);
  if (!given)
    return std::nullopt;
  return given.getValue().getLimitedValue(UINT32_MAX);
}

bool asksForPushes(Operation *op) {
  auto strategy = op->getAttrOfType<ReleaseStrategyAttr>("release_strategy");
  return strategy && strategy.getName() == "push_queue";
}

} // namespace tileproof::aie
