#include "Exec/Kernel/SourceLines.h"

#include "Exec/Kernel/DebugInfo.h"
#include "Support/Wording.h"

#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace tileproof {
namespace {

bool isOwnScope(const DIScope &scope, StringRef headers) {
  SmallString<256> path = scope.getFilename();
  sys::path::make_absolute(scope.getDirectory(), path);
  return isOwnFile(path, headers);
}

const DILocation *ownLocation(const DILocation *at, StringRef headers) {
  while (at && !isOwnScope(*at->getScope(), headers))
    at = at->getInlinedAt();
  return at;
}

std::string spellLine(StringRef file, unsigned line) {
  return line == 0 ? "" : cat(sys::path::filename(file), ":", line);
}

} // namespace

bool isOwnFile(StringRef path, StringRef headers) {
  SmallString<256> direct = path;
  sys::path::remove_dots(direct, /*remove_dot_dot=*/true);
  return !path.starts_with(headers) &&
         none_of(std::array{"/usr/include/", "/include/c++/", "/lib/clang/"},
                 [&](StringRef part) { return direct.str().contains(part); });
}

bool isOwnFunction(const Function &function, StringRef headers) {
  const DISubprogram *scope = function.getSubprogram();
  return scope && !function.isDeclaration() && isOwnScope(*scope, headers);
}

std::string ownLine(const DILocation *at, StringRef headers) {
  at = ownLocation(at, headers);
  return at ? spellLine(at->getFilename(), at->getLine()) : "";
}

std::string lineOf(const Function &function) {
  const DISubprogram *scope = function.getSubprogram();
  return scope ? spellLine(scope->getFilename(), scope->getLine()) : "";
}

void keepOwnLines(Module &module, StringRef headers) {
  LLVMContext &context = module.getContext();
  for (GlobalObject &object : module.global_objects())
    object.setComdat(nullptr);
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    function.setSection(".text");
    // A jump would leave no trace of the line that it came from.
    function.addFnAttr("disable-tail-calls", "true");
    if (describesVariables(module))
      continue;
    DISubprogram *scope = function.getSubprogram();
    DenseMap<const DILocation *, DILocation *> flattened;
    for (Instruction &instruction : instructions(function)) {
      instruction.dropDbgRecords();
      const DILocation *at = instruction.getDebugLoc();
      if (!at || !scope)
        continue;
      DILocation *&flat = flattened[at];
      if (!flat) {
        const DILocation *own = ownLocation(at, headers);
        flat = own ? DILocation::get(context, own->getLine(), 0,
                                     DILexicalBlockFile::get(context, scope,
                                                             own->getFile(), 0))
                   : DILocation::get(context, 0, 0, scope);
      }
      instruction.setDebugLoc(flat);
    }
  }
}

std::string lineInObject(const MemoryBuffer &object, StringRef anchor,
                         int64_t distance) {
  std::unique_ptr<object::ObjectFile> file =
      cantFail(object::ObjectFile::createObjectFile(object));
  for (object::SymbolRef symbol : file->symbols()) {
    if (cantFail(symbol.getName()) != anchor)
      continue;
    object::SectionRef code = *cantFail(symbol.getSection());
    uint64_t offset = cantFail(symbol.getAddress()) + distance;
    if (offset >= code.getSize())
      return "";
    std::optional<DILineInfo> line =
        DWARFContext::create(*file)->getLineInfoForAddress(
            {offset, code.getIndex()});
    return line ? spellLine(line->FileName, line->Line) : "";
  }
  return "";
}

} // namespace tileproof
