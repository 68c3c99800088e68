#include "Exec/Native/ObjectNames.h"

#include "Exec/Kernel/KernelOptions.h"
#include "Support/Wording.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace mlir;

namespace tileproof {

std::set<std::string> objectsOf(const CoreCode &core) {
  std::set<std::string> objects;
  auto collect = [&](Operation *op) {
    for (StringRef name : {"link_with", "link_files", "link_merge_files"})
      if (Attribute files = op ? op->getAttr(name) : nullptr)
        files.walk([&](StringAttr file) {
          if (!file.empty())
            objects.insert(llvm::sys::path::filename(file).str());
        });
  };
  collect(core.body->getParentOp());
  DenseSet<Attribute> seen;
  for (auto call : core.body->getOps<func::CallOp>())
    if (seen.insert(call.getCalleeAttr()).second)
      collect(SymbolTable::lookupNearestSymbolFrom(call, call.getCalleeAttr()));
  return objects;
}

std::vector<Declaration> declarationsAround(Operation *device) {
  static const llvm::Regex digest("^[0-9a-f]{8}_");
  std::vector<Declaration> all;
  device->getParentOp()->walk([&](func::FuncOp function) {
    if (auto object = function->getAttrOfType<StringAttr>("link_with"))
      all.push_back({llvm::sys::path::filename(object).str(),
                     function.getSymName().str(),
                     digest.sub("", function.getSymName())});
  });
  return all;
}

std::vector<std::string> sourceNamesOf(StringRef object) {
  StringRef stem = llvm::sys::path::stem(object);
  std::vector<std::string> names;
  for (StringRef extension : kernelExtensions) {
    if (stem.ends_with(extension))
      return {stem.str()};
    names.push_back(cat(stem, extension));
  }
  return names;
}

} // namespace tileproof
