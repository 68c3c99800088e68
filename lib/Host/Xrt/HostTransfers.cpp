#include "Host/Xrt/HostTransfers.h"

#include "Sim/Array.h"
#include "Support/Wording.h"

namespace tileproof::npu {

Finding &withSyncAdvice(Finding &finding) {
  return finding.note({}, "call sync(XCL_BO_SYNC_BO_TO_DEVICE) on that buffer "
                          "between the host's write and the run");
}

void HostTransfers::beginDispatch(std::span<const Argument> given, size_t first,
                                  FindingList &findings) {
  arguments = given;
  firstIndex = first;
  found = &findings;
  reported.clear();
  // A transfer of the last dispatch goes on with this one's buffers.
  if (array)
    for (const auto &[port, channel] : array->channels())
      if (channel->state() == Channel::State::Moving)
        transferBegan(*channel);
}

void HostTransfers::reportUnset(const Channel &channel, uint32_t number) {
  bool isNumber = number < arguments.size() && arguments[number].number;
  Finding &finding =
      found->add(Rule::ArgumentNotSet, channel.current().at,
                 cat("this transfer ", channel.sink ? "writes" : "reads",
                     " argument ", number,
                     isNumber ? ", for which the program has given a number"
                              : ", which the program has not set"));
  finding.note(
      {}, cat("pass a buffer as the run's argument ", firstIndex + number));
  // Whether a trace fills a packet is not known.
  if (channel.takesTrace())
    finding.severity = Severity::Warning;
}

void HostTransfers::transferBegan(const Channel &channel) {
  const BufferDescriptor &descriptor = channel.current();
  std::optional<uint32_t> number = HostAddress::argumentOf(descriptor.address);
  if (channel.port.tile.row != 0 || !number ||
      *number >= HostAddress::firstExternal || descriptor.addressOpen ||
      channel.extent() == 0)
    return;
  bool writes = channel.sink;
  if (*number >= arguments.size() || !arguments[*number].buffer.memory) {
    if (reported.emplace(*number, writes).second)
      reportUnset(channel, *number);
    return;
  }
  if (channel.takesTrace()) {
    hasSeenTrace = true;
    return;
  }

  const Window &window = arguments[*number].buffer;
  CachedMemory &memory = memoryOf(window);
  size_t start = window.offset + HostAddress::offsetOf(descriptor.address);
  std::optional<size_t> unsynced;
  uint64_t moved = channel.movedInDescriptor();
  forEachRun(descriptor.pattern, moved, descriptor.length - moved,
             [&](uint64_t offset, uint64_t words, uint64_t) {
               size_t first = start + offset * wordBytes;
               std::optional<size_t> byte =
                   writes ? memory.npuWrites(
                                first, words * wordBytes,
                                {descriptor.at, *number, window.offset})
                          : memory.npuReads(first, words * wordBytes);
               unsynced = unsynced ? unsynced : byte;
             });
  if (!unsynced || !reported.emplace(*number, writes).second)
    return;
  std::string place =
      cat("byte ", *unsynced - std::min(*unsynced, window.offset),
          " of argument ", *number);
  if (writes)
    withSyncAdvice(found->add(Rule::SyncMissing, descriptor.at,
                              cat("the host has written ", place,
                                  " with no sync, so its cache may later put "
                                  "that on top of this transfer's result")));
  else
    withSyncAdvice(found->add(Rule::SyncMissing, descriptor.at,
                              cat("this transfer reads ", place,
                                  ", which the host has written with no sync, "
                                  "so it may get the old contents")));
}

void HostTransfers::endDispatch(const Turn &turn) {
  for (const Argument &argument : arguments) {
    std::optional<Writer> writer =
        argument.buffer.memory ? memoryOf(argument.buffer).endDispatch(turn)
                               : std::nullopt;
    if (writer && reported.emplace(writer->argument, true).second)
      withSyncAdvice(found->add(Rule::SyncMissing, writer->at,
                                cat("the host has written zeros into argument ",
                                    writer->argument,
                                    " with no sync, so its cache may later put "
                                    "them on top of this transfer's result")));
  }
}

} // namespace tileproof::npu
