// A design, through `tileproof check --budget=1`.

#include "Fuzz.h"

#include "CheckCommand.h"

namespace tileproof {

void fuzz(llvm::StringRef bytes) {
  using enum CheckCommand::Format;
  CheckCommand command;
  // The command never frees its last file's design, so that file is absent.
  command.files = {fileOf(bytes), ""};
  command.choice.budget = 1;
  // The size chooses the options, so that an input stays a plain design.
  command.fixSeconds = bytes.size() % 5 == 0 ? 0.5 : 0;
  command.format = std::array{Text, Json, Sarif}[bytes.size() % 3];
  command.choice.asksForProfile = bytes.size() % 4 == 0;
  command.run();
}

} // namespace tileproof

// What MLIR's parser holds when it crashes is lost on purpose.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __lsan_is_turned_off() { return 1; }
