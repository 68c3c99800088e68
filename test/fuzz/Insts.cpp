// An instruction stream, followed in the tests' ring.mlir as `check --insts`
// follows it. The design is read only once.

#include "Fuzz.h"

#include "Analysis/Hangs/Instructions.h"
#include "Diagnostics/Render/TextReport.h"
#include "Driver/Choosing.h"
#include "Driver/Pipeline.h"
#include "Elaborate/Design.h"
#include "Exec/Abstract/CheckDesign.h"
#include "tileproof/Session.h"

namespace tileproof {

void fuzz(llvm::StringRef bytes) {
  SessionOptions options;
  options.instructions = "insts.bin";
  options.budget = 1;
  FindingList report;
  static const Session session = Session::open(TILEPROOF_RING_DESIGN);
  static const mlir::OwningOpRef<mlir::ModuleOp> module =
      session.internal().copyModule();
  static Design design =
      *elaborate(llvm::cantFail(chooseDevice(*module, options)),
                 elaborationOptions(options), report);

  design.sequence.instructions.clear();
  if (llvm::Error error = replaceInstructions(design, bytes))
    return llvm::consumeError(std::move(error));
  checkDesign(design, checkOptions(options), report);
  nameInstructions(design.configuration, design.sequence, report);
  printText(llvm::nulls(), *session.internal().source, report);
}

} // namespace tileproof
