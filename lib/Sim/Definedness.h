// How an executor that runs kernels learns which bytes hold no defined value,
// and tells what a kernel has done with them.

#ifndef TILEPROOF_SIM_DEFINEDNESS_H
#define TILEPROOF_SIM_DEFINEDNESS_H

#include "Diagnostics/Finding.h"

#include <optional>

namespace tileproof {

struct BufferBytes {
  /// Indexes `Configuration::buffers`.
  uint32_t buffer;
  uint64_t begin;
  uint64_t end;
};

/// What one call of a kernel has done.
struct KernelEffect {
  /// A value that the chip does not define, and what has come of it.
  struct Fault {
    /// To be said if nothing else explains it.
    Finding finding;
    /// The undefined bytes that were read. Empty for a value from elsewhere.
    std::vector<BufferBytes> source = {};
    std::vector<BufferBytes> spoilt = {};
    /// If not, the kernel could not be tried, and may have ignored the value.
    bool isCertain = true;
    /// Whether the kernel returns it or keeps it.
    bool escapes = false;
  };

  std::vector<BufferBytes> written;
  std::vector<Fault> faults;
  /// For each buffer that the call writes, what to say if some of it is left
  /// out.
  std::vector<std::pair<uint32_t, Note>> writers;
};

class Definedness {
public:
  virtual ~Definedness() = default;

  /// The only one that cores may call while they compute side by side. It may
  /// say true in vain.
  virtual bool mayBeUndefined(uint32_t buffer) const = 0;
  /// In order, and none overlap.
  virtual std::vector<BufferBytes> undefinedIn(uint32_t buffer) = 0;
  virtual void kernelRan(const KernelEffect &effect) = 0;
};

} // namespace tileproof

#endif
