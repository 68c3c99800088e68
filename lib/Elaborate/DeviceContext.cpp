#include "Elaborate/DeviceContext.h"

using namespace mlir;

namespace tileproof {
namespace {

/// The numbers index `ops`.
struct ModuleIndex {
  explicit ModuleIndex(Block &body) {
    for (Operation &op : body) {
      auto device = dyn_cast<aie::DeviceOp>(op);
      (device ? devices[device.getSymNameAttr()] : others)
          .push_back(ops.size());
      ops.push_back(&op);
    }
  }

  std::vector<Operation *> ops;
  DenseMap<Attribute, SmallVector<size_t, 1>> devices;
  SmallVector<size_t, 1> others;
};

thread_local unsigned indexUsers = 0;
/// Not the map itself, as a program's exit handlers run after a thread's
/// variables have been destroyed.
thread_local std::map<Operation *, ModuleIndex> *indexOfModule = nullptr;

} // namespace

FixedModules::FixedModules() {
  if (indexUsers++ == 0)
    indexOfModule = new std::map<Operation *, ModuleIndex>;
}

FixedModules::~FixedModules() {
  if (--indexUsers == 0)
    delete std::exchange(indexOfModule, nullptr);
}

void FixedModules::forget(Operation *module) {
  if (indexOfModule && !indexOfModule->empty())
    module->walk([](Operation *each) { indexOfModule->erase(each); });
}

SmallVector<Operation *> contextOf(aie::DeviceOp device) {
  FixedModules fixed;
  const ModuleIndex &index =
      indexOfModule->try_emplace(device->getParentOp(), *device->getBlock())
          .first->second;
  SmallVector<size_t> needed(index.others.begin(), index.others.end());
  DenseSet<Attribute> names;
  auto add = [&](Attribute name) {
    if (names.insert(name).second)
      llvm::append_range(needed, index.devices.lookup(name));
  };
  add(device.getSymNameAttr());
  for (size_t i = 0; i < needed.size() && needed.size() < index.ops.size(); ++i)
    index.ops[needed[i]]->walk([&](Operation *op) {
      op->getAttrDictionary().walk(
          [&](SymbolRefAttr name) { add(name.getRootReference()); });
    });
  llvm::sort(needed);
  return llvm::map_to_vector(needed,
                             [&](size_t each) { return index.ops[each]; });
}

} // namespace tileproof
