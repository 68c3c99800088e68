// A hardware context: the devices of the design that it has loaded, and the
// steps from a program's run to a dispatch.

#ifndef TILEPROOF_HOST_XRT_LOADEDCONTEXT_H
#define TILEPROOF_HOST_XRT_LOADEDCONTEXT_H

#include "Driver/LoadedDesign.h"
#include "Host/Xrt/HostTransfers.h"
#include "Host/Xrt/Kernels.h"

namespace tileproof::npu {

class LoadedContext;

/// One device of the design, loaded.
struct Instance {
  Device device;
  /// The device owns it.
  HostTransfers *transfers;
  /// The last stream that has been compared with the design.
  std::string stream = {};
  std::optional<Report> report = {};
  /// For --status.
  std::string status = {};
};

/// What the contexts of a process share.
struct Simulation {
  std::shared_ptr<Pipeline> pipeline;
  SavedOptions options;
  std::string folder;
  KernelTable kernels;
  Reporter reporter;
  /// Called after each dispatch.
  std::function<void(const std::shared_ptr<Instance> &)> onDispatch = {};
  std::vector<LoadedContext *> contexts = {};
  bool hasToldOfTrace = false;
};

class LoadedContext final : public Context {
public:
  explicit LoadedContext(Simulation &simulation);
  LoadedContext(const LoadedContext &) = delete;
  ~LoadedContext() override;

  Outcome run(const Command &command) override;
  /// Reports the fifos that have had fewer objects than --expect gives them.
  /// `call` is what the program does. The caller holds the reporter's lock.
  void endComparisons(const std::string &call);

private:
  std::shared_ptr<Instance> load(const std::string &device, bool keepsSequence);
  // Each of these fills in its part of the call. False if it cannot be made.
  bool takeInstructions(const Command &command, Kernel &kernel,
                        ProgramCall &call, FindingList &found);
  bool takeArguments(std::span<const Argument> arguments, size_t firstIndex,
                     const Kernel &kernel, ProgramCall &call,
                     FindingList &found) const;
  void prepare(const Kernel &kernel, const ProgramCall &call);
  Outcome dispatch(const Command &command, FindingList &found);

  Simulation &simulation;
  std::map<std::string, std::shared_ptr<Instance>> instances;
  /// The one that is on the array, and the sequence that it last ran.
  std::shared_ptr<Instance> current;
  std::string sequence;
  bool needsRestart = false;
  bool isComparing = false;
};

} // namespace tileproof::npu

#endif
