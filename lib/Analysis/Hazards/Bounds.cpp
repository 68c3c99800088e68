#include "Analysis/Hazards/Bounds.h"

#include "Support/Wording.h"

namespace tileproof {

void Bounds::checkAlignment(const Core &core, const BufferAccess &executed) {
  const CoreAccess &access = *executed.access;
  const Buffer &placed = watch.configuration().buffers[executed.buffer];
  if (access.strides % access.alignment == 0 &&
      (access.isRealigned || placed.aligns(executed.offset, access.alignment)))
    return;
  if (Finding *finding = watch.report(
          Rule::CoreMisaligned, cat(core.outline.tile, access.number),
          access.at,
          cat("core ", core.outline.tile,
              access.use == Use::Write ? " writes" : " reads", " a vector of ",
              watch.nameOf(Spot{placed.tile, placed.address}),
              " at an address that is not a multiple of ", access.alignment,
              ", and the chip drops the low bits")))
    finding->note(placed.at, "the buffer is declared here");
}

void Bounds::reportOutside(const Core &core, const BufferAccess &executed) {
  const CoreAccess &access = *executed.access;
  int64_t offset = executed.offset;
  const Buffer &placed = watch.configuration().buffers[executed.buffer];
  auto describe = [&] {
    int64_t byte =
        offset < 0 ? offset : offset + static_cast<int64_t>(access.bytes) - 1;
    Finding finding(Rule::CoreOutOfBounds, access.at,
                    cat("core ", core.outline.tile,
                        access.use == Use::Write ? " writes" : " reads",
                        " element ", byte / int64_t{access.elementBytes},
                        " of ", watch.nameOf(Spot{placed.tile, placed.address}),
                        ", which has ", placed.bytes / access.elementBytes));
    finding.note(placed.at, "its size is given here");
    finding.parts = {part::buffer(executed.buffer)};
    return finding;
  };
  std::string cause = cat(core.outline.tile, access.number);
  if (access.use == Use::Write) {
    if (Finding *finding = watch.report(Rule::CoreOutOfBounds, cause, {}, {}))
      *finding = describe();
    return;
  }
  // A wide load may run past the end on purpose.
  Suspicion *suspicion = witnesses.raise(Rule::CoreOutOfBounds, cause, [&] {
    return Suspicion{describe(), Severity::Remark};
  });
  if (!suspicion)
    return;
  Activity *activity = witnesses.activities.of(core);
  Witnesses::spoil(*suspicion, activity, 0, activity->begin);
  Witnesses::spoil(*suspicion, activity, activity->end, UINT64_MAX);
}

Finding Bounds::describeOverrun(const Channel &channel, const Spot &spot,
                                uint64_t end, uint64_t size,
                                OpId declared) const {
  uint64_t unit = watch.configuration().payloadOf(channel.port).elementBytes;
  bool inElements = unit != 0 && size % unit == 0;
  unit = inElements ? unit : 1;
  Finding finding(Rule::DmaOutOfBounds, channel.current().at,
                  cat("this transfer ", channel.sink ? "writes" : "reads",
                      " up to ", inElements ? "element " : "byte ",
                      (end - 1) / unit, " of ", watch.nameOf(spot),
                      ", which has ", size / unit));
  if (declared && declared != finding.at)
    finding.note(declared, "its size is given here");
  finding.parts = watch.partsOf(spot);
  return finding;
}

void Bounds::checkHost(const Channel &channel) {
  const BufferDescriptor &descriptor = channel.current();
  if (channel.takesTrace())
    return;
  std::optional<uint32_t> argument =
      HostAddress::argumentOf(descriptor.address);
  if (!argument) {
    watch.report(Rule::AddressMissing, cat(channel.port), descriptor.at,
                 cat("no argument's address is patched into this BD, "
                     "so ",
                     channel.port, channel.sink ? " writes" : " reads",
                     " at address ", hex(descriptor.address)));
    return;
  }
  const std::vector<Buffer> &externals = watch.configuration().externals;
  const std::optional<HostBuffers> &real = watch.options.buffers;
  bool isGiven = real && real->given.contains(*argument);
  struct {
    OpId at;
    uint64_t bytes = 0;
  } extent;
  if (isGiven)
    extent.bytes = real->given.at(*argument);
  else if (*argument < watch.sequence.arguments.size())
    extent = {watch.sequence.at, watch.sequence.arguments[*argument].bytes};
  else if (uint32_t index = *argument - HostAddress::firstExternal;
           index < externals.size())
    extent = {.at = externals[index].at, .bytes = externals[index].bytes};
  uint64_t end = HostAddress::offsetOf(descriptor.address) + channel.extent();
  if ((extent.bytes == 0 && !isGiven) || end <= extent.bytes)
    return;
  Spot spot = {std::nullopt, descriptor.address};
  bool isInPadding = isGiven && real->padding.contains(*argument) &&
                     end - extent.bytes <= real->padding.at(*argument);
  Finding *finding = watch.report(
      Rule::DmaOutOfBounds,
      cat(watch.causeOf(spot), channel.port.sends(), isInPadding), {}, {});
  if (!finding)
    return;
  *finding = describeOverrun(channel, spot, end, extent.bytes, extent.at);
  // The host's real buffer may be longer than its type says.
  if (isGiven)
    finding->message += " as it is given";
  if (isInPadding)
    finding->note({}, "this works only because the buffer's last page has room "
                      "to spare; make the buffer larger");
  if (!isGiven || isInPadding)
    finding->severity = Severity::Warning;
}

void Bounds::checkTile(const Channel &channel, const Buffer &buffer) {
  const TargetModel &device = watch.array->fabric.device;
  uint64_t start = uint64_t{*device.dmaWindow(channel.port.tile, buffer.tile)} *
                       device.limits(buffer.tile).memoryBytes +
                   buffer.address;
  uint64_t end = channel.current().address - start + channel.extent();
  if (end <= buffer.bytes)
    return;
  hasSeenOverrun = true;
  Spot spot = {buffer.tile, buffer.address};
  // Wherever a write lands, it may be on something that the model does not see.
  Suspicion *suspicion = witnesses.raise(
      Rule::DmaOutOfBounds, cat(watch.causeOf(spot), channel.port.sends()),
      [&] {
        return Suspicion{
            describeOverrun(channel, spot, end, buffer.bytes, buffer.at),
            channel.sink ? Severity::Warning : Severity::Remark};
      });
  // Whoever reads the buffer lacks the words that have landed outside it.
  if (suspicion)
    Witnesses::spoil(*suspicion, witnesses.activities.of(channel),
                     channel.sink ? 0 : watch.addressOf(spot) + buffer.bytes,
                     UINT64_MAX);
}

void Bounds::checkTransfer(const Channel &channel) {
  const BufferDescriptor &descriptor = channel.current();
  if (descriptor.addressOpen || channel.extent() == 0)
    return;
  if (channel.port.tile.row == 0)
    checkHost(channel);
  else if (descriptor.buffer)
    checkTile(channel, watch.configuration().buffers[*descriptor.buffer]);
}

} // namespace tileproof
