#include "Driver/Html/Layouts.h"

#include "Analysis/Hangs/WaitGraph.h"
#include "Dialect/IR/OpIds.h"
#include "Driver/Choosing.h"
#include "Elaborate/Steps.h"

using namespace mlir;

namespace tileproof::page {
namespace {

constexpr size_t mostDevices = 32;

/// Tells which device an op is in.
class DeviceIndex {
public:
  explicit DeviceIndex(ArrayRef<aie::DeviceOp> devices) {
    for (aie::DeviceOp device : devices) {
      owners[idOf(device)] = {idOf(device), false};
      for (Operation &op : device.getOps())
        owners[idOf(&op)] = {idOf(device), isa<aie::RuntimeSequenceOp>(op)};
    }
  }

  /// A sequence may drive another device than its own, so a hang is in that of
  /// the cores and fifos that wait.
  std::optional<OpId> deviceOf(const Finding &finding) const {
    if (finding.facts.waits)
      for (const WaitNode &node : finding.facts.waits->nodes)
        for (OpId at : {node.at, node.fifo ? node.fifo->at : OpId()})
          if (const Owner *owner = ownerOf(at); owner && !owner->isSequence)
            return owner->device;
    const Owner *owner = ownerOf(finding.at);
    return owner ? std::optional(owner->device) : std::nullopt;
  }

private:
  struct Owner {
    OpId device;
    bool isSequence;
  };

  const Owner *ownerOf(OpId at) const {
    auto after = owners.upper_bound(at);
    return !at || at.instruction() || after == owners.begin()
               ? nullptr
               : &std::prev(after)->second;
  }

  /// By the devices' ids, and those of the ops directly in them.
  std::map<OpId, Owner> owners;
};

/// False if the device's tiles have no places.
bool configure(aie::DeviceOp device, const ElaborationOptions &options,
               Layout &layout) {
  FindingList known;
  Elaboration work(device, options, known);
  if (!configureDevice(work))
    return false;
  layout.deviceName = symbolName(device.getSymName());
  layout.compiles = !work.failed();
  layout.memories = mapMemories(work);
  for (auto [op, end] : work.fifoEndOf)
    if (auto core = op->getParentOfType<aie::CoreOp>())
      layout.fifoUsers[end] = work.tileOf(core.getTile());
  layout.configuration = std::move(work.configuration);
  return true;
}

} // namespace

std::vector<Layout> layoutsOf(ModuleOp module,
                              const ElaborationOptions &options,
                              const Design *design, const FindingList *report) {
  std::map<OpId, Layout> chosen;
  auto choose = [&](OpId device) {
    return chosen.size() < mostDevices || chosen.contains(device)
               ? &chosen[device]
               : nullptr;
  };
  auto load = [&](uint32_t number) {
    aie::DeviceOp device = design->numbered(number).device;
    return device ? choose(idOf(device)) : nullptr;
  };

  SmallVector<aie::DeviceOp> devices = devicesOf(module);
  DeviceIndex index(devices);
  if (report)
    for (auto [number, finding] : llvm::enumerate(report->findings()))
      if (std::optional<OpId> device = index.deviceOf(finding))
        if (Layout *layout = choose(*device))
          layout->findings.push_back(number);
  if (design) {
    Layout *loaded = load(0);
    for (const Instruction &each : design->sequence.instructions)
      if (const auto *next = std::get_if<Load>(&each.action))
        loaded = load(next->configuration);
      else if (loaded)
        loaded->instructions.push_back(&each);
  }

  std::vector<Layout> layouts;
  for (aie::DeviceOp device : devices)
    if (auto each = chosen.extract(idOf(device));
        each && configure(device, options, each.mapped()))
      layouts.push_back(std::move(each.mapped()));
  return layouts;
}

} // namespace tileproof::page
