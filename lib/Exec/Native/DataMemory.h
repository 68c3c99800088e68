// Every byte of the tiles' memories and of the host's arguments.

#ifndef TILEPROOF_EXEC_NATIVE_DATAMEMORY_H
#define TILEPROOF_EXEC_NATIVE_DATAMEMORY_H

#include "Exec/Native/ArgumentMemory.h"
#include "Exec/Native/Mapping.h"
#include "Sim/Configuration.h"
#include "Sim/Memory.h"

namespace tileproof {

class DataMemory final : public Memory {
public:
  DataMemory(const TargetModel &device, const Sequence &sequence)
      : arguments(sequence), device(device) {}

  /// Gives buffers their initial values.
  void load(const Configuration &configuration);

  std::byte *memoryOf(Coord tile);
  std::byte *addressOf(const Buffer &buffer) {
    return memoryOf(buffer.tile) + buffer.address;
  }

  /// Makes a core tile's memory appear at a place in some mapping too.
  void showAlsoAt(Coord tile, std::byte *place) {
    windowsOf(tile);
    banks.at(tile).mapping.showAlsoAt(place);
  }

  /// Lets broadcasts put off their copies into a buffer of a core's tile, which
  /// that core sees at `view`. It must finish them before it uses the buffer.
  /// The design must have no race.
  PendingCopies &allowPending(const Buffer &buffer, std::byte *view);
  void finishPending();
  /// Only while no array uses this memory.
  void forbidPending() { lazyBuffers.clear(); }

  Place reach(Coord tile, uint64_t address, uint64_t bytes) override;
  void overwritten(Coord, uint64_t, uint64_t) override {}
  bool heedsOverwrites(Coord) const override { return false; }
  void write(Coord tile, uint32_t address, uint32_t value,
             uint32_t mask) override;
  std::optional<uint32_t> read(Coord tile, uint32_t address) override;
  bool holdsData() const override { return true; }

  ArgumentMemory arguments;

private:
  /// A core tile's memory, or that of a whole row of mem tiles and one more at
  /// each end: the array's edge is not the chip's.
  struct Bank {
    Bank(size_t bytes, bool isShown)
        : mapping(bytes, isShown), backing{mapping.begin()} {}

    Mapping mapping;
    Backing backing;
  };

  struct LazyBuffer {
    uint64_t address;
    Backing view;
    PendingCopies copies = {};
  };

  /// Where the first window of a tile's DMA starts.
  Place windowsOf(Coord tile);

  const TargetModel &device;
  std::map<Coord, Bank> banks;
  /// By their tiles and the addresses at which they end.
  std::map<std::pair<Coord, uint64_t>, LazyBuffer> lazyBuffers;
};

} // namespace tileproof

#endif
