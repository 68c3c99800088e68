#include "Analysis/Hazards/Witness/Propagation.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MathExtras.h"

namespace tileproof {
namespace {

template <typename Item>
Item &grownTo(std::vector<Item> &items, size_t index) {
  if (index >= items.size())
    items.resize(index + 1);
  return items[index];
}

} // namespace

TaintMap &Propagation::streamOf(uint32_t sink) {
  return grownTo(streams, sink);
}

void Propagation::reset() {
  streams.clear();
  cores.clear();
  consumed.clear();
}

bool Propagation::isClean(const Activity &activity) const {
  return activity.spoilt.empty() &&
         !memory.hasAny(activity.begin, activity.end);
}

void Propagation::forEachTaint(const Activity &activity, uint64_t begin,
                               uint64_t end, TaintMap::Visitor visit) {
  ++effort;
  memory.forEach(begin, end, visit);
  activity.spoilt.forEach(begin, end, visit);
}

void Propagation::send(const Activity *transfer, uint64_t step,
                       uint64_t words) {
  sent.clear();
  if (!transfer || isClean(*transfer))
    return;
  consumed.insert(transfer->begin);
  if (!transfer->pattern)
    return forEachTaint(*transfer, transfer->begin, transfer->end,
                        [&](uint64_t, uint64_t, Taint taint) {
                          sent.push_back({0, words, taint.weakened()});
                        });
  forEachRun(*transfer->pattern, step, words,
             [&](uint64_t offset, uint64_t length, uint64_t runStep) {
               uint64_t start = transfer->begin + offset * wordBytes;
               uint64_t first = runStep - step;
               forEachTaint(
                   *transfer, start, start + length * wordBytes,
                   [&](uint64_t begin, uint64_t end, Taint taint) {
                     sent.push_back(
                         {first + (begin - start) / wordBytes,
                          first + llvm::divideCeil(end - start, wordBytes),
                          taint});
                   });
             });
}

void Propagation::deliver(uint32_t sink, uint64_t position) {
  effort += sent.size();
  for (const Piece &piece : sent)
    streamOf(sink).add(position + piece.begin, position + piece.end,
                       piece.taint);
}

void Propagation::deliverOutside() {
  for (const Piece &piece : sent)
    escaped |= piece.taint.possible;
}

void Propagation::receive(uint32_t sink, uint64_t position,
                          const Activity *transfer, uint64_t step,
                          uint64_t words) {
  TaintMap &stream = streamOf(sink);
  if (!transfer || !transfer->pattern) {
    stream.forEach(
        position, position + words,
        [&](uint64_t, uint64_t, Taint taint) { escaped |= taint.possible; });
    if (transfer)
      memory.weaken(transfer->begin, transfer->end);
  } else if (stream.hasAny(position, position + words) || !isClean(*transfer)) {
    forEachRun(
        *transfer->pattern, step, words,
        [&](uint64_t offset, uint64_t length, uint64_t runStep) {
          ++effort;
          uint64_t start = transfer->begin + offset * wordBytes;
          uint64_t stop = start + length * wordBytes;
          uint64_t first = position + runStep - step;
          memory.clear(start, stop);
          stream.forEach(first, first + length,
                         [&](uint64_t begin, uint64_t end, Taint taint) {
                           memory.add(start + (begin - first) * wordBytes,
                                      start + (end - first) * wordBytes, taint);
                         });
          transfer->spoilt.forEach(
              start, stop, [&](uint64_t begin, uint64_t end, Taint taint) {
                memory.add(begin, end, taint);
              });
        });
  }
  stream.clear(position, position + words);
}

void Propagation::read(const Activity &activity, Loaded &loaded) {
  const CoreAccess &access = *activity.access;
  loaded.pieces.clear();
  loaded.bytes = access.hasExtent ? access.bytes : 0;
  if (std::exchange(loaded.isUsed, false))
    loaded.mixed = {};
  if (isClean(activity))
    return;
  // What is outside the buffer can only be spoilt for this access.
  uint64_t start = activity.begin + activity.offset;
  uint64_t followed =
      access.byKernel && access.hasExtent ? ~followedElsewhere : ~uint64_t{0};
  TaintMap found;
  uint64_t total = 0;
  auto look = [&](uint64_t from, uint64_t to) {
    total += to - from;
    forEachTaint(activity, from, to,
                 [&](uint64_t begin, uint64_t end, Taint taint) {
                   found.add(begin, end, taint.only(followed));
                 });
  };
  access.forEachRun(activity.offset, activity.end - activity.begin,
                    [&](uint64_t from, uint64_t to) {
                      look(activity.begin + from, activity.begin + to);
                    });
  if (access.hasExtent && !access.byKernel) {
    look(std::min(start, activity.begin), activity.begin);
    look(activity.end, std::max(start + access.bytes, activity.end));
  }

  Taint any;
  uint64_t everywhere = ~uint64_t{0};
  found.forEach(0, UINT64_MAX, [&](uint64_t begin, uint64_t end, Taint taint) {
    loaded.pieces.push_back({begin - start, end - start, taint});
    any = any | taint;
    everywhere &= taint.certain;
    total -= end - begin;
  });
  // A kernel or a vector may leave a part of what it is given unused.
  if (!access.isScalar || !access.hasExtent)
    any.certain &= total == 0 && access.hasExtent ? everywhere : 0;
  loaded.mixed = loaded.mixed | any;
  if (access.escapes)
    escaped |= any.possible;
}

void Propagation::write(const Activity &activity, bool replaces,
                        std::span<const CoreAccess::Source> sources,
                        std::vector<Loaded> &registers) {
  const CoreAccess &access = *activity.access;
  uint64_t start = activity.begin + activity.offset;
  TaintMap written = activity.spoilt;
  for (auto [number, kind] : sources) {
    Loaded &loaded = grownTo(registers, number);
    loaded.isUsed = true;
    if (kind != CoreAccess::Source::Elementwise || !access.hasExtent ||
        loaded.bytes == 0) {
      written.add(activity.begin, activity.end,
                  kind != CoreAccess::Source::Conditional && access.hasExtent
                      ? loaded.mixed
                      : loaded.mixed.weakened());
      continue;
    }
    for (const Piece &piece : loaded.pieces)
      written.add(start + piece.begin * access.bytes / loaded.bytes,
                  start +
                      llvm::divideCeil(piece.end * access.bytes, loaded.bytes),
                  piece.taint);
  }
  if (written.empty() && isClean(activity))
    return;
  access.forEachRun(activity.offset, activity.end - activity.begin,
                    [&](uint64_t from, uint64_t to) {
                      ++effort;
                      from += activity.begin;
                      to += activity.begin;
                      if (!access.hasExtent)
                        memory.weaken(from, to);
                      else if (replaces && access.byKernel)
                        memory.remove(from, to, ~followedElsewhere);
                      else if (replaces)
                        memory.clear(from, to);
                      written.forEach(
                          from, to,
                          [&](uint64_t begin, uint64_t end, Taint taint) {
                            memory.add(begin, end, taint);
                          });
                    });
}

void Propagation::execute(uint32_t core,
                          std::span<const Activity *const> accesses) {
  using Source = CoreAccess::Source;
  std::vector<Loaded> &registers = grownTo(cores, core);
  llvm::SmallVector<Source> ownReads;
  llvm::SmallVector<std::pair<const Activity *, bool>> writes;
  for (const Activity *activity : accesses) {
    const CoreAccess &access = *activity->access;
    uint64_t start = activity->begin + activity->offset;
    bool isResult = access.use != Use::Read;
    bool replaces = isResult && access.hasExtent &&
                    (!access.byKernel || consumed.erase(start));
    if (isResult)
      writes.emplace_back(activity, replaces);
    else if (access.byKernel && !isClean(*activity))
      consumed.insert(start);
    if (replaces && (!access.byKernel || activity->spoilt.empty()))
      continue;
    read(*activity, grownTo(registers, access.number));
    // The only op that both reads and writes, and is no call, is a copy.
    bool copies = access.hasExtent && !access.byKernel;
    ownReads.push_back(
        {access.number, copies ? Source::Elementwise : Source::Mixed});
  }
  for (auto [activity, replaces] : writes) {
    llvm::SmallVector<Source> sources = ownReads;
    // What a kernel leaves as it is keeps its own taint, byte for byte.
    llvm::erase_if(sources, [&](Source source) {
      return source.number == activity->access->number;
    });
    llvm::append_range(sources, activity->access->sources);
    write(*activity, replaces, sources, registers);
  }
}

} // namespace tileproof
