#include "Dialect/Reader/Bytecode.h"

#include "Dialect/Reader/Reader.h"
#include "Support/Files/ChildProcess.h"
#include "Support/Files/Installation.h"
#include "Support/Files/TemporaryFolder.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/Support/MemoryBuffer.h"

#include <sys/resource.h>

using namespace mlir;

namespace tileproof {

bool isBytecode(StringRef bytes) {
  return mlir::isBytecode(llvm::MemoryBufferRef(bytes, ""));
}

static std::optional<std::string> decode(MLIRContext &context, StringRef bytes,
                                         Locations locations,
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
    op.print(
        stream,
        OpPrintingFlags().printGenericOpForm().useLocalScope().enableDebugInfo(
            locations == Locations::Keep));
    stream << '\n';
  }
  return text;
}

static std::optional<std::string>
decodeEitherWay(StringRef bytes, Locations locations, std::string &problem) {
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
  if (std::optional<std::string> text =
          decode(opaque, bytes, locations, problem))
    return text;
  return decode(*known, bytes, locations, problem);
}

/// Reads the bytes, after an 'L' if their locations are wanted. Writes '+' and
/// the text, or '-' and the problem.
int serveBytecode() {
  auto input = llvm::MemoryBuffer::getSTDIN();
  if (!input)
    return 1;
  StringRef bytes = (*input)->getBuffer();
  Locations locations =
      bytes.consume_front("L") ? Locations::Keep : Locations::Blank;
  auto limit = [](int resource, rlim_t most) {
    rlimit both = {most, most};
    setrlimit(resource, &both);
  };
  limit(RLIMIT_CORE, 0);
  limit(RLIMIT_CPU, 5 + (bytes.size() >> 18));
  // A sanitizer needs far more addresses.
#if !LLVM_ADDRESS_SANITIZER_BUILD && !LLVM_THREAD_SANITIZER_BUILD
  limit(RLIMIT_DATA, (rlim_t{1} << 30) + 200 * bytes.size());
#endif
  std::string problem;
  std::optional<std::string> text = decodeEitherWay(bytes, locations, problem);
  llvm::outs() << (text ? '+' : '-') << text.value_or(problem);
  return 0;
}

/// Empty if the command does not come to its end.
static llvm::Expected<std::string> askCommand(StringRef bytes) {
  llvm::Expected<TemporaryFolder> folder = TemporaryFolder::create();
  if (!folder)
    return folder.takeError();
  llvm::Expected<std::string> input = folder->write("bytes", bytes);
  if (!input)
    return input.takeError();
  llvm::Expected<pid_t> child =
      startChild({.executable = commandPath(),
                  .words = {"tileproof", bytecodeCommand},
                  .streams = {*input, folder->pathOf("text"), "/dev/null"}});
  llvm::Expected<ChildEnding> ending =
      child ? waitForChild(*child) : child.takeError();
  if (!ending)
    return llvm::createFileError(commandPath(), ending.takeError());
  return ending->status == 0 ? folder->read("text") : "";
}

// MLIR's reader trusts the counts in a file, and so can abort or take all the
// memory on a damaged one. That is why it runs in a process of its own. A mere
// fork could inherit a lock that another thread holds.
std::optional<std::string> bytecodeToText(StringRef bytes, Locations locations,
                                          std::string &problem) {
  llvm::Expected<std::string> answer =
      askCommand((locations == Locations::Keep ? "L" : "") + bytes.str());
  if (!answer)
    problem = llvm::toString(answer.takeError());
  else if (answer->starts_with('+'))
    return answer->substr(1);
  else
    problem = answer->size() > 1 ? answer->substr(1) : "it is damaged";
  return std::nullopt;
}

} // namespace tileproof
