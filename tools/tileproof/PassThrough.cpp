#include "PassThrough.h"

#include "Driver/Describe.h"
#include "Opt.h"
#include "Support/Files/Installation.h"
#include "lsp/Lsp.h"
#include "tileproof/Session.h"

namespace tileproof {

ExitStatus runOptCommand(llvm::ArrayRef<const char *> arguments) {
  llvm::Expected<bool> passed = runOpt(arguments);
  if (!passed)
    return complain(passed.takeError());
  return *passed ? ExitStatus::Ok : ExitStatus::Faulty;
}

ExitStatus runLspCommand(llvm::ArrayRef<const char *> arguments) {
  llvm::StringRef first = arguments.empty() ? "" : arguments.front();
  if (first == "--help" || first == "-h") {
    llvm::outs()
        << "Usage: tileproof lsp [OPTIONS]\n\nShow findings in an editor, as a "
           "language server.\n\nAn editor starts this command, and talks to it "
           "over standard input and output.\nIt checks MLIR and vISA files as "
           "you type, and takes the options of\n'tileproof "
           "check'.\n\nExample:\n  tileproof lsp --dispatches=1\n";
    return ExitStatus::Ok;
  }
  // The server's own request of a second process.
  if (uint32_t line = 0; first.consume_front("--describe=") &&
                         !first.getAsInteger(10, line) &&
                         arguments.size() == 2) {
    SessionOptions options;
    options.stopAfter = SessionOptions::Stage::Verify;
    Session session = Session::open(arguments.back(), options);
    llvm::outs() << describeLine(session.internal(), line);
    return ExitStatus::Ok;
  }
  std::vector<std::string> options(arguments.begin(), arguments.end());
  // Some editors add it to any server's command.
  std::erase(options, "--stdio");
  return lsp::serve(commandPath(), std::move(options)) ? ExitStatus::Ok
                                                       : ExitStatus::Faulty;
}

} // namespace tileproof
