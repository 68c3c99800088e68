// Compares the functions that a design calls with those that its kernels have.

#include "Exec/Native/Kernels.h"

#include "Dialect/Reader/Reader.h"
#include "Exec/Native/CallingConvention.h"
#include "Exec/Native/KernelMemory.h"
#include "Exec/Native/ObjectNames.h"
#include "Support/Wording.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;

namespace tileproof {
namespace {

std::string adviceFor(StringRef name, const CoreCode &core,
                      const Kernels &kernels) {
  for (const std::unique_ptr<Kernel> &kernel : kernels.all) {
    if (kernel->hasMangledFunction(name))
      return "declare the C++ function of that name extern \"C\"";
    if (kernel->findFunction(name))
      return cat("'", kernel->source,
                 "' has it, but is for an object file that this core is not "
                 "linked with");
  }
  std::set<std::string> objects = objectsOf(core);
  if (!kernels.all.empty())
    return "give its source with --kernel=FILE.cc, or the -D flag that selects "
           "it with --kernel-flag";
  return cat("give its source with --kernel=FILE.cc",
             objects.size() != 1 ? ""
                                 : cat(", or the folder of ",
                                       sourceNamesOf(*objects.begin()).front(),
                                       " with --kernel-path"));
}

std::optional<Finding> mismatchOf(func::CallOp call, Coord tile,
                                  const KernelFunction &function) {
  FunctionType type = call.getCalleeType();
  CallPlan plan = planCall(type, function);
  if (plan.fit == CallPlan::Agrees)
    return std::nullopt;
  bool isKnown = plan.fit != CallPlan::Unknown;
  Finding finding(
      isKnown ? Rule::KernelMismatch : Rule::NotModelled, idOf(call),
      cat("core ", tile, " calls @", call.getCallee(), " as ",
          debugString(type), ", but ",
          function.line.empty() ? "its kernel" : function.line, " defines ",
          function.signature(), ": ",
          isKnown ? plan.why
                  : "passing a vector or a struct by value is not modelled"));
  if (plan.fit == CallPlan::Works)
    finding.severity = Severity::Warning;
  return finding;
}

} // namespace

bool matchKernels(const Design &design, const Kernels &kernels,
                  FindingList &report) {
  llvm::StringSet<> reported;
  bool complete = true;
  for (auto [core, linked] : llvm::zip(design.allCores(), kernels.ofCore))
    for (auto call : core->body->getOps<func::CallOp>()) {
      StringRef name = call.getCallee();
      std::optional<Finding> fault;
      if (const KernelFunction *function = findFunction(linked, name)) {
        fault = mismatchOf(call, core->tile, *function);
      } else {
        complete = false;
        fault.emplace(Rule::KernelMissing, idOf(call),
                      cat("no kernel defines @", name, "; ",
                          adviceFor(name, *core, kernels)));
      }
      if (fault && reported.insert(name).second)
        report.add(*fault);
    }
  checkKernelMemory(design, kernels, report);
  return complete;
}

} // namespace tileproof
