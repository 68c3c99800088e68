#include "Dialect/Reader/Bytecode.h"

#include "Dialect/Reader/Reader.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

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

static std::optional<std::string> decodeEitherWay(StringRef bytes,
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

/// Writes '+' and the text, or '-' and the problem.
[[noreturn]] static void decodeWithinLimits(StringRef bytes, int output) {
  auto limit = [](int resource, rlim_t most) {
    rlimit both = {most, most};
    setrlimit(resource, &both);
  };
  limit(RLIMIT_CORE, 0);
  limit(RLIMIT_CPU, 5 + (bytes.size() >> 18));
  if (!LLVM_ADDRESS_SANITIZER_BUILD)
    limit(RLIMIT_DATA, (rlim_t{1} << 30) + 200 * bytes.size());
  close(STDERR_FILENO);
  std::string problem;
  std::optional<std::string> text = decodeEitherWay(bytes, problem);
  llvm::raw_fd_ostream(output, /*shouldClose=*/true)
      << (text ? '+' : '-') << text.value_or(problem);
  _exit(0);
}

// MLIR's reader trusts the counts in a file, and so can abort or take all the
// memory on a damaged one. That is why it runs in a process of its own.
std::optional<std::string> bytecodeToText(StringRef bytes,
                                          std::string &problem) {
  std::array<int, 2> ends = {};
  pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
  if (child == -1) {
    problem = llvm::errnoAsErrorCode().message();
    return std::nullopt;
  }
  if (child == 0)
    decodeWithinLimits(bytes, ends[1]);
  close(ends[1]);
  SmallString<0> answer;
  bool whole =
      !llvm::errorToBool(llvm::sys::fs::readNativeFileToEOF(ends[0], answer));
  close(ends[0]);
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0);
  StringRef rest = whole && status == 0 ? answer.str() : "";
  if (rest.consume_front("+"))
    return rest.str();
  problem = rest.size() > 1 ? rest.drop_front() : "it is damaged";
  return std::nullopt;
}

} // namespace tileproof
