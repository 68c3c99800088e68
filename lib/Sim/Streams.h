// The streams between ports. All that a route can buffer is kept at its
// receivers, and words go straight from memory to memory when those are ready.

#ifndef TILEPROOF_SIM_STREAMS_H
#define TILEPROOF_SIM_STREAMS_H

#include "Sim/Configuration.h"
#include "Sim/Observer.h"
#include "Sim/Scheduler.h"
#include "Sim/Transfer.h"

namespace tileproof {

/// How much of a route's uncertain buffering to assume.
enum class StreamBuffering : uint8_t { Least, Most };

struct StreamSource;

/// A receiving port.
struct StreamSink {
  Port port;
  /// The sinks of an array are numbered from 0.
  uint32_t serial = 0;
  Agent *owner = nullptr;
  uint64_t capacity = 0;
  /// Words that have arrived and wait for a transfer, and their values if
  /// known.
  uint64_t buffered = 0;
  llvm::SmallVector<std::byte, 0> bytes = {};
  /// While this is set, the values are there and not in `bytes`.
  SharedWordsRef shared = nullptr;
  const std::byte *sharedStart = nullptr;
  /// The owner's transfer, while it wants words.
  Transfer *open = nullptr;
  WaitList senders = {};
  std::vector<const StreamSource *> sources = {};
  /// For an out-of-order receiver, the descriptors that its packets name.
  bool outOfOrder = false;
  std::deque<uint32_t> named = {};

  uint64_t room() const {
    return capacity - buffered + (open ? open->remaining() : 0);
  }
};

/// A sending port.
struct StreamSource {
  struct Path {
    const Route *route;
    llvm::SmallVector<StreamSink *, 1> sinks;
  };

  Port port;
  Agent *owner = nullptr;
  std::vector<Path> paths = {};
  /// The circuit, or the path of the packet under way.
  const Path *path = nullptr;
  size_t arbitersHeld = 0;
  /// The packet whose header has yet to go.
  std::optional<PacketHeader> header = {};

  /// The header as it is sent.
  uint32_t headerWord = 0;
  /// Where no BD gives a header, the first word of data is one. Whether that is
  /// so of `header`, and whether it has come to such a word of unknown value.
  bool headerInData = false;
  bool headerUnknown = false;

  /// What stopped the last attempt to send. With neither, there is no route.
  const StreamSink *fullSink = nullptr;
  std::optional<uint32_t> busyArbiter = {};

  /// What it has lately broadcast.
  std::vector<SharedWordsRef> broadcasts = {};
};

class Streams {
public:
  Streams(const Wiring &wiring, Scheduler &scheduler, StreamBuffering buffering,
          const Observers &observers);

  /// Words that wait at a receiver stay there. The wiring must outlive its use.
  void rewire(const Wiring &next);
  const Wiring &wiring() const { return *current; }
  /// Whether some packet has begun and not ended.
  bool packetUnderWay() const;

  StreamSink &sinkAt(const Port &port);
  StreamSource &sourceAt(const Port &port);

  /// Each moves what it can, and tells whether the transfer is complete. If it
  /// is not, the port's owner is woken when more can move.
  bool send(StreamSource &source, Transfer &transfer);
  bool receive(StreamSink &sink, Transfer &transfer);

  /// Makes a header the next word that the source sends.
  void beginPacket(StreamSource &source, PacketHeader header);
  /// Marks the word just sent as the last of its packet.
  void endPacket(StreamSource &source);

  void describe(Snapshot &snapshot) const;

  const std::map<Port, StreamSink> &allSinks() const { return sinks; }
  const StreamSource *holderOf(uint32_t arbiter) const {
    return arbiters[arbiter].holder;
  }

private:
  struct ArbiterState {
    const StreamSource *holder = nullptr;
    WaitList waiting;
  };

  [[gnu::noinline]] void takeHeader(StreamSource &source, Transfer &transfer);
  [[gnu::noinline]] void releaseArbiters(StreamSource &source);
  [[gnu::noinline]] bool sendHeader(StreamSource &source);
  bool waitIfFull(StreamSource &source, StreamSink &sink);
  void deliver(const StreamSource &source, StreamSink &sink,
               const std::byte *data, uint64_t words,
               SharedWords *owner = nullptr);
  [[gnu::noinline]] const std::byte *read(StreamSource &source,
                                          Transfer &transfer, uint64_t words);

  Scheduler &scheduler;
  StreamBuffering buffering;
  const Observers &observers;
  const Wiring *current = nullptr;
  std::map<Port, StreamSink> sinks;
  std::map<Port, StreamSource> sources;
  std::vector<ArbiterState> arbiters;
  std::vector<std::byte> scratch;
};

} // namespace tileproof

#endif
