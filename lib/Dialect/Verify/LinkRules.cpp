// The rules of aie.objectfifo.link.

#include "Dialect/Verify/Rules.h"

using namespace mlir;
using namespace tileproof::aie;

namespace tileproof::rules {

/// Empty unless every name is that of a usable fifo.
static SmallVector<FifoOp> resolveAll(Checker &check, FifoLinkOp link,
                                      ArrayAttr names) {
  SmallVector<FifoOp> fifos;
  for (auto name : names.getAsRange<FlatSymbolRefAttr>())
    fifos.push_back(check.resolveAs<FifoOp>(link, name, "an aie.objectfifo"));
  if (names.empty())
    check.error(link, "a link needs an input and an output");
  if (llvm::is_contained(fifos, nullptr))
    fifos.clear();
  return fifos;
}

static std::optional<unsigned> consumerOn(Checker &check, FifoOp fifo,
                                          Value tile) {
  for (auto [number, consumer] : llvm::enumerate(fifo.getConsumerTiles()))
    if (check.sameTile(consumer, tile))
      return number;
  return std::nullopt;
}

static bool checkMeeting(Checker &check, FifoLinkOp link,
                         ArrayRef<FifoOp> inputs, ArrayRef<FifoOp> outputs) {
  FifoOp first = outputs.front();
  Value tile = first.getProducerTile();
  auto refuse = [&](FifoOp other, std::string_view verb) {
    check
        .error(link, "linked fifos meet on one tile, but ",
               symbol(first.getSymName()), " starts on ",
               describe(*tileInfo(tile)), " and ", symbol(other.getSymName()),
               " does not ", verb, " there")
        .note(idOf(other), "it is defined here");
    return false;
  };
  for (FifoOp output : outputs)
    if (!check.sameTile(output.getProducerTile(), tile))
      return refuse(output, "start");
  for (FifoOp input : inputs)
    if (!consumerOn(check, input, tile))
      return refuse(input, "end");
  return true;
}

/// The single fifo of a join or a distribute moves one slice at a time, each
/// with the fifo's whole access pattern.
static void checkSlices(Checker &check, FifoLinkOp link, FifoOp single,
                        ArrayRef<int64_t> offsets,
                        ArrayRef<DimensionAttr> pattern) {
  if (check.strict && !offsets.empty() &&
      (offsets.front() < 0 || !llvm::is_sorted(offsets))) {
    check.error(link, "the offsets of a link start at 0 or more, and rise");
    return;
  }
  int64_t elements = single.getObjectType().getNumElements();
  for (auto [i, offset] : llvm::enumerate(offsets)) {
    int64_t end = i + 1 < offsets.size() ? offsets[i + 1] : elements;
    if (offset < 0 || end < offset)
      return;
    if (!pattern.empty() &&
        std::cmp_greater_equal(lastIndex(pattern), end - offset)) {
      check.error(link, "the dimensions of ", symbol(single.getSymName()),
                  " reach element ", lastIndex(pattern), " of a slice of ",
                  end - offset);
      return;
    }
  }
}

static void checkOffsets(Checker &check, FifoLinkOp link,
                         ArrayRef<FifoOp> inputs, ArrayRef<FifoOp> outputs) {
  bool joins = inputs.size() > 1;
  SmallVector<int64_t> sources = link.getJoinOffsets();
  SmallVector<int64_t> destinations = link.getDistributeOffsets();
  auto wanted = [&](ArrayRef<FifoOp> side) {
    return side.size() > 1 && !link.isTimeShared() ? side.size() : 0;
  };
  if (sources.size() != wanted(inputs) ||
      destinations.size() != wanted(outputs)) {
    check.error(link, "this link needs ", counted(wanted(inputs), "offset"),
                " in its first list and ", wanted(outputs),
                " in its second, and has ", sources.size(), " and ",
                destinations.size());
    return;
  }
  FifoOp input = inputs.front();
  FifoOp output = outputs.front();
  if (joins)
    checkSlices(check, link, output, sources, output.getDimensionsToStream());
  else
    checkSlices(check, link, input, destinations,
                input.getDimensionsFromStream(
                    *consumerOn(check, input, output.getProducerTile())));
}

static void checkLinkedOnce(Checker &check, FifoLinkOp link, FifoOp fifo,
                            Value meeting) {
  std::string anywhere = cat("link ", fifo.getSymName());
  Operation *here =
      check.claim(link, cat(anywhere, " ", check.identify(meeting)));
  Operation *first = check.claim(link, anywhere);
  if (!first)
    return;
  std::string message = cat(symbol(fifo.getSymName()), " is linked twice");
  Note note = {idOf(here ? here : first), "the first link is here"};
  if (here)
    check.error(link, message).note(note.at, note.message);
  else
    check.require(Feature::LinkAtEachEnd,
                  Finding(Rule::InvalidOp, idOf(link), message)
                      .note(note.at, note.message));
}

void checkLink(Checker &check, FifoLinkOp link) {
  SmallVector<FifoOp> inputs = resolveAll(check, link, link.getFifoIns());
  SmallVector<FifoOp> outputs = resolveAll(check, link, link.getFifoOuts());
  if (inputs.empty() || outputs.empty())
    return;
  if (inputs.size() > 1 && outputs.size() > 1) {
    check.error(link, "a link can join or distribute, and not both");
    return;
  }
  if (!checkMeeting(check, link, inputs, outputs))
    return;

  Value meeting = outputs.front().getProducerTile();
  if (check.strict)
    for (FifoOp fifo : llvm::concat<FifoOp>(inputs, outputs))
      checkLinkedOnce(check, link, fifo, meeting);

  if (inputs.size() + outputs.size() == 2) {
    if (!link.getSrcOffsets().empty() && !link.getDstOffsets().empty())
      check.error(link, "a link from one fifo to one takes no offsets");
    return;
  }
  if (TileInfo tile = *tileInfo(meeting); tile.kind != TileKind::Memory) {
    std::string message =
        cat("only a mem tile can join or distribute, and these fifos meet on ",
            describe(tile));
    if (tile.kind != TileKind::Core || check.firstGeneration()) {
      check.error(link, message);
      return;
    }
    if (!check.require(Feature::JoinOnCoreTile,
                       {Rule::InvalidOp, idOf(link), message}))
      return;
  }
  checkOffsets(check, link, inputs, outputs);
  if (!link.isTimeShared() &&
      !llvm::all_equal(llvm::map_range(
          outputs, [](FifoOp each) { return each.getRepeatCount(); })))
    check.error(link, "the outputs of a link need the same repeat_count");
}

} // namespace tileproof::rules
