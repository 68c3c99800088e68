// What stands behind a Device: one device of a design, and the stages from its
// ops to an array that runs.

#ifndef TILEPROOF_DRIVER_LOADEDDESIGN_H
#define TILEPROOF_DRIVER_LOADEDDESIGN_H

#include "Analysis/Hangs/WaitGraph.h"
#include "Driver/Pipeline.h"
#include "Exec/Native/Run.h"
#include "tileproof/Device.h"

namespace tileproof {

/// All that a host program passes for one dispatch.
struct ProgramCall {
  /// Empty for the Session's.
  std::string sequence;
  std::map<unsigned, int64_t> scalars;
  /// A stream to follow in place of the sequence.
  std::optional<std::string_view> instructions;
  /// Empty for every call, or for none.
  std::vector<uint32_t> scratchpad;
  /// The memory behind each buffer, which may go on past the buffer's end.
  std::map<uint32_t, std::span<std::byte>> memory;
  HostBuffers buffers;
};

class Meanwhile;

namespace data {
class Inspection;
} // namespace data

class LoadedDesign {
public:
  using Inspector = std::function<void(Array &, const TimingModel &)>;

  /// `device` is empty for the Session's.
  LoadedDesign(std::shared_ptr<Pipeline> pipeline, LoadOptions options,
               const std::string &device = "");
  ~LoadedDesign();

  /// Catches up with what has been bound: translates the sequence, checks it if
  /// nothing has run yet, and compiles what is not compiled.
  llvm::Error prepare();

  /// In place of `prepare`, for a program that drives the array by itself. The
  /// first sets `state` to what it would be once the second has succeeded.
  llvm::Error elaborateForProgram();
  llvm::Error compile();

  /// Null if the device does not fit.
  const Design *design() const { return fitted ? &*fitted : nullptr; }
  /// These need the state to have been `Ready`.
  NativeCores &cores() { return *native; }
  const KernelCycles &kernelCycles() const { return profiler->kernelCycles(); }
  std::vector<std::string> kernelFiles() const;

  llvm::Error bind(unsigned argument, std::span<std::byte> buffer);
  llvm::Error bind(unsigned argument, int64_t value);
  llvm::Error chooseSequence(llvm::StringRef name);
  void bindInstructions(std::string stream);
  /// Replaces all that has been bound. From now on a fault that the check finds
  /// keeps nothing from running, as the program expects what the chip would do.
  void bindAll(const ProgramCall &call);
  llvm::Error expectResult(unsigned argument);
  /// As if `expectResult` had never been called.
  void forgetResults() { buffers.saved.clear(); }
  llvm::Error observe(std::unique_ptr<Observer> observer);

  llvm::Error dispatch(uint32_t count);
  /// Loads the design afresh, as a driver does after a hang. What the run has
  /// found so far is forgotten.
  void restart();
  /// The array, which is set up when it is first needed.
  llvm::Expected<Array &> array();
  /// Sees the array and its times after each call of `dispatch`. If the check
  /// has refused the design, it sees them at once, without data.
  void inspect(Inspector next);

  /// A line for each core, for a callback of a dispatch that is interrupted.
  std::string whereCoresAre();

  /// Made when it is first needed, which must be before the array is.
  llvm::Expected<data::Inspection &> inspection();
  /// Null if it has not been.
  data::Inspection *inspectionSoFar() const { return inspected.get(); }
  llvm::Expected<Origin> origin(const std::string &element);

  Report report();
  /// Null unless it hangs.
  std::shared_ptr<const WaitGraph> waitGraph();
  llvm::Expected<const Profile &> times();
  llvm::Expected<const Profiled &> profile();

  const std::shared_ptr<Pipeline> pipeline;
  const LoadOptions options;
  Device::State state = Device::State::Refused;
  /// What the caller's observers have found wrong with the host's side.
  FindingList ofHost;

private:
  /// What has been made of the kernels and the cores, as far as that has got.
  struct Compiled {
    std::string log;
    std::optional<Kernels> kernels;
    /// Whether no kernel is missing. Empty until the cores have been tried.
    std::optional<bool> isMatched;
    FindingList findings;
    std::unique_ptr<NativeCores> cores;
  };

  llvm::Error findKernels(Compiled &into, bool onlyCached) const;
  llvm::Error compileCores(Compiled &into) const;
  llvm::Error checkAndCompile(llvm::function_ref<void()> check);
  llvm::Error compile(Compiled sofar);
  ElaborationOptions elaboration() const;
  llvm::Expected<std::optional<Design>> fit(mlir::ModuleOp copy);
  void takeSequence(llvm::StringRef name);
  llvm::Error translateAgain();
  void checkFirst();
  llvm::Error makeProfiler();
  FindingList findings();
  llvm::Error checkArgument(unsigned argument, bool isScalar) const;

  /// The Session's, with the scalars that have been bound since.
  SessionOptions choice;
  std::optional<std::string> instructions;
  std::map<uint32_t, std::span<std::byte>> bound;
  HostBuffers buffers;
  std::vector<uint32_t> scratchpad;
  /// Null unless something is to be done during the check.
  Meanwhile *meanwhile = nullptr;
  bool hasProgram = false;
  bool runsDespiteFaults = false;
  bool isStale = true;
  /// Whether the arguments' memory is still that of another sequence.
  bool hasOtherArguments = false;

  mlir::OwningOpRef<mlir::ModuleOp> module;
  std::optional<Design> fitted;
  /// What the latest translation, the check and the compilation have found.
  FindingList ofDesign;
  FindingList checked;
  FindingList ofCores;
  Scenario scenario;
  /// Whether the check has seen all that the array will do.
  bool checksAll = false;
  uint32_t dispatches = 0;

  Kernels kernels;
  std::unique_ptr<NativeCores> native;
  std::optional<Profiler> profiler;
  std::optional<DesignWorkload> workload;
  std::optional<TimingModel> timingModel;
  std::vector<std::unique_ptr<Observer>> observers;
  std::unique_ptr<data::Inspection> inspected;
  Inspector inspector;
  std::optional<Run> run;

  std::optional<Profiled> profiled;
  /// The last report, and the findings that it was made of.
  std::optional<Report> reported;
  std::vector<Finding> unfinished;
};

} // namespace tileproof

#endif
