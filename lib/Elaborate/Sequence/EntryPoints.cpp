#include "Elaborate/Sequence/EntryPoints.h"

#include "Dialect/IR/OpIds.h"
#include "Dialect/IR/RegisterOps.h"

#include "llvm/ADT/StringSet.h"

using namespace mlir;

namespace tileproof {
namespace {

/// Null unless the op loads a device by its name.
FlatSymbolRefAttr deviceLoadedBy(Operation *op) {
  if (auto configure = dyn_cast<aiex::ConfigureOp>(op))
    return configure.getSymbolAttr();
  if (auto load = dyn_cast<aiex::LoadPdiOp>(op))
    return load.getDeviceRefAttr();
  if (auto write = dyn_cast<aiex::WriteConfigOp>(op))
    return write.getDeviceRefAttr();
  return {};
}

} // namespace

SmallVector<aie::DeviceOp> entryDevices(ArrayRef<aie::DeviceOp> all) {
  if (all.size() < 2)
    return llvm::to_vector(all);
  llvm::StringSet<> loaded;
  for (aie::DeviceOp device : all)
    for (auto sequence : device.getOps<aie::RuntimeSequenceOp>())
      sequence.walk([&](Operation *op) {
        if (FlatSymbolRefAttr name = deviceLoadedBy(op);
            name && name.getValue() != device.getSymName())
          loaded.insert(name.getValue());
      });
  loaded.erase("main");
  SmallVector<aie::DeviceOp> entries =
      llvm::filter_to_vector(all, [&](aie::DeviceOp device) {
        return !loaded.contains(device.getSymName());
      });
  return entries.empty() ? llvm::to_vector(all) : entries;
}

SmallVector<aie::RuntimeSequenceOp> entrySequences(aie::DeviceOp device) {
  auto all = llvm::to_vector(device.getOps<aie::RuntimeSequenceOp>());
  if (all.size() < 2)
    return all;
  llvm::StringSet<> called;
  for (aie::RuntimeSequenceOp sequence : all)
    sequence.walk([&](aiex::RunOp run) {
      if (deviceLoadedBy(run->getParentOp()).getValue() ==
              device.getSymName() &&
          run.getRuntimeSequenceSymbol() != sequence.getSymName())
        called.insert(run.getRuntimeSequenceSymbol());
    });
  SmallVector<aie::RuntimeSequenceOp> entries =
      llvm::filter_to_vector(all, [&](aie::RuntimeSequenceOp sequence) {
        return !called.contains(sequence.getSymName());
      });
  if (entries.empty())
    entries.push_back(all.front());
  return entries;
}

std::string sequenceOf(aie::DeviceOp device, const Finding &finding) {
  for (aie::RuntimeSequenceOp sequence : entrySequences(device))
    if (llvm::is_contained(
            llvm::map_range(finding.notes, std::mem_fn(&Note::at)),
            idOf(sequence)))
      return sequence.getSymName().str();
  return {};
}

} // namespace tileproof
