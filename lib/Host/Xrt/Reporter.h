// Prints findings in the program's process, each once, and tells the command
// what they amount to.

#ifndef TILEPROOF_HOST_XRT_REPORTER_H
#define TILEPROOF_HOST_XRT_REPORTER_H

#include "Driver/Pipeline.h"
#include "Host/Xrt/Handover.h"

#include <mutex>

namespace tileproof::npu {

class Reporter {
public:
  Reporter(std::shared_ptr<Pipeline> pipeline, std::string resultsPath)
      : pipeline(std::move(pipeline)), resultsPath(std::move(resultsPath)) {}

  /// For findings that have been through `Pipeline::finish`. Each that is new
  /// gets a note that begins with `call`, and ends with the program's line.
  void tell(const FindingList &findings, const std::string &call);
  /// For those that have not.
  void finishAndTell(FindingList findings, const std::string &call);
  void record(Handover::Result result);

  /// Ends the process, as the program has nothing to go on with.
  [[noreturn]] void giveUp(const std::string &why);

  /// Held for all that touches the simulator or a buffer's state.
  std::recursive_mutex mutex;

private:
  std::shared_ptr<Pipeline> pipeline;
  std::string resultsPath;
  std::set<std::tuple<Rule, Severity, OpId, MessageId>> told;
  std::set<Handover::Result> recorded;
};

} // namespace tileproof::npu

#endif
