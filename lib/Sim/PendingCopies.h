// Words that a broadcast has delivered, but that are not yet in the receiver's
// memory. The thread that computes on them copies them, and so has them in its
// own cache. If it only reads them, they may be overwritten before anything
// needs the copy.

#ifndef TILEPROOF_SIM_PENDINGCOPIES_H
#define TILEPROOF_SIM_PENDINGCOPIES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MathExtras.h"

#include <array>
#include <cstddef>
#include <vector>

namespace tileproof {

/// What a sender has read once for all its receivers.
class SharedWords : public llvm::RefCountedBase<SharedWords> {
public:
  /// That of the host's widest vectors.
  static constexpr size_t alignment = 64;

  void reserve(size_t bytes) {
    if (lines.size() * alignment < bytes)
      lines.resize(llvm::divideCeil(bytes, alignment));
  }
  std::byte *data() { return reinterpret_cast<std::byte *>(lines.data()); }

private:
  struct alignas(alignment) Line : std::array<std::byte, alignment> {};

  std::vector<Line> lines;
};
using SharedWordsRef = llvm::IntrusiveRefCntPtr<SharedWords>;

/// Those of one buffer, or those that a core has taken from the buffers that it
/// holds. Only `make` and `sourceOf` may be called on another thread than the
/// array's.
class PendingCopies {
public:
  bool empty() const { return copies.empty(); }
  void add(std::byte *to, const std::byte *from, size_t bytes,
           SharedWords &owner);
  void takeFrom(PendingCopies &other) {
    for (Copy &copy : other.copies)
      copies.push_back(std::move(copy));
    other.copies.clear();
  }
  /// Gives those that are not made back to where they were added.
  void giveBack();

  /// Where all the bytes of a buffer wait, in one piece that has the alignment
  /// of SharedWords. Else null. It stays valid until `giveBack` or `finish`.
  const std::byte *sourceOf(const std::byte *buffer, size_t bytes) const;
  /// Adds what keeps the sources of those that are not made, for longer.
  void addOwnersTo(llvm::SmallVectorImpl<SharedWordsRef> &owners) const {
    for (const Copy &copy : copies)
      if (copy.bytes > 0)
        owners.push_back(copy.owner);
  }
  /// Leaves out those buffers, for each of which `sourceOf` gives an address.
  void make(llvm::ArrayRef<const std::byte *> except = {});
  void finish() {
    if (empty())
      return;
    make();
    copies.clear();
  }

private:
  struct Copy {
    std::byte *to;
    const std::byte *from;
    /// Zero once it is made.
    size_t bytes;
    SharedWordsRef owner;
    PendingCopies *addedTo;
  };

  /// A later one may overwrite an earlier one.
  llvm::SmallVector<Copy, 2> copies;
};

} // namespace tileproof

#endif
