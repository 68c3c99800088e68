// The transfers that a queue's packets ask of the shims. Each row of one is a
// task of its own.

#ifndef TILEPROOF_HOST_COPIES_H
#define TILEPROOF_HOST_COPIES_H

#include "Sim/Array.h"

namespace tileproof {

struct Copy {
  struct Repeat {
    uint64_t count;
    uint64_t strideBytes;
  };

  uint64_t address = 0;
  uint64_t rowBytes = 0;
  /// Innermost first.
  std::array<Repeat, 3> repeats = {};
  uint64_t rowsStarted = 0;

  uint64_t rows() const;
  uint64_t addressOfRow(uint64_t row) const;
};

class Copies {
public:
  void add(const Port &channel, const Copy &copy);
  void drop(const Port &channel) { waiting.erase(channel); }
  /// Gives each idle channel its next row. False if none got one.
  bool feed(Array &array);

private:
  std::map<Port, std::deque<Copy>> waiting;
};

} // namespace tileproof

#endif
