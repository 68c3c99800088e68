// What stands behind a Session: one text, and the stages from it to a checked
// design. Each stage runs when its result is first needed.

#ifndef TILEPROOF_DRIVER_PIPELINE_H
#define TILEPROOF_DRIVER_PIPELINE_H

#include "Diagnostics/RulePolicy.h"
#include "Driver/Profile/Profiler.h"
#include "Elaborate/Trace/DesignTrace.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace tileproof {

class Pipeline : public std::enable_shared_from_this<Pipeline> {
public:
  /// Fails for options that are wrong whatever the design is.
  static llvm::Expected<std::shared_ptr<Pipeline>>
  create(SourceText source, SessionOptions options);
  /// The same options, for another text.
  std::shared_ptr<Pipeline> withText(llvm::StringRef text) const;

  bool isVisa() const;

  /// What reading the text has found.
  const FindingList &findingsOfText();
  /// The design as it was read, which must stay so. Null if that was refused.
  mlir::ModuleOp module();
  /// The same, also if the ops meet no more than their own rules.
  mlir::ModuleOp fragment();
  /// For elaboration, which rewrites what it is given. It must go before this
  /// object does. Null like `module`.
  mlir::OwningOpRef<mlir::ModuleOp> copyModule();

  /// Puts the instruction stream of the options, if any, in the sequence's
  /// place.
  llvm::Error replaceSequence(Design &design);
  /// Adds the author's lines, applies the user's severities, and sorts.
  void finish(FindingList &report);
  /// What the verdict would then be.
  Verdict verdictOf(FindingList report);

  /// All that `check` finds, without fixes.
  llvm::Expected<const FindingList &> check();
  /// Null unless the design can be followed to its end with no data.
  llvm::Expected<const Profiled *> profile(bool keepsTimeline = true);
  /// How the design sets up its traces. `report` gets the faults.
  llvm::Expected<trace::DesignTrace> readTraces(FindingList &report);

  const std::shared_ptr<const SourceText> source;
  const SessionOptions options;

private:
  Pipeline(SourceText source, SessionOptions options, SeverityMap severities);

  void read();
  /// Null if the text has errors of syntax.
  mlir::ModuleOp original();
  /// As `copyModule`, but the module itself if nobody has seen it. Most checks
  /// have no more need of it, and for the rest the text is parsed again.
  mlir::OwningOpRef<mlir::ModuleOp> takeModule();
  llvm::Error checkDevices(FindingList &report);

  SeverityMap severities;
  FindingList ofText;
  /// Set once the text has been read.
  std::optional<RulePolicy> policy;
  std::unique_ptr<mlir::MLIRContext> context;
  mlir::OwningOpRef<mlir::ModuleOp> parsed;
  bool isShown = false;
  bool isTaken = false;
  /// Whether `parsed` is free of errors as a whole, and as a fragment.
  bool isAccepted = false;
  std::optional<bool> isFragment;
  std::unique_ptr<llvm::MemoryBuffer> instructions;

  /// The device that `check` has followed and a profile is of.
  struct Followed {
    Design design;
    ElaborationOptions elaboration;
    Scenario scenario;
  };
  mlir::OwningOpRef<mlir::ModuleOp> checkedModule;
  std::optional<Followed> followed;
  std::optional<FindingList> checked;
  std::optional<Profiled> profiled;
};

} // namespace tileproof

#endif
