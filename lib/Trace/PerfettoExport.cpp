// Perfetto's own format: a Trace message, which is a plain run of TracePackets.

#include "Trace/Export.h"
#include "Trace/Timeline.h"

#include <protozero/pbf_builder.hpp>

namespace tileproof::trace {
namespace {

// The fields that are used, numbered as in Perfetto's protos.
enum class Trace : uint32_t { Packet = 1 };
enum class TracePacket : uint32_t {
  Timestamp = 8,
  SequenceId = 10,
  TrackEvent = 11,
  TrackDescriptor = 60
};
enum class TrackDescriptor : uint32_t { Uuid = 1, Name = 2, ParentUuid = 5 };
enum class TrackEvent : uint32_t { Type = 9, TrackUuid = 11, Name = 23 };
constexpr int32_t sliceBegin = 1;
constexpr int32_t sliceEnd = 2;

class PerfettoWriter : public TimelineWriter {
public:
  explicit PerfettoWriter(llvm::raw_ostream &out) : out(out) {}

  void beginGroup(unsigned group, const std::string &name) override {
    groupUuid = uint64_t{group} * (trackCount + 1);
    describe(groupUuid, name);
  }

  void addTrack(unsigned track, const std::string &name) override {
    names[track] = name;
    describe(uuidOf(track), name);
  }

  void addSlices(llvm::ArrayRef<Span> slices) override {
    for (const Span &slice : slices) {
      addEvent(sliceBegin, slice.time.start, slice.slot);
      addEvent(sliceEnd, slice.time.end, slice.slot);
    }
    flush();
  }

private:
  uint64_t uuidOf(unsigned track) const { return groupUuid + 1 + track; }

  void describe(uint64_t uuid, const std::string &name) {
    {
      protozero::pbf_builder<TracePacket> packet(trace, Trace::Packet);
      protozero::pbf_builder<TrackDescriptor> track(
          packet, TracePacket::TrackDescriptor);
      track.add_uint64(TrackDescriptor::Uuid, uuid);
      track.add_string(TrackDescriptor::Name, name);
      if (uuid != groupUuid)
        track.add_uint64(TrackDescriptor::ParentUuid, groupUuid);
    }
    flush();
  }

  void addEvent(int32_t type, uint64_t cycle, unsigned track) {
    protozero::pbf_builder<TracePacket> packet(trace, Trace::Packet);
    packet.add_uint64(TracePacket::Timestamp, cycle);
    packet.add_uint32(TracePacket::SequenceId, 1);
    protozero::pbf_builder<TrackEvent> event(packet, TracePacket::TrackEvent);
    event.add_enum(TrackEvent::Type, type);
    event.add_uint64(TrackEvent::TrackUuid, uuidOf(track));
    if (type == sliceBegin)
      event.add_string(TrackEvent::Name, names[track]);
  }

  void flush() {
    out << packets;
    packets.clear();
  }

  llvm::raw_ostream &out;
  std::string packets;
  protozero::pbf_builder<Trace> trace{packets};
  uint64_t groupUuid = 0;
  std::array<std::string, trackCount> names;
};

} // namespace

void exportPerfetto(const Summary &summary, llvm::raw_ostream &out) {
  PerfettoWriter writer(out);
  writeTimeline(summary, writer);
}

} // namespace tileproof::trace
