// An expected array, and how the results so far differ from it.

#ifndef TILEPROOF_DRIVER_DATA_EXPECTATION_H
#define TILEPROOF_DRIVER_DATA_EXPECTATION_H

#include "Driver/Data/History.h"
#include "Driver/Data/Taps.h"
#include "Support/Files/ArrayFile.h"

#include "llvm/ADT/BitVector.h"

namespace tileproof::data {

class Expectation final : public Listener {
public:
  /// Refuses a file that cannot stand for what `holder` has.
  static llvm::Expected<std::unique_ptr<Expectation>>
  create(Holder holder, const std::string &path, Tolerance tolerance,
         const History &history);

  /// For a fifo. After a dispatch that has used the file up, and has agreed
  /// with it, the next starts at its beginning.
  void take(std::span<const std::byte> bytes) override;
  /// For a buffer or an argument, whose bytes `got` then refers to.
  llvm::Error compareWhole(std::span<const std::byte> bytes);

  /// Where an element of the results is; nothing for padding, and if that is
  /// forgotten.
  std::vector<std::optional<Sighting>>
  sight(std::span<const uint64_t> indices) const;
  /// Of what has been compared.
  Shape comparedShape() const;
  uint64_t objectElements() const { return holder.type.elementCount(); }

  const Holder holder;
  const std::string path;
  Tolerance tolerance;
  Elements expected;
  /// The results. A fifo's stop short if they are many.
  Elements got;

  /// A bit for each element that has been compared.
  llvm::BitVector wrong;
  uint64_t mismatches = 0;
  /// The elements of a fifo that came after the file's last.
  uint64_t surplus = 0;
  struct Mismatch {
    uint64_t index = 0;
    Number got = 0;
    Number error = 0;
  };
  Mismatch first;
  Mismatch worst;
  /// When a fifo's first came.
  Time firstAt = 0;

private:
  Expectation(Holder holder, std::string path, ArrayFile file,
              const History &history);

  llvm::Error chooseTypes();
  void compare(Elements next);

  ArrayFile file;
  const History &history;
  Shape shape;
  /// The number of the fifo's object that the file starts with.
  uint64_t firstObject = 0;
  /// `History::sequences` when the last object came.
  uint64_t sequences = 0;
  std::vector<std::byte> kept;
  std::vector<std::byte> partial;
};

} // namespace tileproof::data

#endif
