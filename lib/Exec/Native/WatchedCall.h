// One call of a kernel with all its accesses in view. If it reads anything that
// the chip does not define, it is run again on copies of the buffers with other
// values there. What then comes out differently is spoilt; what is loaded and
// never used makes no difference.

#ifndef TILEPROOF_EXEC_NATIVE_WATCHEDCALL_H
#define TILEPROOF_EXEC_NATIVE_WATCHEDCALL_H

#include "Exec/Kernel/AccessSites.h"
#include "Sim/Definedness.h"

#include "llvm/ADT/BitVector.h"

#include <map>
#include <span>

namespace tileproof {

class WatchedCall {
public:
  /// Something undefined that the call has used.
  struct Doubt {
    enum Kind : uint8_t { Unwritten, Outside, Lanes };

    Kind kind;
    /// The first such access. The buffer is empty for a kernel's own variable.
    const AccessSite *site = nullptr;
    std::optional<uint32_t> buffer = {};
    int64_t offset = 0;
    uint64_t bytes = 0;

    std::vector<BufferBytes> source = {};
    std::vector<BufferBytes> spoilt = {};
    bool escapes = false;
  };

  /// `kept` is all that a kernel keeps from call to call besides the buffers.
  WatchedCall(std::span<const std::span<std::byte>> kept,
              std::vector<BufferBytes> undefined);

  /// Each gives where an access is really to go. The second is for one that
  /// leaves `object`, which is the buffer or a variable; `real` is what the
  /// tile has there, or null.
  std::byte *access(uint32_t buffer, std::span<std::byte> object,
                    uint64_t offset, uint64_t bytes, const AccessSite &site);
  std::byte *accessOutside(std::optional<uint32_t> buffer,
                           std::span<std::byte> object, int64_t offset,
                           uint64_t bytes, const AccessSite &site,
                           const std::byte *real);

  /// After the real run and after each trial. False if there is no more to try;
  /// then all is as the real run has left it. `lanes` is the byte that fills
  /// undefined lanes, or null if the kernel has none.
  bool tryAgain(uint64_t result, std::byte *lanes);
  /// In place of the trials: all that is written may be spoilt.
  void assumeTheWorst();

  /// Null during the real run.
  const Doubt *trial() const {
    return trials == 0 ? nullptr : &doubts[(trials - 1) / fillers.size()];
  }
  /// Whether a trial has gone on for much longer than the real run.
  bool hasRunAway() const { return trials > 0 && accesses > mostAccesses; }
  std::vector<BufferBytes> written() const;
  /// The last write to each buffer.
  std::map<uint32_t, const AccessSite *> writers() const;

  std::vector<Doubt> doubts;

private:
  /// As numbers of any type, one is large and the other far below zero.
  static constexpr std::array fillers = {std::byte{0x5B}, std::byte{0xDB}};

  struct Touched {
    std::span<std::byte> memory;
    std::vector<std::byte> before;
    llvm::BitVector undefined;
    llvm::BitVector written;
    /// The undefined bytes that the real run has read.
    llvm::BitVector read;
    const AccessSite *lastWrite = nullptr;
    /// What a trial works on, and has written.
    std::vector<std::byte> copy = {};
    llvm::BitVector tried = {};
  };

  Touched &touch(uint32_t buffer, std::span<std::byte> memory);
  void prepare(uint32_t buffer, Touched &touched) const;
  std::byte filler() const { return fillers[(trials - 1) % fillers.size()]; }
  std::vector<std::byte> saveKept() const;
  void restoreKept(const std::vector<std::byte> &saved) const;
  void compare(uint64_t result);

  std::span<const std::span<std::byte>> kept;
  std::vector<BufferBytes> undefined;
  std::map<uint32_t, Touched> buffers;
  std::vector<std::byte> keptBefore;
  std::vector<std::byte> keptAfter;
  /// For the parts of an access that are outside its object.
  std::array<std::vector<std::byte>, 2> spare;
  uint64_t realResult = 0;
  std::byte realLanes{};
  size_t trials = 0;
  uint64_t accesses = 0;
  uint64_t mostAccesses = 0;
};

} // namespace tileproof

#endif
