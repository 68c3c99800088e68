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
  void transferBegan(const Channel &channel) override {
    if (!tracers.empty() && channel.port.tile.row == 0)
      addRange(channel);
  }
  void sequenceEnded() override;

private:
  struct Range {
    uint64_t begin;
    uint64_t end;
    OpId at;
    uint64_t elementBytes;
    /// Whether it is sure to use all of that: data with no gaps, or a trace
    /// that the sequence starts.
    bool certain;
  };

  void addRange(const Channel &channel);
  void compare(const Range &trace, const Range &data);
  void checkLength(const Range &trace);

  Watch &watch;
  /// Each with whether the sequence starts a unit that sends to it.
  std::vector<std::pair<const Channel *, bool>> tracers;
  /// By where they begin and end.
  std::map<std::pair<uint64_t, uint64_t>, Range> traces;
  std::map<std::pair<uint64_t, uint64_t>, Range> others;
};

} // namespace tileproof

#endif
