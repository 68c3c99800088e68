#include "Elaborate/Fit/Fit.h"

#include "Dialect/IR/DmaOps.h"
#include "Dialect/IR/FifoOps.h"
#include "Dialect/IR/Positions.h"
#include "Dialect/IR/Queries.h"
#include "Dialect/IR/RegisterOps.h"
#include "Dialect/IR/SequenceOps.h"
#include "Elaborate/Fit/Checks.h"

#include <set>

using namespace mlir;

namespace tileproof {

/// The ops that compile although elaboration may refuse them.
static std::set<Position> findLenient(aie::DeviceOp device) {
  std::set<Position> lenient;
  for (auto sequence : device.getOps<aie::RuntimeSequenceOp>())
    sequence.walk([&](Operation *op) {
      if (isa<aiex::SyncOp, aiex::Write32Op, aiex::MaskWrite32Op,
              aiex::MaskPollOp, aiex::BlockWriteOp, aiex::BlockWriteValuesOp,
              aiex::ControlPacketOp, aiex::AddressPatchOp>(op))
        lenient.insert(positionOf(op));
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
  std::set<Position> lenient;
  if (!design && options.fitOnly)
    lenient = findLenient(device);
  for (const Finding &finding : rest.findings())
    if (!explained.contains({finding.rule, finding.at}) &&
        !lenient.contains(finding.at))
      report.add(finding);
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
