#include "Sim/PendingCopies.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Alignment.h"

#include <cstring>

namespace tileproof {

void PendingCopies::add(std::byte *to, const std::byte *from, size_t bytes,
                        SharedWords &owner) {
  if (!empty() && copies.front().to == to) {
    Copy &oldest = copies.front();
    size_t overwritten = std::min(bytes, oldest.bytes);
    oldest.to += overwritten;
    oldest.from += overwritten;
    oldest.bytes -= overwritten;
    if (oldest.bytes == 0)
      copies.erase(copies.begin());
  }
  if (Copy *last = empty() ? nullptr : &copies.back();
      last && last->owner == &owner && last->to + last->bytes == to &&
      last->from + last->bytes == from)
    last->bytes += bytes;
  else
    copies.push_back({to, from, bytes, &owner, this});
}

void PendingCopies::giveBack() {
  for (Copy &copy : copies)
    if (PendingCopies &buffer = *copy.addedTo; copy.bytes > 0)
      buffer.copies.push_back(std::move(copy));
  copies.clear();
}

const std::byte *PendingCopies::sourceOf(const std::byte *buffer,
                                         size_t bytes) const {
  const Copy *found = nullptr;
  for (const Copy &copy : copies) {
    if (copy.bytes == 0 || copy.to >= buffer + bytes ||
        copy.to + copy.bytes <= buffer)
      continue;
    if (found || copy.to != buffer || copy.bytes != bytes)
      return nullptr;
    found = &copy;
  }
  return found &&
                 isAddrAligned(llvm::Align(SharedWords::alignment), found->from)
             ? found->from
             : nullptr;
}

void PendingCopies::make(llvm::ArrayRef<const std::byte *> except) {
  for (Copy &copy : copies)
    if (copy.bytes > 0 && !llvm::is_contained(except, copy.to))
      std::memcpy(copy.to, copy.from, std::exchange(copy.bytes, 0));
}

} // namespace tileproof
