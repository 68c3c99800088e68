// Words that a broadcast has delivered, but that are not yet in the receiver's
// memory. The thread that computes on them copies them, and so has them in its
// own cache.

#ifndef TILEPROOF_SIM_PENDINGCOPIES_H
#define TILEPROOF_SIM_PENDINGCOPIES_H

#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/SmallVector.h"

#include <cstddef>
#include <cstring>
#include <vector>

namespace tileproof {

/// What a sender has read once for all its receivers.
struct SharedWords : llvm::RefCountedBase<SharedWords> {
  std::vector<std::byte> bytes;
};
using SharedWordsRef = llvm::IntrusiveRefCntPtr<SharedWords>;

/// Only `make` may be called on another thread than the array's.
class PendingCopies {
public:
  bool empty() const { return copies.empty(); }
  void add(std::byte *to, const std::byte *from, size_t bytes,
           SharedWords &owner) {
    if (Copy *last = empty() ? nullptr : &copies.back();
        last && last->owner == &owner && last->to + last->bytes == to &&
        last->from + last->bytes == from)
      last->bytes += bytes;
    else
      copies.push_back({to, from, bytes, &owner});
  }
  /// None of the other's may have been made.
  void takeFrom(PendingCopies &other) {
    for (Copy &copy : other.copies)
      copies.push_back(std::move(copy));
    other.copies.clear();
  }

  void make() {
    for (; made < copies.size(); ++made)
      std::memcpy(copies[made].to, copies[made].from, copies[made].bytes);
  }
  void finish() {
    if (empty())
      return;
    make();
    copies.clear();
    made = 0;
  }

private:
  struct Copy {
    std::byte *to;
    const std::byte *from;
    size_t bytes;
    SharedWordsRef owner;
  };

  size_t made = 0;
  llvm::SmallVector<Copy, 2> copies;
};

} // namespace tileproof

#endif
