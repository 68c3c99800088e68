#include "Driver/Data/DataJson.h"

#include "Diagnostics/Render/JsonReport.h"

#include <cmath>

namespace tileproof {

llvm::json::Value toJSON(const Dump &dump) {
  return llvm::json::Object{{"name", validUtf8(dump.name)},
                            {"file", validUtf8(dump.file)},
                            {"shape", dump.shape}};
}

llvm::json::Value toJSON(const ArrayComparison &comparison) {
  // JSON has no infinity.
  llvm::json::Value worst = nullptr;
  if (std::isfinite(comparison.worstError))
    worst = comparison.worstError;
  return llvm::json::Object{{"name", validUtf8(comparison.name)},
                            {"file", validUtf8(comparison.file)},
                            {"elements", comparison.elements},
                            {"mismatches", comparison.mismatches},
                            {"worst_error", std::move(worst)},
                            {"patterns", comparison.patterns}};
}

llvm::json::Value toJSON(const Origin &origin) {
  llvm::json::Array steps;
  for (const Report::Note &step : origin.steps)
    steps.push_back(llvm::json::Object{{"message", validUtf8(step.message)},
                                       {"line", step.at.line},
                                       {"column", step.at.column}});
  return llvm::json::Object{{"element", validUtf8(origin.element)},
                            {"steps", std::move(steps)},
                            {"text", validUtf8(origin.text)}};
}

llvm::json::Value toJSON(const ElementLayout &layout) {
  return llvm::json::Object{
      {"object", validUtf8(layout.object)}, {"shape", layout.shape},
      {"other", validUtf8(layout.other)},   {"other_shape", layout.otherShape},
      {"is_output", layout.isOutput},       {"elements", layout.elements},
      {"text", validUtf8(layout.text)}};
}

} // namespace tileproof
