// The public classes' methods that are about data.

#include "Diagnostics/Render/FileMap.h"
#include "Diagnostics/Render/TextReport.h"
#include "Driver/Answers.h"
#include "Driver/Choosing.h"
#include "Driver/Data/Inspection.h"
#include "Driver/Data/Layouts.h"
#include "Driver/LoadedDesign.h"
#include "Support/Wording.h"
#include "tileproof/Session.h"

namespace tileproof {

ElementLayout Session::layout(const std::string &name) {
  auto refuse = [&](const std::string &why) {
    return UsageError(cat("--layout=", name, ": ", why));
  };
  mlir::OwningOpRef<mlir::ModuleOp> module = pipeline->copyModule();
  FindingList known;
  std::optional<Design> design;
  if (module)
    design = elaborate(orThrow(chooseDevice(*module, pipeline->options)),
                       elaborationOptions(pipeline->options), known);
  if (!design)
    throw refuse("the design has no layouts, as the compiler would refuse it");
  orThrow(pipeline->replaceSequence(*design));
  llvm::Expected<ElementLayout> found = data::findLayout(*design, name);
  if (!found)
    throw refuse(llvm::toString(found.takeError()));
  return std::move(*found);
}

void Device::expect(const std::string &name, const std::string &file) {
  orThrow(orThrow(loaded->inspection()).expect(name, file));
}

Report Device::finish() {
  if (data::Inspection *inspection = loaded->inspectionSoFar())
    inspection->finish();
  return loaded->report();
}

std::vector<Dump> Device::dumps() const {
  data::Inspection *inspection = loaded->inspectionSoFar();
  return inspection ? inspection->dumps() : std::vector<Dump>();
}

std::vector<ArrayComparison> Device::comparisons() const {
  data::Inspection *inspection = loaded->inspectionSoFar();
  return inspection ? inspection->comparisons : std::vector<ArrayComparison>();
}

Origin Device::origin(const std::string &element) {
  return orThrow(loaded->origin(element));
}

llvm::Expected<Origin> LoadedDesign::origin(const std::string &element) {
  llvm::Expected<data::Inspection &> all = inspection();
  if (!all)
    return all.takeError();
  std::vector<Note> steps;
  llvm::Expected<Origin> found = all->origin(element, steps);
  if (!found)
    return found;
  llvm::raw_string_ostream out(found->text);
  out << "The way of " << printable(found->element) << ", backwards:\n";
  printNotes(out, *pipeline->source, FileMap::ofWhole(*pipeline->source),
             steps);
  for (const Note &step : steps)
    found->steps.push_back({placeOf(step.at), step.message});
  return found;
}

} // namespace tileproof
