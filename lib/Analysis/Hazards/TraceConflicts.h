// What a trace's transfer shares with the design's own: a channel, a descriptor
// or a part of the host's memory.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_TRACECONFLICTS_H
#define TILEPROOF_ANALYSIS_HAZARDS_TRACECONFLICTS_H

#include "Analysis/Hazards/Watch.h"

namespace tileproof {

class TraceConflicts final : public Observer {
public:
  explicit TraceConflicts(Watch &watch) : watch(watch) {}

  void loaded(Array &array) override;
  void taskPushed(const Channel &channel) override;
  void transferBegan(const Channel &channel) override;

private:
  struct Range {
    uint64_t begin;
    uint64_t end;
    Position at;
  };

  void compare(const Range &trace, const Range &data);

  Watch &watch;
  std::vector<const Channel *> tracers;
  /// By where they begin and end.
  std::map<std::pair<uint64_t, uint64_t>, Position> traces;
  std::map<std::pair<uint64_t, uint64_t>, Position> others;
};

} // namespace tileproof

#endif
