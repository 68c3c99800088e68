// Takes a host program from its source to its end, on a design.

#ifndef TILEPROOF_HOST_HOSTRUN_H
#define TILEPROOF_HOST_HOSTRUN_H

#include "Diagnostics/Finding.h"
#include "Support/Files/ChildProcess.h"
#include "tileproof/Session.h"

namespace tileproof {

struct HostRequest {
  std::string program;
  std::vector<std::string> arguments;
  /// For its compiler.
  std::vector<std::string> flags;
  bool explainsTimeouts = false;
};

class HostRun {
public:
  /// `tell` hears of each finding once, as it occurs.
  using Listener = std::function<void(const Report &)>;

  /// Goes as far as needs no compiler.
  HostRun(const Session &session, LoadOptions options, Listener tell);

  /// `Ready` unless the design or its kernels are at fault.
  Device::State state() const { return device.state(); }
  /// That of what has been found before the program starts.
  Report::Verdict verdict() const;

  /// These two need the state `Ready`, and may throw `UsageError`.
  /// The design's aie_inc.cpp.
  std::string interface() const;
  /// Nothing if the program was not started. `around` must call what it is
  /// given, which is when kernels run.
  std::optional<ChildEnding>
  run(const HostRequest &request,
      llvm::function_ref<void(llvm::function_ref<void()>)> around);

  bool hasCoreCrashed = false;

private:
  void tellNews();

  Device device;
  Listener tell;
  std::vector<Finding> told;
};

} // namespace tileproof

#endif
