// Compares the functions that a design calls with those that its kernels have.

#include "Exec/Native/Kernels.h"

#include "Dialect/Reader/Reader.h"
#include "Exec/Native/ObjectNames.h"
#include "Support/Wording.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;

namespace tileproof {
namespace {

/// Integers of unlike widths travel alike, and real designs mix them.
bool agrees(Type declared, StringRef defined) {
  if (isa<BaseMemRefType>(declared))
    return defined == "ptr";
  if (declared.isIntOrIndex())
    return defined.starts_with("i");
  if (declared.isF32() || declared.isF64())
    return defined == (declared.isF32() ? "float" : "double");
  return true;
}

bool agrees(func::CallOp call, const KernelFunction &function) {
  ArrayRef<std::string> parameters = function.parameters;
  if (!parameters.empty() && parameters.back() == "...")
    parameters = parameters.drop_back();
  return parameters.size() <= call.getNumOperands() &&
         llvm::all_of(llvm::zip(call.getOperandTypes(), parameters),
                      [](auto pair) {
                        return agrees(std::get<0>(pair), std::get<1>(pair));
                      }) &&
         (call.getNumResults() == 0 ||
          agrees(call.getType(0), function.result));
}

std::string adviceFor(StringRef name, const CoreCode &core,
                      const Kernels &kernels) {
  for (const std::unique_ptr<Kernel> &kernel : kernels.all) {
    if (kernel->hasMangledFunction(name))
      return "declare the C++ function of that name extern \"C\"";
    if (kernel->findFunction(name))
      return cat("'", kernel->source,
                 "' has it, but is for an object that this core lacks");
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

/// False if none of the kernels defines the function.
bool match(func::CallOp call, ArrayRef<const Kernel *> kernels,
           std::optional<Finding> &mismatch) {
  StringRef name = call.getCallee();
  for (const Kernel *kernel : kernels)
    if (const KernelFunction *function = kernel->findFunction(name)) {
      FunctionType type = call.getCalleeType();
      if (!agrees(call, *function))
        mismatch.emplace(Rule::KernelMismatch, positionOf(call),
                         cat("@", name, " is called as ", debugString(type),
                             ", but its kernel defines ",
                             function->signature()));
      return true;
    }
  return false;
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
      if (!match(call, linked, fault)) {
        complete = false;
        fault.emplace(Rule::KernelMissing, positionOf(call),
                      cat("no kernel defines @", name, "; ",
                          adviceFor(name, *core, kernels)));
      }
      if (fault && reported.insert(name).second)
        report.add(*fault);
    }
  return complete;
}

} // namespace tileproof
