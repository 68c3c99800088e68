#include "Exec/Abstract/Slopes.h"

#include "Sim/Snapshot.h"

#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/MathExtras.h"

namespace tileproof {

int64_t Slopes::giveUp() {
  periods = 0;
  return 0;
}

void Slopes::keepWithin(Line line, int64_t least, int64_t most) {
  periods =
      std::min(periods, periodsWithin(line.value, line.slope, least, most));
}

void Slopes::keepSign(Line line) {
  if (line.value < 0)
    keepWithin(line, INT64_MIN, -1);
  else
    keepWithin(line, 0, INT64_MAX);
}

/// Keeps them less, equal or greater, whether they are signed or not.
void Slopes::keepOrder(Line a, Line b) {
  keepSign(a);
  keepSign(b);
  if ((a.value < 0) != (b.value < 0))
    return;
  std::optional<int64_t> slope = llvm::checkedSub(a.slope, b.slope);
  Line gap = {a.value - b.value, slope ? *slope : giveUp()};
  if (gap.value > 0)
    keepWithin(gap, 1, INT64_MAX);
  else
    keepWithin(gap, gap.value < 0 ? INT64_MIN : 0, gap.value < 0 ? -1 : 0);
}

/// Gives the slopes of the quotient and of the remainder, rounding down.
Slopes::Division Slopes::divide(Line a, int64_t divisor) {
  if (divisor <= 0)
    return {giveUp(), 0};
  keepWithin(a, 0, INT64_MAX);
  if (a.slope % divisor == 0)
    return {a.slope / divisor, 0};
  keepWithin({a.value % divisor, a.slope}, 0, divisor - 1);
  return {0, a.slope};
}

int64_t Slopes::ofArithmetic(const Step &step, Line a, Line b, int64_t result) {
  auto checked = [&](std::optional<int64_t> slope) {
    return slope ? *slope : giveUp();
  };
  if (a.slope == 0 && (step.code == Step::Multiply || step.code == Step::And))
    std::swap(a, b);
  // The other ops are followed only with a second operand that stays.
  int64_t factor = b.slope == 0 ? b.value : -1;
  int64_t power = factor >= 0 && factor < 63 ? int64_t{1} << factor : 0;
  switch (step.code) {
  case Step::Add:
    return checked(llvm::checkedAdd(a.slope, b.slope));
  case Step::Subtract:
    return checked(llvm::checkedSub(a.slope, b.slope));
  case Step::Multiply:
    return b.slope == 0 ? checked(llvm::checkedMul(a.slope, b.value))
                        : giveUp();
  case Step::ShiftLeft:
    return power != 0 ? checked(llvm::checkedMul(a.slope, power)) : giveUp();
  case Step::ShiftRightSigned:
  case Step::ShiftRightUnsigned:
    return divide(a, power).quotient;
  case Step::DivideSigned:
  case Step::DivideUnsigned:
  case Step::FloorDivideSigned:
    return divide(a, factor).quotient;
  case Step::RemainderSigned:
  case Step::RemainderUnsigned:
    return divide(a, factor).remainder;
  case Step::And:
    return factor < INT64_MAX && llvm::isMask_64(factor)
               ? divide(a, factor + 1).remainder
               : giveUp();
  case Step::MinSigned:
  case Step::MinUnsigned:
  case Step::MaxSigned:
  case Step::MaxUnsigned:
    keepOrder(a, b);
    return result == a.value ? a.slope : b.slope;
  case Step::Equal:
  case Step::NotEqual:
  case Step::LessSigned:
  case Step::LessUnsigned:
  case Step::AtMostSigned:
  case Step::AtMostUnsigned:
    keepOrder(a, b);
    return 0;
  default:
    return giveUp();
  }
}

int64_t Slopes::of(const Step &step, Cell result) {
  Line a = lineOf(step.a);
  int64_t slope = a.slope;
  if (step.code == Step::Select || step.code == Step::Load) {
    if (a.slope != 0)
      return giveUp();
    if (step.code == Step::Select)
      slope = lineOf(a.value != 0 ? step.b : step.c).slope;
  } else if (step.code == Step::ZeroExtend) {
    keepSign(a);
  } else if (step.code != Step::Copy) {
    Line b = lineOf(step.b);
    if (!cells[step.a].known || !cells[step.b].known ||
        (a.slope == 0 && b.slope == 0))
      return 0;
    slope = ofArithmetic(step, a, b, result.value);
  }
  keepWithin({result.value, slope}, llvm::minIntN(step.width),
             llvm::maxIntN(step.width));
  return slope;
}

void Slopes::holdOperands(const Step &step) {
  auto hold = [&](uint32_t cell) {
    if (lineOf(cell).slope != 0)
      giveUp();
  };
  if (step.code == Step::Branch) {
    hold(step.a);
  } else if (step.code == Step::Request || step.code == Step::Access) {
    hold(step.a);
    hold(step.b);
  } else if (step.code == Step::Store) {
    hold(step.a);
    hold(step.c);
  }
}

} // namespace tileproof
