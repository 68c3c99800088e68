#include "Reader/Bytecode.h"

#include "Reader/Reader.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;

namespace tileproof {

bool isBytecode(StringRef bytes) {
  return mlir::isBytecode(llvm::MemoryBufferRef(bytes, ""));
}

static std::optional<std::string> decode(MLIRContext &context, StringRef bytes,
                                         std::string &problem) {
  problem.clear();
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    if (problem.empty())
      problem = diagnostic.str();
  });
  // The copy is aligned, as the reader needs.
  auto buffer = llvm::MemoryBuffer::getMemBufferCopy(bytes);
  Block block;
  if (failed(readBytecodeFile(
          *buffer, &block, ParserConfig(&context, /*verifyAfterParse=*/false))))
    return std::nullopt;
  // Of properties that are stored by place, an unknown op takes just the first.
  WalkResult misread = block.walk([](Operation *op) {
    return !op->isRegistered() && op->getPropertiesAsAttribute() &&
                   !isa<DictionaryAttr>(op->getPropertiesAsAttribute())
               ? WalkResult::interrupt()
               : WalkResult::advance();
  });
  if (misread.wasInterrupted())
    return std::nullopt;
  std::string text;
  llvm::raw_string_ostream stream(text);
  for (Operation &op : block) {
    op.print(stream, OpPrintingFlags().printGenericOpForm().useLocalScope());
    stream << '\n';
  }
  return text;
}

std::optional<std::string> bytecodeToText(StringRef bytes,
                                          std::string &problem) {
  // A writer that did not know the aie dialects stored their properties by
  // name, and a context that does not know them either keeps every one.
  std::unique_ptr<MLIRContext> known = makeContext();
  DialectRegistry others;
  const DialectRegistry &all = known->getDialectRegistry();
  for (StringRef name : all.getDialectNames())
    if (name != "aie" && name != "aiex" && name != "builtin")
      others.insert(TypeID(), name, all.getDialectAllocator(name));
  MLIRContext opaque(others, MLIRContext::Threading::DISABLED);
  opaque.allowUnregisteredDialects();
  if (std::optional<std::string> text = decode(opaque, bytes, problem))
    return text;
  return decode(*known, bytes, problem);
}

} // namespace tileproof
