// The texts of hovers that need the design to be read.

#include "Lsp/Lsp.h"

#include "Dialect/Ops.h"
#include "Fit/Survey.h"
#include "Reader/Reader.h"
#include "Support/Wording.h"

using namespace mlir;
using namespace tileproof::aie;

namespace tileproof::lsp {

static std::string describe(const Device &device, Coord tile) {
  return cat(nameOf(device.kindOf(tile)), " ", tile);
}

static std::string describeTile(const Survey &survey, Value value) {
  TileInfo tile = *tileInfo(value);
  std::optional<Coord> place = survey.placeOf(value);
  if (survey.doubt())
    return cat(nameOf(tile.kind), " of ", tile.device->name,
               "\nWhat it holds is not known: ", survey.doubt()->message);
  const TileLimits &limits = tile.limits();
  std::string text = cat(describe(*tile.device, *place), " of ",
                         tile.device->name, tile.coord() ? "" : ", as placed");
  auto add = [&](std::string_view what, uint64_t used, uint64_t limit) {
    if (limit != 0)
      text += cat("\n", used, " of ", limit, " ", what);
  };
  add("bytes", survey.bytesUsed(*place), limits.memoryBytes);
  add("locks", survey.locksUsed(*place), limits.locks);
  add("descriptors", survey.descriptorsUsed(*place), limits.descriptors);
  for (Direction direction : {Direction::S2MM, Direction::MM2S})
    add(cat(nameOf(direction), " channels"),
        survey.channelsUsed(*place, direction), limits.channels);
  return text;
}

static std::string describeFifo(const Survey &survey, FifoOp fifo) {
  std::string text = cat("@", fifo.getSymName(), ": objects of ",
                         counted(byteSize(fifo.getObjectType()), "byte"));
  if (survey.doubt())
    return cat(text,
               "\nWhere they lie is not known: ", survey.doubt()->message);
  const Configuration &configuration = survey.design->configuration;
  for (const Pool *pool : survey.poolsOf(fifo))
    text += cat("\na pool of ", pool->buffers.size(), " on ",
                describe(*configuration.device, pool->tile),
                pool->overriddenDepth
                    ? ", as its core's largest acquire overrides the depth"
                    : "");
  for (const auto &[port, cargo] : configuration.cargoes)
    if (survey.opAt(cargo.at) == fifo)
      text += cat("\n", port.sends() ? "sent by " : "received by ", port);
  return text;
}

static std::string describeOp(Operation *op) {
  auto device = op->getParentOfType<DeviceOp>();
  if (!device || !targetOf(device))
    return "";
  if (auto fifo = dyn_cast<FifoOp>(op))
    return describeFifo(Survey(device), fifo);
  if (isa<TileOp, LogicalTileOp>(op))
    return describeTile(Survey(device), op->getResult(0));
  return "";
}

std::string describeLine(const SourceText &source, uint32_t line) {
  std::unique_ptr<MLIRContext> context = makeContext();
  Report unused;
  OwningOpRef<ModuleOp> module =
      readDesign(*context, source, unused, Strictness::OwnRules);
  std::string text;
  if (module)
    module->walk([&](Operation *op) {
      if (text.empty() && positionOf(op).line == line)
        text = describeOp(op);
    });
  return text;
}

} // namespace tileproof::lsp
