// An instruction stream, followed in the tests' ring.mlir as `check --insts`
// follows it. The design is read only once.

#include "Fuzz.h"

#include "Analysis/Hangs/Instructions.h"
#include "Devices.h"
#include "Diagnostics/Render/TextReport.h"
#include "Dialect/Reader/Reader.h"
#include "Elaborate/Design.h"
#include "Exec/Abstract/CheckDesign.h"

namespace tileproof {

void fuzz(llvm::StringRef bytes) {
  Choice choice;
  choice.instructions = fileOf(bytes);
  choice.budget = 1;
  FindingList report;
  static const SourceText source =
      llvm::cantFail(SourceText::load(TILEPROOF_RING_DESIGN));
  static const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  static const mlir::OwningOpRef<mlir::ModuleOp> module =
      readDesign(*context, source, report);
  static Design design =
      *elaborate(llvm::cantFail(chooseDevice(*module, choice)),
                 elaborationOptions(choice), report);

  design.sequence.instructions.clear();
  if (llvm::Error error = replaceSequence(design, choice))
    return llvm::consumeError(std::move(error));
  checkDesign(design, checkOptions(choice), report);
  nameInstructions(design.configuration, design.sequence, report);
  printText(llvm::nulls(), source, report);
}

} // namespace tileproof
