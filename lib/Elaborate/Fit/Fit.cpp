#include "Elaborate/Fit/Fit.h"

#include "Dialect/IR/DmaOps.h"
#include "Dialect/IR/FifoOps.h"
#include "Dialect/IR/Positions.h"
#include "Dialect/IR/Queries.h"
#include "Dialect/IR/RegisterOps.h"
#include "Dialect/IR/SequenceOps.h"
#include "Dialect/Spellings/Upgrade.h"
#include "Elaborate/Fit/Checks.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

#include <set>

using namespace mlir;

namespace tileproof {

/// Whether a host's transfer has a size or a stride that no descriptor holds.
template <typename Op>
static bool isOversized(Op op, Type buffer, const TileLimits &limits) {
  auto words = [&](OpFoldResult elements) {
    return llvm::SaturatingMultiply<uint64_t>(
               getConstantIntValue(elements).value_or(0),
               aie::elementBytes(buffer)) /
           wordBytes;
  };
  SmallVector<OpFoldResult> sizes = op.getMixedSizes();
  SmallVector<OpFoldResult> strides = op.getMixedStrides();
  return llvm::any_of(llvm::enumerate(sizes, strides), [&](auto dimension) {
    auto [i, size, stride] = dimension;
    size_t depth = sizes.size() - 1 - i;
    uint64_t steps =
        depth == 0 ? words(size) : getConstantIntValue(size).value_or(0);
    return steps > (depth < limits.dimensions ? limits.maxWrap
                                              : maxIterationWrap) ||
           words(stride) > limits.maxStride;
  });
}

/// The ops that compile although elaboration may refuse them, each with what
/// is then not modelled. Without that, it is a fault of the dispatch alone.
static std::map<Position, std::string> findLenient(aie::DeviceOp device) {
  const TileLimits &shim =
      device.getTarget().architecture->limits(TileKind::Shim);
  std::map<Position, std::string> lenient;
  bool splits = aie::isYoung(device);
  for (auto sequence : device.getOps<aie::RuntimeSequenceOp>())
    sequence.walk([&](Operation *op) {
      auto copy = dyn_cast<aiex::MemcpyNdOp>(op);
      auto descriptor = dyn_cast<aie::DmaBdOp>(op);
      if (isa<aiex::SyncOp, aiex::Write32Op, aiex::MaskWrite32Op,
              aiex::MaskPollOp, aiex::BlockWriteOp, aiex::BlockWriteValuesOp,
              aiex::ControlPacketOp, aiex::AddressPatchOp>(op))
        lenient[positionOf(op)];
      else if (splits &&
               ((copy && isOversized(copy, copy.getMemref().getType(), shim)) ||
                (descriptor &&
                 isOversized(descriptor, descriptor.getBuffer().getType(),
                             shim))))
        lenient[positionOf(op)] =
            "how the compiler splits a transfer that is too large for one "
            "descriptor";
    });
  lenient.erase(Position());
  return lenient;
}

static Finding notModelled(Position at, const std::string &what) {
  return {Rule::NotModelled, at,
          "tileproof does not model " + what +
              ", so it cannot tell what this design does"};
}

std::optional<Design> fitDevice(aie::DeviceOp device,
                                const ElaborationOptions &options,
                                FindingList &report) {
  FindingList ofText;
  countChannels(device, ofText);
  checkFifoUse(device, ofText);
  checkTaskNumbers(device, ofText);
  // Elaboration meets a shortage again at one of its users.
  std::set<std::pair<Rule, Position>> explained;
  for (const Finding &finding : ofText.findings()) {
    report.add(finding);
    for (const Note &note : finding.notes)
      explained.emplace(finding.rule, note.at);
  }

  ElaborationOptions asked = options;
  asked.fitOnly |= !ofText.findings().empty();
  FindingList rest;
  std::optional<Design> design = elaborate(device, asked, rest);
  std::map<Position, std::string> lenient;
  if (!design)
    lenient = findLenient(device);
  for (const Finding &finding : rest.findings()) {
    auto excuse = lenient.find(finding.at);
    if (explained.contains({finding.rule, finding.at}) ||
        (excuse != lenient.end() && options.fitOnly))
      continue;
    report.add(excuse == lenient.end() || excuse->second.empty()
                   ? finding
                   : notModelled(finding.at, excuse->second));
  }
  if (!design || !ofText.findings().empty())
    return std::nullopt;

  auto isMemTile = [](Value tile) {
    return aie::tileInfo(tile)->kind == TileKind::Memory;
  };
  for (auto fifo : device.getOps<aie::FifoOp>())
    if (fifo.getIterCount() && llvm::none_of(fifo->getOperands(), isMemTile))
      design->unsupported.add(
          notModelled(positionOf(fifo), "an iter_count without a mem tile"));
  return design;
}

} // namespace tileproof
