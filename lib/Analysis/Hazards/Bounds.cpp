#include "Analysis/Hazards/Bounds.h"

#include "Support/Wording.h"

namespace tileproof {

void Bounds::access(const Core &core, const CoreAccess &access, uint32_t buffer,
                    int64_t offset) {
  const Buffer &placed = watch.configuration().buffers[buffer];
  if (access.extent == CoreAccess::Unknown || access.byKernel ||
      (offset >= 0 && offset + access.bytes <= placed.bytes))
    return;
  int64_t byte =
      offset < 0 ? offset : offset + static_cast<int64_t>(access.bytes) - 1;
  Spot spot = {placed.tile, placed.address};
  Finding *finding = watch.report(
      Rule::CoreOutOfBounds, cat(access.at.line, ":", access.at.column),
      access.at,
      cat("core ", core.outline.tile,
          access.use == Use::Write ? " writes" : " reads", " element ",
          byte / int64_t{access.elementBytes}, " of ", watch.nameOf(spot),
          ", which has ", placed.bytes / access.elementBytes));
  if (!finding)
    return;
  finding->note(placed.at, "its size is given here");
  // A wide load may run past the end on purpose.
  if (access.use == Use::Read)
    finding->severity = Severity::Warning;
}

void Bounds::reportOverrun(const Channel &channel, const Spot &spot,
                           uint64_t end, uint64_t size, Position declared) {
  uint64_t unit = watch.configuration().payloadOf(channel.port).elementBytes;
  bool inElements = unit != 0 && size % unit == 0;
  unit = inElements ? unit : 1;
  Position at = channel.current().at;
  Finding *finding = watch.report(
      Rule::DmaOutOfBounds, cat(watch.causeOf(spot), channel.port.sends()), at,
      cat("this transfer ", channel.sink ? "writes" : "reads", " up to ",
          inElements ? "element " : "byte ", (end - 1) / unit, " of ",
          watch.nameOf(spot), ", which has ", size / unit));
  if (finding && declared != at)
    finding->note(declared, "its size is given here");
}

void Bounds::checkHost(const Channel &channel) {
  const BufferDescriptor &descriptor = channel.current();
  if (channel.takesTrace())
    return;
  std::optional<uint32_t> argument =
      HostAddress::argumentOf(descriptor.address);
  if (!argument) {
    watch.report(Rule::AddressMissing, cat(channel.port), descriptor.at,
                 cat("no argument's address is patched into this descriptor, "
                     "so ",
                     channel.port, channel.sink ? " writes" : " reads",
                     " at address ", hex(descriptor.address)));
    return;
  }
  const std::vector<Buffer> &externals = watch.configuration().externals;
  struct {
    Position at;
    uint64_t bytes = 0;
  } extent = {watch.sequence.at};
  if (*argument < watch.sequence.argumentBytes.size())
    extent.bytes = watch.sequence.argumentBytes[*argument];
  else if (uint32_t index = *argument - HostAddress::firstExternal;
           index < externals.size())
    extent = {.at = externals[index].at, .bytes = externals[index].bytes};
  uint64_t end = HostAddress::offsetOf(descriptor.address) + channel.extent();
  if (extent.bytes != 0 && end > extent.bytes)
    reportOverrun(channel, {std::nullopt, descriptor.address}, end,
                  extent.bytes, extent.at);
}

void Bounds::transferBegan(const Channel &channel) {
  const BufferDescriptor &descriptor = channel.current();
  if (descriptor.addressOpen || channel.extent() == 0)
    return;
  if (channel.port.tile.row == 0)
    return checkHost(channel);
  if (!descriptor.buffer)
    return;
  const Buffer &buffer = watch.configuration().buffers[*descriptor.buffer];
  const TargetModel &device = watch.array->fabric.device;
  uint64_t start = uint64_t{*device.dmaWindow(channel.port.tile, buffer.tile)} *
                       device.limits(buffer.tile).memoryBytes +
                   buffer.address;
  uint64_t end = descriptor.address - start + channel.extent();
  if (end > buffer.bytes)
    reportOverrun(channel, {buffer.tile, buffer.address}, end, buffer.bytes,
                  buffer.at);
}

} // namespace tileproof
