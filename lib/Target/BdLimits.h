// Whether a transfer fits a BD, and if not, which field it breaks.

#ifndef TILEPROOF_TARGET_BDLIMITS_H
#define TILEPROOF_TARGET_BDLIMITS_H

#include "Target/Architecture.h"

#include "llvm/ADT/SmallVector.h"

#include <string>

namespace tileproof {

/// A transfer as designs write it, in elements.
struct Layout {
  struct Step {
    int64_t size = 1;
    int64_t stride = 1;
    int64_t padBefore = 0;
    int64_t padAfter = 0;
  };

  int64_t elementBytes = wordBytes;
  int64_t offset = 0;
  int64_t length = 0;
  /// Outermost first; none for a linear transfer.
  llvm::SmallVector<Step, maxDimensions> steps = {};
  /// Where successive runs start. With a stride of 0 they only repeat.
  Step iteration = {};
  int64_t firstIteration = 0;
  /// Whether the host adds to the offset a number that is not known.
  bool offsetOpen = false;

  /// Whether the steps are one run, which a BD moves by its length alone.
  bool isContiguous() const;
  /// Makes the outermost step the iteration, as a sequence's fourth is.
  void iterateOutermost();
  /// Rounds down.
  int64_t words(int64_t elements) const;
};

enum class BdField : uint8_t {
  Dimensions,
  Offset,
  Length,
  /// These three are there for each dimension.
  Size,
  Stride,
  Padding,
  IterationSize,
  IterationStride,
  FirstIteration,
};

/// The largest number that a field stands for. Offsets, lengths, strides and
/// whatever else is of dimension 0, the innermost, count words.
int64_t largestIn(const TileLimits &limits, BdField field,
                  unsigned dimension = 0);

struct Misfit {
  enum Kind : uint8_t {
    TooSmall,
    TooLarge,
    PartOfWord,
    /// The innermost stride is not 1, and the elements are not words.
    SkipsElements,
  };

  Kind kind;
  BdField field;
  unsigned dimension = 0;
  /// In the field's unit if it is too large, and otherwise as it is written.
  int64_t value = 0;
  int64_t limit = 0;

  bool isOfPattern() const {
    return field == BdField::Size || field == BdField::Stride;
  }
  bool isOfIteration() const { return field >= BdField::IterationSize; }
  std::string describe(const Layout &layout, TileKind tile) const;
};

/// Each field that cannot hold what the layout asks of it, even if the layout
/// is contiguous.
llvm::SmallVector<Misfit, 0> findMisfits(const Layout &layout,
                                         const TileLimits &limits);

} // namespace tileproof

#endif
