// Which bytes, or words of a stream, hold wrong data, and because of what.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_WITNESS_TAINTMAP_H
#define TILEPROOF_ANALYSIS_HAZARDS_WITNESS_TAINTMAP_H

#include "llvm/ADT/STLFunctionalExtras.h"

#include <map>

namespace tileproof {

/// A bit for each suspicion.
struct Taint {
  /// Those that are shown to spoil the data.
  uint64_t certain = 0;
  /// Those, and the ones that would under some assumption about a kernel or the
  /// data.
  uint64_t possible = 0;

  explicit operator bool() const { return possible != 0; }
  bool operator==(const Taint &) const = default;
  Taint operator|(Taint other) const {
    return {certain | other.certain, possible | other.possible};
  }
  Taint only(uint64_t bits) const { return {certain & bits, possible & bits}; }
  Taint weakened() const { return {0, possible}; }
};

class TaintMap {
public:
  using Visitor = llvm::function_ref<void(uint64_t, uint64_t, Taint)>;

  bool empty() const { return ranges.empty(); }
  bool hasAny(uint64_t begin, uint64_t end) const;
  /// Visits the tainted parts of a range, in order.
  void forEach(uint64_t begin, uint64_t end, Visitor visit) const;

  void add(uint64_t begin, uint64_t end, Taint taint);
  void clear(uint64_t begin, uint64_t end);
  void remove(uint64_t begin, uint64_t end, uint64_t bits);
  /// For data that may have been overwritten.
  void weaken(uint64_t begin, uint64_t end);

private:
  struct Range {
    uint64_t end;
    Taint taint;
  };
  using Ranges = std::map<uint64_t, Range>;

  Ranges::const_iterator firstAfter(uint64_t address) const;
  /// Gives the first range that starts at the address or later.
  Ranges::iterator cutAt(uint64_t address);

  Ranges ranges;
};

} // namespace tileproof

#endif
