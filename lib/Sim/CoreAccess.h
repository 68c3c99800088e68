// What a core's code does to the buffers, as its executor reports it.

#ifndef TILEPROOF_SIM_COREACCESS_H
#define TILEPROOF_SIM_COREACCESS_H

#include "Support/OpId.h"

#include <functional>
#include <vector>

namespace tileproof {

enum class Use : uint8_t {
  Read,
  Write,
  /// By a kernel that may do either.
  Either,
};

/// What one op does to one memref, over a loop that does not synchronise.
struct CoreAccess {
  /// Repeats a run of bytes.
  struct Sweep {
    uint64_t stride;
    uint64_t steps;
  };
  /// A read that the written values are computed from.
  struct Source {
    enum Kind : uint8_t {
      /// Each element written comes from the one that is as far into the read.
      Elementwise,
      Mixed,
      /// The value that is read may be dropped on the way.
      Conditional,
    };

    uint32_t number;
    Kind kind;

    bool operator==(const Source &) const = default;
  };

  OpId at = {};
  Use use = Use::Read;
  /// If not, it uses any part of the buffer, or none.
  bool hasExtent = false;
  /// From its first byte to its last.
  uint64_t bytes = 0;
  /// Empty if it uses all of those. The innermost comes first.
  std::vector<Sweep> sweeps = {};
  uint32_t elementBytes = 1;
  /// What the address of a vector must be a multiple of; 1 for anything else.
  uint32_t alignment = 1;
  /// The bits of all the steps by which that address moves.
  uint64_t strides = 0;
  /// Whether the compiler makes up for a start that is off that alignment.
  bool isRealigned = false;
  /// Whether it is a call, which may use only a part of what it is given.
  bool byKernel = false;
  /// Whether it takes one element at a time, and so uses all that it reads.
  bool isScalar = false;
  /// Whether it stands for one round only of a loop that does not synchronise.
  bool isRepeated = false;
  /// Whether it reads what was there before the loop.
  bool readsEarlier = false;

  /// Among the accesses of its core, and that of the first one of its op.
  uint32_t number = 0;
  uint32_t firstOfOp = 0;
  /// For a write. Those of its own op are left out.
  std::vector<Source> sources = {};
  /// Whether what it reads also goes where no access shows: into a branch, a
  /// stream or a kernel.
  bool escapes = false;

  /// Calls `visit` with the first byte and the end of each run, if the access
  /// starts `offset` bytes into a buffer of `size`. What lies outside that is
  /// left out.
  void forEachRun(int64_t offset, uint64_t size,
                  const std::function<void(uint64_t, uint64_t)> &visit) const;
};

/// One execution of an access.
struct BufferAccess {
  const CoreAccess *access;
  /// Indexes `Configuration::buffers`.
  uint32_t buffer;
  int64_t offset;
};

} // namespace tileproof

#endif
