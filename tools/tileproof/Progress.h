// One line on a terminal that shows how far a long run has come.

#ifndef TILEPROOF_TOOL_PROGRESS_H
#define TILEPROOF_TOOL_PROGRESS_H

#include <chrono>

namespace tileproof {

/// Shows nothing unless standard error is a terminal, and clears up after
/// itself.
class Progress {
public:
  Progress();
  Progress(const Progress &) = delete;
  Progress &operator=(const Progress &) = delete;
  ~Progress();

  void update(double share);

private:
  using Clock = std::chrono::steady_clock;

  bool onTerminal;
  bool shown = false;
  Clock::time_point start;
  Clock::time_point due;
};

} // namespace tileproof

#endif
