#include "Analysis/Hazards/Initialization.h"

#include "Support/Wording.h"

namespace tileproof {

std::string causeOfEarlyRead(const Watch &watch, const Spot &spot) {
  return watch.causeOf(spot) + " before the host";
}

const RangeSet &Initialization::hostWrites() {
  if (writtenByHost)
    return *writtenByHost;
  writtenByHost.emplace();
  for (const Instruction &instruction : watch.sequence.instructions)
    for (const WriteMemory &write :
         memoryWritesOf(watch.array->fabric.device, instruction.action)) {
      uint64_t word = watch.addressOf({write.tile, write.address});
      writtenByHost->add(word, word + wordBytes);
    }
  return *writtenByHost;
}

void Initialization::loaded(Array &array) {
  buffers.clear();
  writers.clear();
  for (const Buffer &buffer : array.fabric.configuration.buffers) {
    uint64_t address = watch.addressOf({buffer.tile, buffer.address});
    buffers.push_back({address});
    if (!buffer.initial.empty())
      written.add(address, address + buffer.bytes);
  }
}

void Initialization::refresh(uint32_t buffer) {
  State &state = buffers[buffer];
  state.isWritten = written.covers(
      state.address,
      state.address + watch.configuration().buffers[buffer].bytes);
}

void Initialization::forEachUnwritten(
    uint32_t buffer, llvm::function_ref<void(uint64_t, uint64_t)> visit) {
  refresh(buffer);
  uint64_t start = buffers[buffer].address;
  written.forEachGap(
      start, start + watch.configuration().buffers[buffer].bytes,
      [&](uint64_t from, uint64_t to) { visit(from - start, to - start); });
}

void Initialization::markWritten(uint32_t buffer, uint64_t begin,
                                 uint64_t end) {
  written.add(buffers[buffer].address + begin, buffers[buffer].address + end);
  refresh(buffer);
}

// The linker gives a kernel the symbol of every buffer that its core reaches.
bool Initialization::mayBeWrittenByName(uint32_t buffer) const {
  const Configuration &configuration = watch.configuration();
  return !watch.options.followsKernels && !watch.poolOf[buffer] &&
         !buffers[buffer].isUsedByCore &&
         llvm::any_of(configuration.cores, [&](const CoreOutline &core) {
           return core.callsKernels &&
                  configuration.device->coreReaches(
                      core.tile, configuration.buffers[buffer].tile);
         });
}

void Initialization::checkRead(const Agent &agent, OpId at, uint32_t buffer,
                               uint64_t begin, uint64_t end) {
  const Buffer &placed = watch.configuration().buffers[buffer];
  uint64_t start = buffers[buffer].address;
  auto describe = [&](uint64_t byte) {
    Finding finding(Rule::UnwrittenRead, at,
                    cat(watch.nameOf(&agent), " reads ",
                        byte == 0 ? "" : cat("byte ", byte, " of "),
                        watch.nameOf(Spot{placed.tile, placed.address}),
                        ", which nothing has written"));
    if (placed.at != at)
      finding.note(placed.at, "it has no initial value");
    if (auto writer = writers.find(buffer); writer != writers.end())
      finding.notes.push_back(writer->second);
    if (mayBeWrittenByName(buffer)) {
      finding.severity = Severity::Warning;
      finding.message += " unless a kernel does so by its name";
    }
    finding.parts = {part::buffer(buffer)};
    return finding;
  };
  // A DMA moves whole words, so a smaller value travels in a word that it does
  // not fill.
  if (asChannel(&agent) && placed.bytes == wordBytes &&
      written.covers(start, start + 1))
    return;
  written.forEachGap(
      start + begin, start + std::min(end, placed.bytes),
      [&](uint64_t from, uint64_t to) {
        if (!witnesses.demand())
          return;
        Spot spot = {placed.tile, placed.address};
        // After a longer value, such a rest may as well be a skipped element.
        if (asChannel(&agent) && to == start + placed.bytes &&
            to - from < wordBytes) {
          if (Suspicion *padding = witnesses.raise(
                  Rule::UnwrittenRead, watch.causeOf(spot) + " padded", [&] {
                    Finding finding = describe(from - start);
                    finding.message +=
                        "; that is harmless if it only pads the last word";
                    return Suspicion{finding, std::nullopt};
                  }))
            witnesses.activities.of(agent)->spoilt.add(
                from, to, padding->taint().weakened());
          return;
        }
        auto suspect = [&](const std::string &cause, uint64_t first,
                           uint64_t last) {
          if (Suspicion *suspicion =
                  witnesses.raise(Rule::UnwrittenRead, cause, [&] {
                    return Suspicion{describe(first - start), std::nullopt};
                  }))
            Witnesses::spoil(*suspicion, witnesses.activities.of(agent), first,
                             last);
        };
        uint64_t next = from;
        hostWrites().forEachGap(from, to, [&](uint64_t gap, uint64_t gapEnd) {
          if (next < gap)
            suspect(causeOfEarlyRead(watch, spot), next, gap);
          suspect(watch.causeOf(spot), gap, gapEnd);
          next = gapEnd;
        });
        if (next < to)
          suspect(causeOfEarlyRead(watch, spot), next, to);
      });
}

void Initialization::noteAccess(const Core &core,
                                const BufferAccess &executed) {
  const CoreAccess &access = *executed.access;
  const State &state = buffers[executed.buffer];
  if (access.byKernel && access.hasExtent && watch.options.followsKernels)
    return;
  if (access.use == Use::Read && !(access.hasExtent && access.readsEarlier))
    return;
  access.forEachRun(executed.offset,
                    watch.configuration().buffers[executed.buffer].bytes,
                    [&](uint64_t begin, uint64_t end) {
                      if (access.use == Use::Read)
                        checkRead(core, access.at, executed.buffer, begin, end);
                      else
                        written.add(state.address + begin, state.address + end);
                    });
  refresh(executed.buffer);
}

void Initialization::memoryWritten(Coord tile, uint32_t address) {
  uint64_t word = watch.addressOf({tile, address});
  written.add(word, word + wordBytes);
}

void Initialization::executing(const Instruction &instruction) {
  if (const auto *patch = std::get_if<PatchAddress>(&instruction.action))
    for (uint32_t offset : {patch->low.offset, patch->low.offset + wordBytes})
      memoryWritten(patch->low.tile, offset);
}

void Initialization::noteTransfer(const Channel &channel) {
  const BufferDescriptor &descriptor = channel.current();
  std::optional<uint32_t> buffer = descriptor.buffer;
  if (std::optional<Spot> spot = watch.spotOf(channel)) {
    uint64_t start = watch.addressOf(*spot);
    if (isDense(descriptor.pattern, descriptor.length))
      written.add(start, start + channel.extent());
    else
      forEachRun(descriptor.pattern, 0, descriptor.length,
                 [&](uint64_t offset, uint64_t words, uint64_t) {
                   written.add(start + offset * wordBytes,
                               start + (offset + words) * wordBytes);
                 });
  } else if (buffer) {
    uint64_t start = buffers[*buffer].address;
    written.add(start, start + watch.configuration().buffers[*buffer].bytes);
  }
  if (buffer)
    refresh(*buffer);
}

void Initialization::checkSent(const Channel &channel, uint64_t words) {
  const BufferDescriptor &descriptor = channel.current();
  if (descriptor.circle.bytes != 0)
    return;
  std::optional<Spot> spot = watch.spotOf(channel);
  if (!spot)
    return;
  uint64_t start = watch.addressOf(*spot);
  if (descriptor.buffer)
    refresh(*descriptor.buffer);
  if (written.covers(start, start + channel.extent()))
    return;
  std::optional<uint32_t> buffer =
      descriptor.buffer ? descriptor.buffer : watch.bufferAt(*spot);
  if (!buffer)
    return;
  start -= buffers[*buffer].address;
  forEachRun(descriptor.pattern, channel.movedInDescriptor() - words, words,
             [&](uint64_t offset, uint64_t length, uint64_t) {
               checkRead(channel, descriptor.at, *buffer,
                         start + offset * wordBytes,
                         start + (offset + length) * wordBytes);
             });
}

} // namespace tileproof
