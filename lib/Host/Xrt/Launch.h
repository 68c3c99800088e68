// Builds an XRT program, and runs it as another process with tileproof's XRT in
// place of the real one.

#ifndef TILEPROOF_HOST_XRT_LAUNCH_H
#define TILEPROOF_HOST_XRT_LAUNCH_H

#include "Support/Files/ChildProcess.h"
#include "tileproof/SavedOptions.h"
#include "tileproof/Session.h"

namespace tileproof::npu {

struct XrtRequest {
  /// C++ sources with what they link, or one .py file, or one executable.
  std::vector<std::string> program;
  std::vector<std::string> arguments;
  /// For the compiler.
  std::vector<std::string> flags;
  /// Each is NAME or NAME=DEVICE.
  std::vector<std::string> kernels;
};

struct XrtEnding {
  ChildEnding program;
  /// What the program's process has made of its runs.
  Report::Verdict verdict = Report::Verdict::Ok;
  bool hadUsageError = false;
  /// Whether it ended without a run, or too abruptly, for --expect to be
  /// compared in full.
  bool leftExpectations = false;
  /// The functions of XRT that kept it from running, as we lack them.
  std::vector<std::string> missingCalls = {};
};

/// The folder with the layout of an installed XRT.
std::string xrtRoot();

/// Throws `UsageError`.
XrtEnding launch(Session &session, const SavedOptions &options,
                 const XrtRequest &request);

} // namespace tileproof::npu

#endif
