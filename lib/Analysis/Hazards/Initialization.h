// Reads of tile memory that nothing has written.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_INITIALIZATION_H
#define TILEPROOF_ANALYSIS_HAZARDS_INITIALIZATION_H

#include "Analysis/Hazards/Watch.h"

namespace tileproof {

class Initialization final : public Observer {
public:
  explicit Initialization(Watch &watch) : watch(watch) {}

  void access(const Core &core, const CoreAccess &access, uint32_t buffer,
              int64_t offset);

  void loaded(Array &array) override;
  void executing(const Instruction &instruction) override;
  void transferBegan(const Channel &channel) override;
  void sent(const StreamSource &source, uint64_t words) override;

private:
  /// Disjoint ranges of a tile's bytes, by where they begin.
  using Ranges = std::map<uint64_t, uint64_t>;

  void markWritten(Coord tile, uint64_t begin, uint64_t bytes);
  /// The first byte from `begin` on that has not been written.
  uint64_t firstUnwritten(Coord tile, uint64_t begin);
  void checkRead(const Agent &agent, Position at, uint32_t buffer,
                 uint64_t begin, uint64_t bytes);

  Watch &watch;
  /// They last from one configuration to the next.
  std::map<Coord, Ranges> written;
  /// By buffer: whether nothing is left to learn about it.
  std::vector<bool> settled;
};

} // namespace tileproof

#endif
