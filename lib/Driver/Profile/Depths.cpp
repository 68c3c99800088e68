// Tries each fifo at every depth that fits.

#include "Driver/Profile/Prediction.h"

#include "llvm/ADT/StringExtras.h"

namespace tileproof {
namespace {

/// Deeper ones are tried for as long as each gains something.
constexpr uint32_t alwaysTried = 4;
constexpr uint32_t deepest = 32;
/// A depth that is within this of the best reaches full throughput.
constexpr double asQuick = 1.01;

int64_t largestChange(const Configuration &before, const Configuration &after) {
  std::map<Coord, int64_t> changes = {{{}, 0}};
  for (const Buffer &buffer : after.buffers)
    changes[buffer.tile] += static_cast<int64_t>(buffer.bytes);
  for (const Buffer &buffer : before.buffers)
    changes[buffer.tile] -= static_cast<int64_t>(buffer.bytes);
  return std::ranges::max_element(
             changes, {},
             [](const auto &each) { return std::abs(each.second); })
      ->second;
}

std::optional<DepthAdvice> advise(const Design &design, DepthAdvice group,
                                  ElaborationOptions elaboration,
                                  const PredictionOptions &options) {
  std::vector<DepthAdvice> trials;
  double best = INFINITY;
  for (group.least = 1; group.least <= deepest; ++group.least) {
    for (const std::string &fifo : group.fifos)
      elaboration.depths[fifo] = group.least;
    FindingList refused;
    std::optional<Design> trial =
        elaborate(design.device, elaboration, refused);
    if (!trial)
      break;
    std::optional<Profile> profile = predict(*trial, options);
    bool gains = profile && profile->cycles * asQuick < best;
    if (profile) {
      group.cycles = profile->cycles;
      group.bytes = largestChange(design.configuration, trial->configuration);
      trials.push_back(group);
      best = std::min(best, group.cycles);
    }
    if (!gains && group.least >= std::max(alwaysTried, group.present))
      break;
  }
  for (const DepthAdvice &trial : trials)
    if (trial.cycles <= best * asQuick)
      return trial;
  return std::nullopt;
}

} // namespace

std::vector<DepthAdvice> adviseDepths(const Design &design,
                                      const ElaborationOptions &elaboration,
                                      const PredictionOptions &options) {
  std::map<std::pair<std::string, uint64_t>, DepthAdvice> groups;
  for (const Pool &pool : design.configuration.pools) {
    if (pool.external ||
        !design.configuration.buffers[pool.buffers.front()].initial.empty())
      continue;
    std::string shape = pool.fifo.name;
    std::erase_if(shape, llvm::isDigit);
    DepthAdvice &group = groups[{shape, pool.fifo.objectBytes}];
    if (!llvm::is_contained(group.fifos, pool.fifo.name))
      group.fifos.push_back(pool.fifo.name);
    group.present = std::max<uint32_t>(group.present, pool.buffers.size());
  }
  std::vector<DepthAdvice> all;
  for (const auto &[shape, group] : groups)
    if (auto advice = advise(design, group, elaboration, options))
      all.push_back(std::move(*advice));
  return all;
}

} // namespace tileproof
