#include "Exec/Native/WatchedCall.h"

#include "llvm/ADT/STLExtras.h"

namespace tileproof {
namespace {

void appendRuns(uint32_t buffer, const llvm::BitVector &bits,
                std::vector<BufferBytes> &runs) {
  for (int begin = bits.find_first(); begin >= 0;) {
    int end = bits.find_next_unset(begin);
    runs.push_back({buffer, static_cast<uint64_t>(begin),
                    end < 0 ? bits.size() : static_cast<uint64_t>(end)});
    begin = end < 0 ? end : bits.find_next(end);
  }
}

} // namespace

WatchedCall::WatchedCall(std::span<const std::span<std::byte>> kept,
                         std::vector<BufferBytes> undefined)
    : kept(kept), undefined(std::move(undefined)), keptBefore(saveKept()) {}

std::vector<std::byte> WatchedCall::saveKept() const {
  std::vector<std::byte> saved;
  for (std::span<std::byte> each : kept)
    llvm::append_range(saved, each);
  return saved;
}

void WatchedCall::restoreKept(const std::vector<std::byte> &saved) const {
  const std::byte *next = saved.data();
  for (std::span<std::byte> each : kept)
    std::copy_n(std::exchange(next, next + each.size()), each.size(),
                each.begin());
}

void WatchedCall::prepare(uint32_t buffer, Touched &touched) const {
  touched.copy = touched.before;
  touched.tried = llvm::BitVector(touched.copy.size());
  if (trial()->kind == Doubt::Unwritten && trial()->buffer == buffer)
    for (unsigned byte : touched.undefined.set_bits())
      touched.copy[byte] = filler();
}

WatchedCall::Touched &WatchedCall::touch(uint32_t buffer,
                                         std::span<std::byte> memory) {
  if (auto known = buffers.find(buffer); known != buffers.end())
    return known->second;
  llvm::BitVector none(memory.size());
  Touched &touched = buffers[buffer] = {
      memory, {memory.begin(), memory.end()}, none, none, none};
  for (const BufferBytes &bytes : undefined)
    if (bytes.buffer == buffer)
      touched.undefined.set(bytes.begin, bytes.end);
  if (trial())
    prepare(buffer, touched);
  return touched;
}

std::byte *WatchedCall::access(uint32_t buffer, std::span<std::byte> object,
                               uint64_t offset, uint64_t bytes,
                               const AccessSite &site) {
  ++accesses;
  Touched &touched = touch(buffer, object);
  if (trial()) {
    if (site.writes)
      touched.tried.set(offset, offset + bytes);
    return touched.copy.data() + offset;
  }
  if (site.writes) {
    touched.written.set(offset, offset + bytes);
    touched.lastWrite = &site;
    return object.data() + offset;
  }
  for (int byte = touched.undefined.find_first_in(offset, offset + bytes);
       byte >= 0;
       byte = touched.undefined.find_first_in(byte + 1, offset + bytes)) {
    if (touched.written[byte])
      continue;
    touched.read.set(byte);
    if (llvm::none_of(doubts, [&](const Doubt &doubt) {
          return doubt.kind == Doubt::Unwritten && doubt.buffer == buffer;
        }))
      doubts.push_back({Doubt::Unwritten, &site, buffer, byte, bytes});
  }
  return object.data() + offset;
}

std::byte *WatchedCall::accessOutside(std::optional<uint32_t> buffer,
                                      std::span<std::byte> object,
                                      int64_t offset, uint64_t bytes,
                                      const AccessSite &site,
                                      const std::byte *real) {
  ++accesses;
  auto isHere = [&](const Doubt &doubt) {
    return doubt.kind == Doubt::Outside && doubt.site == &site;
  };
  if (!trial() && llvm::none_of(doubts, isHere))
    doubts.push_back({Doubt::Outside, &site, buffer, offset, bytes});
  std::vector<std::byte> &own = spare[site.writes];
  if (trial() && isHere(*trial()))
    own.assign(bytes, filler());
  else if (real)
    own.assign(real, real + bytes);
  else
    own.assign(bytes, std::byte{0});
  int64_t begin = std::max<int64_t>(offset, 0);
  int64_t end = std::min(offset + std::ssize(own), std::ssize(object));
  if (begin < end && !site.writes)
    std::copy_n(buffer ? access(*buffer, object, begin, end - begin, site)
                       : object.data() + begin,
                end - begin, own.begin() + (begin - offset));
  return own.data();
}

void WatchedCall::compare(uint64_t result) {
  Doubt &doubt = doubts[(trials - 1) / fillers.size()];
  doubt.escapes |= result != realResult || saveKept() != keptAfter;
  for (auto &[buffer, touched] : buffers) {
    llvm::BitVector differs(touched.copy.size());
    touched.tried |= touched.written;
    for (unsigned byte : touched.tried.set_bits())
      differs[byte] = touched.copy[byte] != touched.memory[byte];
    appendRuns(buffer, differs, doubt.spoilt);
  }
}

bool WatchedCall::tryAgain(uint64_t result, std::byte *lanes) {
  if (trials > 0) {
    compare(result);
  } else {
    constexpr uint64_t longerRun = 16;
    constexpr uint64_t shortRun = 1'000'000;
    realResult = result;
    keptAfter = saveKept();
    mostAccesses = longerRun * accesses + shortRun;
    for (Doubt &doubt : doubts)
      if (doubt.kind == Doubt::Unwritten)
        appendRuns(*doubt.buffer, buffers[*doubt.buffer].read, doubt.source);
    if (lanes) {
      realLanes = *lanes;
      doubts.push_back({Doubt::Lanes});
    }
  }
  bool goesOn = trials < doubts.size() * fillers.size();
  restoreKept(goesOn ? keptBefore : keptAfter);
  trials = goesOn ? trials + 1 : 0;
  accesses = 0;
  if (lanes)
    *lanes = goesOn && trial()->kind == Doubt::Lanes ? filler() : realLanes;
  if (goesOn)
    for (auto &[buffer, touched] : buffers)
      prepare(buffer, touched);
  return goesOn;
}

void WatchedCall::assumeTheWorst() {
  for (Doubt &doubt : doubts) {
    if (doubt.kind == Doubt::Unwritten)
      appendRuns(*doubt.buffer, buffers[*doubt.buffer].read, doubt.source);
    doubt.spoilt = written();
  }
}

std::vector<BufferBytes> WatchedCall::written() const {
  std::vector<BufferBytes> runs;
  for (const auto &[buffer, touched] : buffers)
    appendRuns(buffer, touched.written, runs);
  return runs;
}

std::map<uint32_t, const AccessSite *> WatchedCall::writers() const {
  std::map<uint32_t, const AccessSite *> sites;
  for (const auto &[buffer, touched] : buffers)
    if (touched.lastWrite)
      sites[buffer] = touched.lastWrite;
  return sites;
}

} // namespace tileproof
