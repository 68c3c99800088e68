// Shows the objects that pass the ends of fifos, as they come.

#ifndef TILEPROOF_DRIVER_DATA_TAPS_H
#define TILEPROOF_DRIVER_DATA_TAPS_H

#include "Driver/Data/Catalog.h"
#include "Sim/Array.h"

namespace tileproof::data {

/// Takes the bytes of objects, in pieces of any size.
class Listener {
public:
  virtual ~Listener() = default;
  virtual void take(std::span<const std::byte> bytes) = 0;
};

class Taps final : public Observer {
public:
  explicit Taps(const Catalog &catalog) : catalog(catalog) {}

  /// Between dispatches. It listens in each configuration that has this end, in
  /// this type.
  void add(const Holder &end, Listener &listener);
  void remove(Listener &listener);

  void loaded(Array &next) override;
  void transferBegan(const Channel &channel) override;
  void transferEnded(const Channel &channel) override;
  void sent(const StreamSource &source, uint64_t words) override;
  void received(const StreamSink &sink, uint64_t words) override;
  void arrived(const Core &core) override;

private:
  using Listeners = std::vector<Listener *>;
  struct PortTap {
    Listeners listeners;
    /// Goes over the memory that the channel does, if the stream is wanted.
    std::optional<Transfer> echo;
  };

  void connect();
  PortTap *tapOf(const Agent *agent);
  void startEcho(const Channel &channel, PortTap &tap);
  void showStream(const Agent *owner, uint64_t words);
  void showMemory(const Channel &channel, const Listeners &listeners);
  void showBuffer(uint32_t index, const Listeners &listeners);

  const Catalog &catalog;
  Array *array = nullptr;
  std::vector<std::pair<Holder, Listener *>> wanted;
  llvm::DenseMap<const Agent *, PortTap> ports;
  /// By the core's end of the fifo.
  llvm::DenseMap<uint32_t, Listeners> releases;
  std::vector<std::byte> scratch;
};

} // namespace tileproof::data

#endif
