// A record of which transfer and which op has touched which memory, and of how
// the streams join. It holds no data, so `check` can keep one too.

#ifndef TILEPROOF_DRIVER_DATA_HISTORY_H
#define TILEPROOF_DRIVER_DATA_HISTORY_H

#include "Analysis/Hazards/Watch.h"
#include "Driver/Data/Catalog.h"

namespace tileproof::data {

/// Counts events.
using Time = uint64_t;

/// An element's address, as `Watch::addressOf` has it, as it was just before an
/// event.
struct Sighting {
  uint64_t address = 0;
  Time time = 0;
};

class History final : public Observer {
public:
  struct Event {
    enum Kind : uint8_t { Send, Receive, Access, Release, HostWrite };

    Kind kind = Send;
    /// Indexes `moves` for the first two, and `uses` for the next two.
    uint32_t what = 0;
    uint64_t address = 0;
    /// In the stream's words. For a core, the number of the object.
    uint64_t position = 0;
    /// How many have moved so far. For an access, its offset in bytes, and for
    /// a release the time at which the object is complete.
    uint64_t words = 0;
  };

  /// One BD in one task.
  struct Move {
    uint32_t stream;
    BufferDescriptor descriptor;
    OpId taskAt;
    uint64_t extent;
  };

  /// One access of a core to one buffer.
  struct BufferUse {
    /// Null for a release.
    const CoreAccess *access;
    Coord core;
    const Buffer *buffer;
    uint64_t start;
    bool writes = false;
    /// Null unless the buffer is an object that the core acquires.
    const FifoEnd *end = nullptr;
    uint32_t endIndex = 0;
    uint32_t placeInPool = 0;
  };

  /// From here on, a receiver's words are those of a sender.
  struct Join {
    uint64_t position;
    /// Empty for a packet's header.
    std::optional<uint32_t> sender;
    uint64_t sentAt;
    Time time;
  };

  /// The words that pass one port of one configuration.
  struct Stream {
    Port port;
    const Configuration *configuration;
    uint64_t position = 0;
    std::deque<Time> events = {};
    /// For a receiver.
    uint64_t delivered = 0;
    std::deque<Join> joins = {};
    /// By the number of the BD, the move that it last made.
    std::vector<uint32_t> lastMoves = {};

    const PayloadInfo &fifo() const { return configuration->payloadOf(port); }
  };

  /// A call of `Device::dispatch`, between which the host has its buffers.
  struct HostCall {
    Time start;
    /// From 1.
    uint64_t number;
    std::vector<ArrayType> arguments;
    /// The sequence.
    OpId at;
  };

  /// An element of an argument or of a buffer.
  struct Element {
    /// "argument 0", a buffer's symbol, or else a tile's memory.
    std::string array;
    ArrayType type;
    uint64_t index = 0;
    /// Null in the host's memory, and outside every buffer.
    const Buffer *buffer = nullptr;

    /// "element [1, 2] of argument 0".
    std::string text() const;
  };

  /// Beyond `mostEvents`, it forgets the oldest.
  History(const Catalog &catalog, const Sequence &sequence, size_t mostEvents)
      : catalog(catalog), watch(sequence, {}), mostEvents(mostEvents) {}

  void beginHostCall();

  void loaded(Array &next) override;
  void memoryWritten(Coord tile, uint32_t address) override;
  void transferBegan(const Channel &channel) override;
  void sent(const StreamSource &source, uint64_t words) override;
  void delivered(const StreamSource &source, const StreamSink &sink,
                 uint64_t words) override;
  void received(const StreamSink &sink, uint64_t words) override;
  void arrived(const Core &core) override;
  void accessed(const Core &core, const BufferAccess &access) override;
  void sequenceEnded() override { ++sequences; }
  void executing(const Instruction &next) override { watch.executing(next); }

  // What follows needs the array to be alive.

  Time oldest() const { return forgotten; }
  Time now() const { return forgotten + events.size(); }
  const Event &operator[](Time time) const { return events[time - forgotten]; }
  /// Of the events in the tile's or the host's memory that has this address.
  const std::deque<Time> &timesAt(uint64_t address) const;
  const HostCall &hostCallAt(Time time) const;
  uint64_t hostCalls() const { return calls.empty() ? 0 : calls.back().number; }

  static bool isHost(uint64_t address) {
    return HostAddress::argumentOf(address).has_value();
  }
  uint64_t addressOf(const Buffer &buffer) const {
    return watch.addressOf({buffer.tile, buffer.address});
  }
  Element elementAt(Sighting sighting) const;
  /// Where a transfer has the byte that is so far into its stream. Nothing for
  /// padding.
  std::optional<uint64_t> addressInStream(const Event &event,
                                          uint64_t byte) const;
  /// The transfer that has moved that byte, if it is remembered.
  std::optional<Time> transferOf(const Stream &stream, uint64_t byte) const;

  /// How many objects have passed, in the configuration that is loaded.
  uint64_t objectsAt(const std::string &label) const;
  /// Each element of such an object; nothing for padding. Empty if the object
  /// has not passed, or is forgotten.
  std::vector<std::optional<Sighting>> sight(const std::string &label,
                                             uint64_t object) const;

  const Catalog &catalog;
  /// How many have ended.
  uint64_t sequences = 0;
  std::vector<Move> moves;
  std::vector<BufferUse> uses;
  std::deque<Stream> streams;
  /// For each `HostWrite`'s `what`.
  std::vector<OpId> hostOps;

private:
  static uint64_t memoryOf(uint64_t address);
  uint64_t addressOf(const Channel &channel) const;
  void add(const Event &event);
  void forget();
  uint32_t streamOf(const void *end, const Port &port);
  uint32_t moveOf(uint32_t stream, const Channel &channel);
  uint32_t useOf(const Core &core, const CoreAccess *access, uint32_t buffer);
  void advance(Stream &stream, uint64_t words);
  const Stream *findStream(const Port &port) const;
  std::optional<Endpoint> findEndpoint(const std::string &label) const;

  Watch watch;
  size_t mostEvents;
  std::deque<Event> events;
  Time forgotten = 0;
  llvm::DenseMap<uint64_t, std::deque<Time>> byMemory;
  std::deque<HostCall> calls;
  std::map<Time, const Configuration *> configurations;
  std::map<std::tuple<uint32_t, OpId, OpId, uint64_t>, std::vector<uint32_t>>
      knownMoves;
  std::map<OpId, uint32_t> knownHostOps;

  // These are about the array that is loaded.
  llvm::DenseMap<const void *, uint32_t> streamNumbers;
  llvm::DenseMap<std::tuple<const Core *, const CoreAccess *, uint32_t>,
                 uint32_t>
      knownUses;
  /// For each of the cores' ends of fifos, over all dispatches.
  std::vector<uint64_t> released;
  /// The releases of the core that has last come to a site.
  std::vector<Time> justReleased;
};

} // namespace tileproof::data

#endif
