// A file under a series of changes, each of which refers to the text so far.

#ifndef TILEPROOF_DRIVER_FIXES_DRAFT_H
#define TILEPROOF_DRIVER_FIXES_DRAFT_H

#include "Diagnostics/Finding.h"
#include "Diagnostics/SourceText.h"

namespace tileproof {
class Pipeline;
} // namespace tileproof

namespace tileproof::fix {

/// Replaces the bytes from `begin` up to `end`.
struct Splice {
  size_t begin = 0;
  size_t end = 0;
  std::string text = {};
};

using Splices = std::vector<Splice>;

class Draft {
public:
  /// The original must outlive this and all that come of it.
  explicit Draft(const std::shared_ptr<Pipeline> &original);

  /// The splices may come in any order. Nothing if they overlap.
  std::optional<Draft> with(Splices splices) const;

  /// The text so far, which is read and checked at most once.
  Pipeline &pipeline() const { return *current; }
  const SourceText &source() const;
  /// Where a place was in the original; nowhere if it is in new text.
  OpId originOf(OpId at) const;
  /// What turns the original into this.
  std::vector<Edit> edits() const;

private:
  static constexpr uint32_t added = ~0U;

  Draft(const SourceText &original, std::shared_ptr<Pipeline> current,
        std::vector<uint32_t> origins);

  const SourceText *original;
  std::shared_ptr<Pipeline> current;
  /// For each byte and for the end, its offset in the original, or `added`.
  std::vector<uint32_t> origins;
};

} // namespace tileproof::fix

#endif
