// Applies a command's timing options to a design.

#ifndef TILEPROOF_TOOL_PROFILER_H
#define TILEPROOF_TOOL_PROFILER_H

#include "Choice.h"
#include "Driver/Profile/Prediction.h"
#include "Trace/Capture.h"

namespace tileproof {

struct Profiled {
  Profile profile;
  Figures figures;
};

/// Why a design has no profile, as a sentence.
std::string explainMissingProfile(bool passesCheck);

class Profiler {
public:
  /// Settles the kernels' durations. `elaboration` is what the design was made
  /// with, and `scenario` one under which it finishes.
  static llvm::Expected<Profiler> create(const Design &design,
                                         const Choice &choice,
                                         ElaborationOptions elaboration,
                                         Scenario scenario);

  const KernelCycles &kernelCycles() const { return options.kernelCycles; }

  /// The capture that they were taken from, if any.
  const std::optional<trace::Capture> &calibration() const { return capture; }

  /// With no data; nothing if the design cannot be followed to its end so.
  std::optional<Profiled> predict() const;
  /// For a profile that a run has made.
  Profiled complete(Profile profile) const;

private:
  Profiler(const Design &design, const Choice &choice)
      : design(design), choice(choice) {}

  llvm::Error calibrate();

  const Design &design;
  const Choice &choice;
  ElaborationOptions elaboration;
  PredictionOptions options;
  std::optional<trace::Capture> capture;
  /// The kernels whose calls the capture shows.
  KernelCycles measured;
};

} // namespace tileproof

#endif
