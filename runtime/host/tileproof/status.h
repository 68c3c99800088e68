// Prints and clears the state of a tile through its registers. It works on any
// array that can be read a word at a time, a real board's included.

#ifndef TILEPROOF_STATUS_H
#define TILEPROOF_STATUS_H

#include <cstdint>
#include <cstdio>
#include <string>

namespace tileproof {

/// Addresses count from the start of the array, as `mlir_aie_read32`'s do.
class StatusPort {
public:
  virtual ~StatusPort() = default;

  /// As `aie.device` spells it, such as "xcvc1902" or "npu2".
  virtual std::string device() const = 0;
  /// Each is false if the word cannot be reached.
  virtual bool read32(std::uint64_t address, std::uint32_t &value) = 0;
  virtual bool write32(std::uint64_t, std::uint32_t) { return false; }
  virtual void print(const std::string &text) {
    std::fputs(text.c_str(), stdout);
  }

  enum class Part {
    /// By its number in the tile.
    Lock,
    /// By the number or the byte address that the tile's descriptors use.
    DmaLock,
    DmaAddress,
    /// By the channel's number.
    Receiver,
    Sender,
  };
  /// What to print beside a number; empty for nothing.
  virtual std::string nameOf(Part, int /*column*/, int /*row*/,
                             std::uint64_t /*number*/) const {
    return {};
  }
};

// For a tile of the wrong kind, or a register that cannot be reached, each of
// these prints one line that starts with "ERROR" and gives false.

bool printTileStatus(StatusPort &port, int column, int row);
bool printDmaStatus(StatusPort &port, int column, int row);
bool printMemTileDmaStatus(StatusPort &port, int column, int row);
bool printShimDmaStatus(StatusPort &port, int column, int row);

/// Prints the words that are not zero.
bool dumpTileMemory(StatusPort &port, int column, int row);
bool clearTileMemory(StatusPort &port, int column, int row);

/// Leaves a core in reset, and wipes its tile's program, data, DMA and switch.
bool clearConfig(StatusPort &port, int column, int row);
/// Wipes a shim tile's DMA, mux and switch.
bool clearShimConfig(StatusPort &port, int column, int row);

} // namespace tileproof

#endif
