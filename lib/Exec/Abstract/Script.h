// A core's slice as a flat list of steps over integers that are known or
// unknown.

#ifndef TILEPROOF_EXEC_ABSTRACT_SCRIPT_H
#define TILEPROOF_EXEC_ABSTRACT_SCRIPT_H

#include "Diagnostics/Finding.h"
#include "Exec/Abstract/AccessTable.h"

#include <optional>

namespace tileproof {

/// Sign-extended from its width. A memref is the pointer to its first element.
struct Cell {
  int64_t value = 0;
  bool known = false;
};

struct Step {
  enum Code : uint8_t {
    // result = a op b
    Add,
    Subtract,
    Multiply,
    DivideSigned,
    DivideUnsigned,
    CeilDivideSigned,
    CeilDivideUnsigned,
    FloorDivideSigned,
    RemainderSigned,
    RemainderUnsigned,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRightSigned,
    ShiftRightUnsigned,
    MinSigned,
    MinUnsigned,
    MaxSigned,
    MaxUnsigned,
    Equal,
    NotEqual,
    LessSigned,
    LessUnsigned,
    AtMostSigned,
    AtMostUnsigned,
    /// result = a, cut to `width`.
    Copy,
    /// result = the low `b` bits of a.
    ZeroExtend,
    /// result = a ? b : c
    Select,
    /// result = `b` bytes at a.
    Load,
    /// Writes the value c as `b` bytes at a, or forgets list `result`.
    Store,
    /// Forgets list `a`.
    Forget,
    /// result = the `b`-th object held at the fifo end that a numbers.
    Object,
    /// Goes to step `a`.
    Jump,
    /// Goes to step `b` if a is true and else on; `doubts[c]` if it is unknown.
    Branch,
    /// Makes the request of site `c`, with lock number a and value b. Stops
    /// with
    /// `doubts[result]` if either is unknown.
    Request,
    /// Makes the request of site `c` if the core has run for long.
    Yield,
    /// Reports access `c` at b bytes from the pointer a. If either is unknown,
    /// it may have used any part of list `result`.
    Access,
    Spin,
    /// Stops with `doubts[c]`.
    GiveUp,
  };

  Code code;
  uint8_t width = 64;
  uint32_t result = 0;
  uint32_t a = 0;
  uint32_t b = 0;
  uint32_t c = 0;

  bool operator==(const Step &) const = default;
};

struct Script {
  /// What to do where a value is needed and not known.
  struct Doubt {
    /// If the ways meet again with no synchronisation between: where, and the
    /// cells and the list of stores that are unknown afterwards.
    std::optional<uint32_t> rejoin = {};
    std::vector<uint32_t> cells = {};
    uint32_t stores = 0;
    struct Access {
      uint32_t number;
      /// The cell of its memref, and the list of stores that this may be.
      uint32_t root;
      uint32_t stores;
    };
    /// Those between.
    std::vector<Access> accesses = {};
    /// Otherwise, what to say.
    std::optional<Finding> finding = {};
  };

  /// Is never written, and so never known.
  static constexpr uint32_t unknown = 0;

  std::vector<Step> steps;
  /// As they start.
  std::vector<Cell> cells = {Cell{}};
  std::vector<std::vector<uint32_t>> storeLists = {{}};
  std::vector<Doubt> doubts;
  AccessTable accesses;
  /// Set when it has reported an access without knowing where.
  mutable bool hasBeenVague = false;
};

struct Design;
class Slice;

Script compileScript(const Design &design, Slice &slice, uint32_t core);

} // namespace tileproof

#endif
