#include "tileproof/Session.h"

#include "Dialect/IR/Ops.h"
#include "Dialect/IR/Queries.h"
#include "Dialect/Reader/Reader.h"
#include "Driver/Answers.h"
#include "Driver/Choosing.h"
#include "Driver/Fixes/Fixes.h"
#include "Driver/Html/ReportPage.h"
#include "Driver/LoadedDesign.h"
#include "Support/Wording.h"

#include "mlir/Support/DebugStringHelper.h"
#include "llvm/Support/FileSystem.h"

using namespace mlir;

namespace tileproof {
namespace {

DesignInfo::Argument infoOf(Type type) {
  auto memref = dyn_cast<BaseMemRefType>(type);
  DesignInfo::Argument info;
  info.type = debugString(type);
  info.elementType = debugString(memref ? memref.getElementType() : type);
  info.isScalar = !memref;
  if (auto ranked = dyn_cast<MemRefType>(type)) {
    for (int64_t size : ranked.getShape())
      info.shape.push_back(std::max<int64_t>(size, -1));
    info.bytes = ranked.hasStaticShape() ? aie::byteSize(ranked) : 0;
  }
  return info;
}

DesignInfo::DeviceOp infoOf(aie::DeviceOp device) {
  DesignInfo::DeviceOp info;
  info.name = device.getSymName();
  info.target = stringifyDeviceName(device.getDevice());
  for (auto sequence : device.getOps<aie::RuntimeSequenceOp>()) {
    info.sequences.push_back({sequence.getSymName().str(), {}});
    for (Type type : sequence.getBody().getArgumentTypes())
      info.sequences.back().arguments.push_back(infoOf(type));
  }
  for (auto fifo : device.getOps<aie::FifoOp>())
    info.fifos.emplace_back(fifo.getSymName());
  for (auto function : device.getOps<func::FuncOp>())
    if (function.isDeclaration())
      info.kernels.emplace_back(function.getSymName());
  return info;
}

} // namespace

Session::Session(std::shared_ptr<Pipeline> pipeline)
    : pipeline(std::move(pipeline)) {}

Session Session::open(const std::string &path, SessionOptions options) {
  bool isFolder = path != "-" && llvm::sys::fs::is_directory(path);
  SourceText source =
      orThrow(SourceText::load(isFolder ? orThrow(findDesign(path)) : path));
  return Session(
      orThrow(Pipeline::create(std::move(source), std::move(options))));
}

Session Session::fromText(std::string_view text, const std::string &name,
                          SessionOptions options) {
  if (text.size() > SourceText::maxBytes)
    throw UsageError(cat("'", name, "' is larger than the limit of ",
                         SourceText::maxBytes >> 20, " MiB"));
  return Session(orThrow(Pipeline::create(
      {name, llvm::MemoryBuffer::getMemBufferCopy(text)}, std::move(options))));
}

const std::string &Session::name() const { return pipeline->source->name(); }

DesignInfo Session::design() {
  DesignInfo info;
  ModuleOp module = pipeline->fragment();
  if (!module)
    return info;
  for (aie::DeviceOp device : devicesOf(module))
    info.devices.push_back(infoOf(device));
  module.walk([&](aiex::ParameterOp parameter) {
    info.parameters.emplace_back(parameter.getSymName());
  });
  return info;
}

Report Session::check() { return checkAndFix(0); }

Report Session::checkAndFix(double seconds) {
  FindingList findings = orThrow(pipeline->check());
  offerFixes(pipeline, seconds, findings);
  return Report({pipeline->source, std::move(findings)});
}

std::optional<Prediction> Session::profile() {
  const Profiled *profiled =
      orThrow(pipeline->profile(/*keepsTimeline=*/false));
  return profiled ? std::optional(predictionOf(*profiled)) : std::nullopt;
}

Device Session::load(LoadOptions options) {
  auto loaded = std::make_unique<LoadedDesign>(pipeline, std::move(options));
  orThrow(loaded->prepare());
  if (loaded->design() && loaded->options.onLog)
    for (const std::string &name : loaded->options.layouts)
      loaded->options.onLog(layout(name).text);
  return Device(std::move(loaded));
}

std::string Session::page(const Report &report) {
  return pageOfCheck(*pipeline, report.internal().findings);
}

} // namespace tileproof
