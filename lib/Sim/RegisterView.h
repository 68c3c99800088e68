// The array's state as memory-mapped words. Target/Registers.h says where each
// is; a word with no effect on the model just keeps its value.

#ifndef TILEPROOF_SIM_REGISTERVIEW_H
#define TILEPROOF_SIM_REGISTERVIEW_H

#include "Sim/Configuration.h"

#include <memory>

namespace tileproof {

class Array;
class Channel;
struct Fabric;

/// Tiles must be on the device, and offsets multiples of a word.
class RegisterView {
public:
  RegisterView(Array &array, Fabric &fabric) : array(array), fabric(fabric) {}

  /// Nothing if the value is not known. Reading a lock request makes it.
  std::optional<uint32_t> read(TileAddress address);
  void write(const WriteWords &write, OpId at);
  void patch(const PatchAddress &patch, OpId at);
  void write(const WriteDescriptor &write);

private:
  void writeWord(TileAddress address, uint32_t value, uint32_t mask, OpId at);
  /// False if the word is only to be kept.
  bool apply(Coord tile, RegisterPlace place, uint32_t value, OpId at);
  void controlChannel(Channel &channel, const RegisterWords &word, OpId at);
  void controlCore(Coord tile, const RegisterWords &word);
  /// The settings to change, or null if a change cannot be followed.
  Switches *changeSwitches(OpId at, bool ofCascade);
  void rewire();

  RegisterWords descriptorWords(Coord tile, uint32_t number);
  void replace(Coord tile, uint32_t number, const BufferDescriptor &descriptor);
  void storeDescriptor(Coord tile, uint32_t number, const RegisterWords &words,
                       OpId at);
  std::optional<uint32_t> readLive(Coord tile, RegisterPlace place);
  uint32_t channelStatus(Coord tile, RegisterPlace place);
  uint32_t coreStatus(Coord tile, const RegisterBlock &block);
  uint32_t lockBits(Coord tile, RegisterPlace place) const;
  bool request(Coord tile, LockRequest request);
  uint32_t keptWord(Coord tile, uint32_t offset) const;
  Channel &channelAt(Coord tile, RegisterPlace place);

  Array &array;
  Fabric &fabric;
  std::map<std::pair<Coord, uint32_t>, uint32_t> kept;
  /// Descriptors that were written as words keep the bits that mean nothing.
  std::map<std::pair<Coord, uint32_t>, RegisterWords> written;
  /// Set once the configuration's own switches have been changed.
  std::optional<Switches> switches;
  std::unique_ptr<Wiring> wiring;
  bool switchesChanged = false;
};

} // namespace tileproof

#endif
