// Applies a Session's timing options to a design.

#ifndef TILEPROOF_DRIVER_PROFILE_PROFILER_H
#define TILEPROOF_DRIVER_PROFILE_PROFILER_H

#include "Driver/Profile/Prediction.h"
#include "Trace/Capture.h"
#include "tileproof/Options.h"

namespace tileproof {

struct Profiled {
  Profile profile;
  Figures figures;
  /// The capture that the kernels' durations were taken from, if any.
  std::shared_ptr<const trace::Capture> calibration;
};

/// Why a design has no profile, as a sentence.
std::string explainMissingProfile(bool passesCheck);

class Profiler {
public:
  /// Settles the kernels' durations. `elaboration` is what the design was made
  /// with, and `scenario` one under which it finishes.
  static llvm::Expected<Profiler> create(const Design &design,
                                         const SessionOptions &choice,
                                         ElaborationOptions elaboration,
                                         Scenario scenario);

  const KernelCycles &kernelCycles() const { return options.kernelCycles; }

  /// With no data; nothing if the design cannot be followed to its end so.
  std::optional<Profiled> predict(bool keepsTimeline = true) const;
  /// For a profile of so many dispatches that a run has made.
  Profiled complete(Profile profile, uint32_t dispatches,
                    KernelEstimates estimates = {}) const;
  /// A calibration needs the timeline even if nobody else does.
  size_t timelineLimit(bool keepsTimeline) const {
    return keepsTimeline || capture ? wholeTimeline : briefTimeline;
  }

private:
  Profiler(const Design &design, const SessionOptions &choice)
      : design(design), choice(choice) {}

  llvm::Error calibrate();
  void addAdvice(const Profile &profile, Figures &figures) const;

  const Design &design;
  const SessionOptions &choice;
  ElaborationOptions elaboration;
  PredictionOptions options;
  std::shared_ptr<const trace::Capture> capture;
  /// The kernels whose calls the capture shows.
  KernelCycles measured;
};

} // namespace tileproof

#endif
