// Which parts of the host's arguments a dispatch reads and writes: an output
// with a gap or written twice, and an input that the user has not given.

#ifndef TILEPROOF_ANALYSIS_HAZARDS_COVERAGE_H
#define TILEPROOF_ANALYSIS_HAZARDS_COVERAGE_H

#include "Analysis/Hazards/Watch.h"

namespace tileproof {

/// It looks at the first dispatch, as the others move the same words.
class Coverage final : public Observer {
public:
  explicit Coverage(Watch &watch) : watch(watch) {}

  void transferBegan(const Channel &channel) override {
    if (channel.port.tile.row == 0 && watch.dispatch == 0)
      noteTransfer(channel);
  }
  void transferSkipped(const Channel &channel) override {
    transferBegan(channel);
  }
  /// For one that has finished.
  void endDispatch();

private:
  /// Adjacent bytes, by their addresses.
  struct Run {
    uint64_t begin;
    uint64_t end;
    /// Indexes `Argument::writers`.
    uint32_t writer;
  };
  struct Writer {
    OpId at;
    uint64_t address;
    Pattern pattern;
    uint64_t length;
  };
  struct Argument {
    std::vector<Writer> writers;
    /// About how many runs they come to.
    uint64_t runs = 0;
    bool isRead = false;
    /// The transfer that receives a trace there.
    std::optional<OpId> trace;
    /// If not, only some of the writers are there.
    bool isFollowed = true;
  };

  /// Whether the writers have each word of the argument once, and no other.
  bool isTiled(uint32_t number, const Argument &argument) const;
  static std::vector<Run> sortedRuns(const Argument &argument);
  void noteTransfer(const Channel &channel);
  void noteRead(const Channel &channel, uint32_t number);
  void checkWritten(uint32_t number, Argument &argument);
  void remark(Rule rule, uint32_t number, OpId at, std::string message);

  Watch &watch;
  std::map<uint32_t, Argument> arguments;
};

} // namespace tileproof

#endif
