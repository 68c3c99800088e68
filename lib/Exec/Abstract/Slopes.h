// Follows how a script's cells would differ one period of a steady state later,
// and for how many periods the script would take the same course.

#ifndef TILEPROOF_EXEC_ABSTRACT_SLOPES_H
#define TILEPROOF_EXEC_ABSTRACT_SLOPES_H

#include "Exec/Abstract/Script.h"

namespace tileproof {

/// A cell's slope is what each period adds to it. Every call comes before its
/// step changes a cell, and lowers `periods` to those for which it is right.
class Slopes {
public:
  Slopes(std::span<const Cell> cells, std::span<const int64_t> slopes,
         uint64_t &periods)
      : cells(cells), slopes(slopes), periods(periods) {}

  /// What a step passes to the array, or branches on, must not change.
  void holdOperands(const Step &step);
  /// The slope of what a step has computed.
  int64_t of(const Step &step, Cell result);

private:
  struct Line {
    int64_t value;
    int64_t slope;
  };
  struct Division {
    int64_t quotient;
    int64_t remainder;
  };

  Line lineOf(uint32_t cell) const {
    return {cells[cell].value, cells[cell].known ? slopes[cell] : 0};
  }
  /// For what does not change by the same amount in each period.
  int64_t giveUp();
  void keepWithin(Line line, int64_t least, int64_t most);
  void keepSign(Line line);
  void keepOrder(Line a, Line b);
  Division divide(Line a, int64_t divisor);
  int64_t ofArithmetic(const Step &step, Line a, Line b, int64_t result);

  std::span<const Cell> cells;
  std::span<const int64_t> slopes;
  uint64_t &periods;
};

} // namespace tileproof

#endif
