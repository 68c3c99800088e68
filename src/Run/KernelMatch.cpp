// Compares the functions that a design calls with those that its kernels have.

#include "Run/Run.h"

#include "Elaborate/Design.h"
#include "Reader/Reader.h"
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

bool match(func::CallOp call, std::span<const Kernel> kernels, Report &report) {
  StringRef name = call.getCallee();
  for (const Kernel &kernel : kernels)
    if (const KernelFunction *function = kernel.findFunction(name)) {
      FunctionType type = call.getCalleeType();
      if (!agrees(call, *function))
        report.add(Rule::KernelMismatch, positionOf(call),
                   cat("@", name, " is called as ", debugString(type),
                       ", but its kernel defines ", function->signature()));
      return true;
    }
  bool mangled = llvm::any_of(kernels, [&](const Kernel &kernel) {
    return kernel.hasMangledFunction(name);
  });
  report.add(Rule::KernelMissing, positionOf(call),
             cat("no kernel defines @", name,
                 mangled
                     ? "; declare the C++ function of that name extern \"C\""
                     : "; give its source with --kernel=FILE.cc"));
  return false;
}

} // namespace

bool matchKernels(const Design &design, std::span<const Kernel> kernels,
                  Report &report) {
  llvm::StringSet<> seen;
  bool complete = true;
  for (const CoreCode &code : design.cores)
    for (auto call : code.body->getOps<func::CallOp>())
      if (seen.insert(call.getCallee()).second)
        complete &= match(call, kernels, report);
  return complete;
}

} // namespace tileproof
