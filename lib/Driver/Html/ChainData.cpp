#include "Driver/Html/ChainData.h"

#include "Analysis/Hangs/WaitGraph.h"
#include "Diagnostics/Render/JsonReport.h"
#include "Support/Wording.h"

namespace tileproof::page {
namespace {

llvm::json::Value agentData(const WaitNode &node) {
  llvm::json::Object data{
      {"name", validUtf8(node.name)},
      {"fifo", validUtf8(node.fifo ? node.fifo->name : "")},
      {"line", node.at.start().line},
      {"holds", llvm::json::Array(llvm::map_range(node.holds, validUtf8))},
      {"needs", validUtf8(node.needs)},
      {"isFull", node.pool && node.lack == WaitNode::Lack::Room}};
  if (node.port) {
    data["tile"] = {node.port->tile.column, node.port->tile.row};
    data["isChannel"] = node.port->kind == Port::Dma;
  }
  return data;
}

llvm::json::Value culpritData(const Culprit &culprit) {
  return llvm::json::Object{{"who", agentData(culprit.who)},
                            {"holdsUp", culprit.holdsUp},
                            {"deed", validUtf8(culprit.deed.message)},
                            {"line", culprit.deed.at.start().line}};
}

} // namespace

llvm::json::Value chainData(const FindingList &report) {
  llvm::json::Object chains;
  for (auto [index, finding] : llvm::enumerate(report.findings())) {
    const WaitGraph *hang = finding.facts.waits.get();
    if (!hang)
      continue;
    auto chain = llvm::ArrayRef(hang->nodes).take_front(hang->chainLength);
    llvm::json::Object data{
        {"agents", llvm::json::Array(llvm::map_range(chain, agentData))},
        {"suspects",
         llvm::json::Array(llvm::map_range(hang->suspects, culpritData))}};
    if (hang->cause)
      data["cause"] = culpritData(*hang->cause);
    else if (!chain.back().waitsFor.empty())
      data["cycleStart"] = chain.back().waitsFor.front();
    chains[cat(index)] = std::move(data);
  }
  return chains;
}

} // namespace tileproof::page
